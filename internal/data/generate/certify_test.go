package generate_test

import (
	"fmt"
	"strings"
	"testing"

	"rrbench/internal/data/generate"
	"rrbench/internal/data/task"
	"rrbench/internal/family/locate"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/world"
)

// rigged is Finding with a script of one thing, which a fault may spoil.
type rigged struct {
	locate.Finding
	fault string
}

func (r rigged) Script() generate.Script { return generate.Script{Name: "rigged", Play: r.play} }

func (r rigged) play(s *generate.Stage) {
	things := append(s.AddThings("mug", 1), s.AddThings("cup", 1)...)
	s.Pool(things...)
	s.Begin(func(c string) bool { return s.Span(c) < 0.2 })
	if r.fault != "leak" {
		s.ChooseQueryPose()
	}
	mug := things[0]
	if s.Twin {
		things[0], things[1] = things[1], things[0]
	}
	for _, thing := range things {
		s.Put(s.Claim([]int{thing}, generate.Anything), thing)
	}
	s.PlaceDistractors()
	switch r.fault {
	case "leak":
		s.AimQueryPoseAt(mug)
	case "view":
		s.AimQueryPoseAt(things[0])
	}
	s.Show(things[0])
	s.Show(things[1])
	for s.Seconds() < generate.Shortest {
		s.Synchronise()
	}
	s.GoToQueryPose()
	now, q := s.Now(mug), task.Query{Family: r.Name(), Text: "Pick up the mug."}
	if r.fault == "truth" {
		now.Place.Surface = "floor"
	}
	if r.fault != "view" {
		q.Evidence = []task.Evidence{s.Cite(mug, task.Now, now)}
	}
	s.Ask(q, locate.Meaning{Things: []locate.Ref{{Category: "mug"}}}, locate.FindTruth{{Category: "mug", Place: now.Place}})
}

// Any episode may fail by bad luck, so each fault gets a few, until one shows the wanted outcome.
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

// fumbling carries one thing about until it has been dropped many times.
type fumbling struct {
	locate.Finding
	carried func(from, to world.Rest)
}

func (f fumbling) Script() generate.Script {
	return generate.Script{Name: "fumbling", Play: func(s *generate.Stage) {
		mug := s.AddThings("mug", 1)[0]
		s.Begin(generate.Anything)
		s.ChooseQueryPose()
		s.Put(s.OpenPlace(mug), mug)
		for range 150 {
			from := s.Rest(mug)
			s.Carry(mug, s.OpenPlace(mug, from.Piece))
			f.carried(from, s.Rest(mug))
		}
	}}
}

// A thing that fell back on the same floor would have "just before" mean two places.
func TestNoCarryEndsWhereItBegan(t *testing.T) {
	offTheFloor := 0
	script := fumbling{carried: func(from, to world.Rest) {
		if from.Piece == world.None {
			offTheFloor++
		}
		if from == to {
			t.Errorf("a carry began and ended at %+v", from)
		}
	}}
	for seed := range uint64(8) {
		_ = generate.TryOnce(script, 1, house.Generate("home", seed), seed) // every such episode is too long
	}
	if offTheFloor < 30 {
		t.Errorf("only %d carries began on the floor", offTheFloor)
	}
}
