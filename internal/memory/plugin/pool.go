package plugin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"rrbench/internal/sys/child"
)

// patience is how many failures show that trying again is pointless: time-outs in a row, or
// any failures of a program that has never answered.
const patience = 5

// pool shares a few processes, and replaces any that fails.
type pool struct {
	command string
	timeout time.Duration
	idle    chan *child.Process // nil stands for one not yet started

	mu       sync.Mutex
	answered bool
	failures int
	hopeless error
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
	if err := p.givenUp(); err != nil {
		return err
	}
	if process == nil {
		process, _, err = p.start(ctx)
	}
	if err == nil {
		err = p.exchange(ctx, process, message, answer)
	}
	if err != nil {
		process = nil
	}
	if ctx.Err() == nil {
		p.note(err)
	}
	return err
}

// exchange greets the program again after its answer. A line too many would otherwise pass for
// the answer to the next message, and so shift all later ones.
func (p *pool) exchange(ctx context.Context, process *child.Process, message, answer any) error {
	if err := process.Call(ctx, message, answer); err != nil {
		return err
	}
	var next struct {
		greeting
		State, Ask, Pixels, Text json.RawMessage
	}
	if err := process.Call(ctx, hello{"hello", protocol}, &next); err != nil {
		return fmt.Errorf("after its answer, and sent hello again: %w", err)
	}
	said := func(field json.RawMessage) bool { return field != nil && string(field) != "null" }
	if next.Protocol != protocol || slices.ContainsFunc([]json.RawMessage{next.State, next.Ask, next.Pixels, next.Text}, said) {
		process.Close()
		return fmt.Errorf("%q is out of step: it must print exactly one line for each message, and answer hello whenever it comes", p.command)
	}
	return nil
}

func (p *pool) givenUp() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.hopeless
}

func (p *pool) note(err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.answered = p.answered || err == nil
	if p.answered && !errors.Is(err, child.ErrTimeout) {
		p.failures = 0
		return
	}
	p.failures++
	if p.failures == patience {
		p.hopeless = fmt.Errorf("not tried, after %d failures in a row: %w", patience, err)
	}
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
