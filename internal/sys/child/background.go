package child

import (
	"io"
	"syscall"
	"time"
)

// gracePeriod is how long a background command may take to end when asked.
const gracePeriod = 10 * time.Second

// Background starts a shell command that is not talked to, such as a server. exited is closed when
// it ends, and stop ends it and its children.
func Background(command string, log io.Writer) (exited <-chan struct{}, stop func(), err error) {
	cmd := shell(command)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = log, log, time.Second
	if err := cmd.Start(); err != nil {
		return nil, nil, err
	}
	ended := make(chan struct{})
	go func() {
		_ = cmd.Wait() // its own output says why
		close(ended)
	}()
	return ended, func() {
		if cmd.Process.Signal(syscall.SIGTERM) == nil {
			select {
			case <-ended:
			case <-time.After(gracePeriod):
			}
		}
		kill(cmd.Process)
	}, nil
}
