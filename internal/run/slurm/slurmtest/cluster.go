// Package slurmtest starts a real one-node Slurm on 127.0.0.1, for tests.
package slurmtest

import (
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

// The node claims four CPUs, whatever it has, so that tasks run side by side. NoInAddrAny makes
// the daemons listen on their host's own address alone.
const config = `ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=%[2]d
SlurmdPort=%[3]d
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=%[1]s/munge.socket
StateSaveLocation=%[1]s/state
SlurmdSpoolDir=%[1]s/spool
SlurmctldPidFile=%[1]s/slurmctld.pid
SlurmdPidFile=%[1]s/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=localhost NodeAddr=127.0.0.1 CPUs=4
PartitionName=test Nodes=ALL Default=YES State=UP
`

// Start points SLURM_CONF at a new cluster, which stops when the test ends. It skips the test
// unless Slurm is installed and the user is root.
func Start(t *testing.T) {
	for _, program := range []string{"munged", "slurmctld", "slurmd", "sbatch"} {
		if _, err := exec.LookPath(program); err != nil || os.Geteuid() != 0 {
			t.Skip("needs root, munge and Slurm")
		}
	}
	dir := t.TempDir()
	conf, key := filepath.Join(dir, "slurm.conf"), filepath.Join(dir, "munge.key")
	for path, text := range map[string]string{conf: fmt.Sprintf(config, dir, freePort(t), freePort(t)), key: rand.Text() + rand.Text()} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("SLURM_CONF", conf)
	daemon(t, "munged", "--foreground", "--force", "--key-file="+key, "--socket="+dir+"/munge.socket",
		"--pid-file="+dir+"/munge.pid", "--seed-file="+dir+"/munge.seed")
	await(t, "MUNGE", "munge", "--no-input", "--socket="+dir+"/munge.socket")
	daemon(t, "slurmctld", "-D")
	daemon(t, "slurmd", "-D", "-N", "localhost")
	await(t, "idle\n", "sinfo", "--noheader", "--format=%t")
	t.Cleanup(func() {
		_ = exec.Command("scancel", "--partition=test").Run()
		Drain(t)
	})
}

// SetPartition holds jobs in the queue with "DOWN", and lets them run with "UP".
func SetPartition(t *testing.T, state string) {
	if out, err := exec.Command("scontrol", "update", "PartitionName=test", "State="+state).CombinedOutput(); err != nil {
		t.Fatalf("scontrol: %s", out)
	}
}

// Drain waits until the queue is empty.
func Drain(t *testing.T) { await(t, "JOBID\n\x00", "squeue", "--format=%A") }

// await runs a command until its output, closed by a NUL, holds want.
func await(t *testing.T, want string, command ...string) {
	var out []byte
	for deadline := time.Now().Add(3 * time.Minute); time.Now().Before(deadline); time.Sleep(200 * time.Millisecond) {
		if out, _ = exec.Command(command[0], command[1:]...).CombinedOutput(); strings.Contains(string(out)+"\x00", want) {
			return
		}
	}
	t.Fatalf("%s still says: %s", command[0], out)
}

func daemon(t *testing.T, program string, args ...string) {
	var log strings.Builder
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &log, &log, time.Second
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Process.Signal(syscall.SIGTERM)
		defer time.AfterFunc(10*time.Second, func() { _ = cmd.Process.Kill() }).Stop()
		if _ = cmd.Wait(); t.Failed() {
			t.Logf("%s:\n%s", program, &log)
		}
	})
}

func freePort(t *testing.T) int {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().(*net.TCPAddr).Port
}
