// Package child talks to a user's program in JSON lines, over its standard input and output.
package child

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"
)

// MaxLine is the longest message that a program may send, in bytes.
const MaxLine = 16 << 20

// ErrTimeout is wrapped when a program takes too long over an answer.
var ErrTimeout = errors.New("gave no answer")

// Process is a running program. It serves one goroutine at a time.
type Process struct {
	command string
	timeout time.Duration
	cmd     *exec.Cmd
	in      io.WriteCloser
	out     *os.File
	lines   *bufio.Scanner
	stderr  Tail
	exited  chan struct{}
	stop    sync.Once
}

// Start runs a command line through the system's shell, without the environment's keys and
// tokens, but for those that are passed by name. Timeout is how long the program may take over one answer.
func Start(command string, timeout time.Duration, passed ...string) (*Process, error) {
	if strings.TrimSpace(command) == "" {
		return nil, errors.New("exec: needs a command after the colon")
	}
	p := &Process{command: command, timeout: timeout, cmd: shell(command), stderr: Tail{Limit: 600}, exited: make(chan struct{})}
	out, childOut, err := os.Pipe() // not StdoutPipe, which Wait would close with a last answer unread
	if err != nil {
		return nil, err
	}
	defer childOut.Close()
	p.cmd.Env = environment(passed)
	p.cmd.Stdout, p.cmd.Stderr, p.cmd.WaitDelay = childOut, &p.stderr, time.Second
	p.in, err = p.cmd.StdinPipe()
	if err == nil {
		err = p.cmd.Start()
	}
	if err != nil {
		out.Close()
		return nil, fmt.Errorf("starting %q: %w", command, err)
	}
	p.out, p.lines = out, bufio.NewScanner(out)
	p.lines.Buffer(nil, MaxLine)
	go func() {
		_ = p.cmd.Wait() // the status is read from ProcessState
		close(p.exited)
	}()
	return p, nil
}

// Call sends one message and decodes the next line into answer. After an error the program
// has been stopped, and the error says what it did and what it last wrote to standard error.
func (p *Process) Call(ctx context.Context, message, answer any) error {
	line, err := json.Marshal(message)
	if err != nil {
		return err
	}
	done := make(chan error, 1)
	go func() { done <- p.exchange(append(line, '\n')) }()
	select {
	case err = <-done:
	case <-time.After(p.timeout):
		err = fmt.Errorf("%w within %s (is its output flushed after each line?)", ErrTimeout, p.timeout)
	case <-ctx.Done():
		p.end(0)
		return ctx.Err()
	}
	if err == nil {
		err = json.Unmarshal(p.lines.Bytes(), answer)
		if err == nil {
			return nil
		}
		err = fmt.Errorf("printed %.80q, which is not a message (logs belong on standard error): %w", p.lines.Bytes(), err)
	}
	return p.fail(err)
}

var errGone = errors.New("stopped before it answered")

func (p *Process) exchange(line []byte) error {
	if _, err := p.in.Write(line); err != nil {
		return errGone
	}
	for p.lines.Scan() {
		if len(bytes.TrimSpace(p.lines.Bytes())) > 0 {
			return nil
		}
	}
	if errors.Is(p.lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("printed a line of more than %d MB", MaxLine>>20)
	}
	return errGone
}

func (p *Process) fail(err error) error {
	if errors.Is(err, errGone) {
		p.end(time.Second)
		err = fmt.Errorf("%w (%s)", err, p.cmd.ProcessState)
	}
	p.end(0)
	if said := strings.TrimSpace(p.stderr.String()); said != "" {
		return fmt.Errorf("%q %w; its last words: %s", p.command, err, said)
	}
	return fmt.Errorf("%q %w", p.command, err)
}

// Close ends the program's input, gives it a moment to leave, and then stops it and its children.
func (p *Process) Close() { p.end(2 * time.Second) }

func (p *Process) end(grace time.Duration) {
	p.stop.Do(func() {
		p.in.Close()
		select {
		case <-p.exited:
		case <-time.After(grace):
		}
		kill(p.cmd.Process)
		<-p.exited
		p.out.Close()
	})
}

// Tail keeps the last Limit bytes that are written to it. Read it only after the program has exited.
type Tail struct {
	Limit int
	kept  []byte
}

func (t *Tail) Write(b []byte) (int, error) {
	t.kept = append(t.kept, b...)
	t.kept = t.kept[max(0, len(t.kept)-t.Limit):]
	return len(b), nil
}

func (t *Tail) String() string { return string(t.kept) }
