package plugin

import (
	"context"
	"errors"
	"fmt"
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
	env     []string
	timeout time.Duration
	idle    chan *process // nil stands for one not yet started

	mu       sync.Mutex
	answered bool
	failures int
	hopeless error
}

func newPool(command string, s Settings) *pool {
	p := &pool{command: command, env: s.Env, timeout: time.Duration(s.Timeout * float64(time.Second)), idle: make(chan *process, s.Processes)}
	for range s.Processes {
		p.idle <- nil
	}
	return p
}

// call sends a message to a process that holds the snapshot, if one is needed, and has never held a later one.
func (p *pool) call(ctx context.Context, needed *snapshot, m message, answer any) (err error) {
	var worker *process
	select {
	case worker = <-p.idle:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { p.idle <- worker }()
	if err := p.givenUp(); err != nil {
		return err
	}
	if worker != nil && worker.knowsBeyond(needed) {
		worker.Close()
		worker = nil
	}
	if worker == nil {
		worker, _, err = p.start(ctx)
	}
	if err == nil && needed != nil {
		err = worker.load(ctx, *needed)
	}
	if err == nil {
		err = worker.exchange(ctx, m, answer)
	}
	if err != nil {
		worker = nil
	}
	if ctx.Err() == nil {
		p.note(err)
	}
	return err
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

func (p *pool) start(ctx context.Context) (*process, greeting, error) {
	var g greeting
	started, err := child.Start(p.command, p.timeout, p.env...)
	if err != nil {
		return nil, g, err
	}
	if err := started.Call(ctx, newHello(), &g); err != nil {
		return nil, g, err
	}
	if g.Protocol != protocol {
		started.Close()
		return nil, g, fmt.Errorf(`%q must answer hello with {"protocol": %d}`, p.command, protocol)
	}
	return &process{Process: started, command: p.command, furthest: map[int64]int{}}, g, nil
}

// close waits for calls in progress.
func (p *pool) close() {
	for range cap(p.idle) {
		if worker := <-p.idle; worker != nil {
			worker.Close()
		}
	}
	for range cap(p.idle) {
		p.idle <- nil
	}
}
