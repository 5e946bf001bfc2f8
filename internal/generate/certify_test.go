package generate_test

import (
	"fmt"
	"strings"
	"testing"

	"rrbench/internal/family/locate"
	"rrbench/internal/generate"
	"rrbench/internal/house"
	"rrbench/internal/task"
)

// rigged is Finding with a script of one thing, which a fault may spoil.
type rigged struct {
	locate.Finding
	fault string
}

func (r rigged) Script() generate.Script { return generate.Script{Name: "rigged", Play: r.play} }

func (r rigged) play(s *generate.Stage) {
	things := append(s.Cast("mug", 1), s.Cast("cup", 1)...)
	s.Pool(things...)
	s.Begin(func(c string) bool { return generate.Span(c) < 0.2 })
	if r.fault != "leak" {
		s.ChooseLookout()
	}
	mug := things[0]
	if s.Twin {
		things[0], things[1] = things[1], things[0]
	}
	for _, thing := range things {
		s.Put(s.Claim([]int{thing}, generate.Anything), thing)
	}
	s.Dress()
	switch r.fault {
	case "leak":
		s.LookOutOn(mug)
	case "view":
		s.LookOutOn(things[0])
	}
	s.Show(things[0])
	s.Show(things[1])
	for s.Seconds() < generate.Shortest {
		s.Synchronise()
	}
	s.Retire()
	now, q := s.Now(mug), task.Query{Family: r.Name(), Text: "Pick up the mug."}
	if r.fault == "truth" {
		now.Place.Surface = "floor"
	}
	if r.fault != "view" {
		q.Evidence = []task.Evidence{s.Cite(mug, task.Now, now)}
	}
	s.Ask(q, locate.FindTruth{{Category: "mug", Place: now.Place}})
}

// Any take may fail by bad luck, so each fault gets a few, until one shows the wanted outcome.
func TestASpoiledTakeIsRefused(t *testing.T) {
	h := house.Generate("home", 1)
	for fault, want := range map[string]string{"": "<nil>", "truth": "do not prove", "leak": "gives an answer away", "view": "differ in their current view"} {
		got := ""
		for seed := uint64(0); seed < 10 && !strings.Contains(got, want); seed++ {
			err := generate.TryOnce(rigged{fault: fault}, 2, h, seed)
			if got = fmt.Sprint(err); err == nil && fault != "" {
				t.Errorf("a take with the fault %q is kept", fault)
			}
		}
		if !strings.Contains(got, want) {
			t.Errorf("fault %q: got %s, want %s", fault, got, want)
		}
	}
}
