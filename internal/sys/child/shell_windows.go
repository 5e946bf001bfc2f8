package child

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

// shell passes the line as typed, because cmd.exe does not follow Go's quoting.
func shell(command string) *exec.Cmd {
	cmd := exec.Command("cmd.exe")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /S /C "` + command + `"`}
	return cmd
}

// Quote makes one word of a command line. A path there holds no quotation mark.
func Quote(word string) string { return `"` + word + `"` }

func kill(p *os.Process) {
	_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(p.Pid)).Run()
	_ = p.Kill()
}
