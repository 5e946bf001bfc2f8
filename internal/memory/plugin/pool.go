package plugin

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"rrbench/internal/sys/child"
)

// maxTimeouts is how many time-outs in a row show that waiting for more is pointless.
const maxTimeouts = 5

// pool shares a few processes, and replaces any that fails.
type pool struct {
	command  string
	timeout  time.Duration
	idle     chan *child.Process // nil stands for one not yet started
	timeouts atomic.Int32
}

func newPool(command string, s Settings) *pool {
	p := &pool{command: command, timeout: time.Duration(s.Timeout * float64(time.Second)), idle: make(chan *child.Process, s.Processes)}
	for range s.Processes {
		p.idle <- nil
	}
	return p
}

func (p *pool) call(ctx context.Context, message, answer any) (err error) {
	var process *child.Process
	select {
	case process = <-p.idle:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { p.idle <- process }()
	if p.timeouts.Load() >= maxTimeouts {
		return fmt.Errorf("%q gave no answer %d times in a row; mend it, or raise plugin.timeout", p.command, maxTimeouts)
	}
	if process == nil {
		process, _, err = p.start(ctx)
		if err != nil {
			return p.note(err)
		}
	}
	err = process.Call(ctx, message, answer)
	if err != nil {
		process = nil
	}
	return p.note(err)
}

func (p *pool) note(err error) error {
	if errors.Is(err, child.ErrTimeout) {
		p.timeouts.Add(1)
	} else {
		p.timeouts.Store(0)
	}
	return err
}

func (p *pool) start(ctx context.Context) (*child.Process, greeting, error) {
	var g greeting
	process, err := child.Start(p.command, p.timeout)
	if err != nil {
		return nil, g, err
	}
	if err := process.Call(ctx, hello{"hello", protocol}, &g); err != nil {
		return nil, g, err
	}
	if g.Protocol != protocol {
		process.Close()
		return nil, g, fmt.Errorf(`%q must answer hello with {"protocol": %d}`, p.command, protocol)
	}
	return process, g, nil
}

// close waits for calls in progress.
func (p *pool) close() {
	for range cap(p.idle) {
		if process := <-p.idle; process != nil {
			process.Close()
		}
	}
	for range cap(p.idle) {
		p.idle <- nil
	}
}
