package plugin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"rrbench/internal/sys/child"
)

const (
	// mostHeld and heldBytes bound the memories that one process holds beside the one in use, and loadBytes the size of one load.
	mostHeld  = 64
	heldBytes = 1 << 30
	loadBytes = 4 << 20
)

// snapshot is a memory at one moment.
type snapshot struct {
	memory int64
	states []*state
	// frame is that of a question, and 0 for writing.
	frame int
	// size is the bytes of its states, once it is held.
	size int
}

// process is one copy of the program, and what it has been given.
type process struct {
	*child.Process
	command string
	sent    int64
	// held lists the snapshots that it holds, the latest used last.
	held []snapshot
	// furthest is the latest moment of each memory that it has ever held.
	furthest map[int64]int
}

// knowsBeyond tells whether the process could remember something that happened after a snapshot.
func (p *process) knowsBeyond(s *snapshot) bool { return s != nil && p.furthest[s.memory] > s.frame }

// load sends the states that the process lacks, and has it forget the memories that it used longest ago.
func (p *process) load(ctx context.Context, s snapshot) error {
	var had []*state
	if i := slices.IndexFunc(p.held, func(h snapshot) bool { return h.memory == s.memory }); i >= 0 {
		had = p.held[i].states
		p.held = slices.Delete(p.held, i, i+1)
	}
	for p.isFull() {
		oldest := p.held[0]
		p.held = slices.Delete(p.held, 0, 1)
		if err := p.update(ctx, oldest.memory, oldest.states, nil); err != nil {
			return err
		}
	}
	for _, state := range s.states {
		s.size += len(state.State)
	}
	p.held = append(p.held, s)
	p.furthest[s.memory] = s.frame
	return p.update(ctx, s.memory, had, s.states)
}

func (p *process) isFull() bool {
	size := 0
	for _, s := range p.held {
		size += s.size
	}
	return len(p.held) >= mostHeld || size > heldBytes
}

func (p *process) update(ctx context.Context, memory int64, had, want []*state) error {
	keep := 0
	for keep < min(len(had), len(want)) && had[keep] == want[keep] {
		keep++
	}
	for held := len(had); keep < len(want) || keep < held; held = keep {
		end := keep
		for size := 0; end < len(want) && size < loadBytes; end++ {
			size += len(want[end].State)
		}
		states := append([]json.RawMessage{}, raw(want[keep:end])...)
		if err := p.exchange(ctx, &loadMessage{header{Op: "load"}, memory, keep, states}, &struct{}{}); err != nil {
			return err
		}
		keep = end
	}
	return nil
}

// exchange makes sure that the answer is to this message: a line too many would shift all later ones.
// A program that does not repeat ids is greeted again to show it.
func (p *process) exchange(ctx context.Context, m message, answer any) error {
	p.sent++
	m.head().ID = p.sent
	var line json.RawMessage
	if err := p.Call(ctx, m, &line); err != nil {
		return err
	}
	var echo struct{ ID *int64 }
	err := errors.Join(json.Unmarshal(line, answer), json.Unmarshal(line, &echo))
	switch {
	case err != nil:
		err = fmt.Errorf("%q printed %.80q, which is not a message: %w", p.command, line, err)
	case echo.ID == nil:
		err = p.greetAgain(ctx)
	case *echo.ID != p.sent:
		err = p.outOfStep()
	}
	if err != nil {
		p.Close()
	}
	return err
}

func (p *process) greetAgain(ctx context.Context) error {
	var next struct {
		greeting
		State, Ask, Pixels, Text json.RawMessage
	}
	if err := p.Call(ctx, newHello(), &next); err != nil {
		return fmt.Errorf("after its answer, and sent hello again: %w", err)
	}
	if next.Protocol != protocol || slices.ContainsFunc([]json.RawMessage{next.State, next.Ask, next.Pixels, next.Text}, given) {
		return p.outOfStep()
	}
	return nil
}

func (p *process) outOfStep() error {
	return fmt.Errorf("%q is out of step: it must print exactly one line for each message, and answer hello whenever it comes", p.command)
}
