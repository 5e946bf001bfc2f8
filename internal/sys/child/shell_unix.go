//go:build unix

package child

import (
	"os"
	"os/exec"
	"syscall"
)

// shell puts the command in a process group of its own, so that kill reaches its children.
func shell(command string) *exec.Cmd {
	cmd := exec.Command("/bin/sh", "-c", command)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return cmd
}

func kill(p *os.Process) { _ = syscall.Kill(-p.Pid, syscall.SIGKILL) }
