package harness_test

import (
	"context"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/memory/catalog"
	"rrbench/internal/memory/harness"
	"rrbench/internal/model"
	"rrbench/internal/model/observer"
)

const lastFrame = 25*200 - 1

var (
	mug     = journal.Thing{Category: "mug", Colour: "red"}
	counter = journal.Spot{Room: "kitchen", Surface: "countertop"}
	bed     = journal.Spot{Room: "bedroom", Surface: "bed"}
)

// story lasts 200 s: a mug goes from the kitchen to the bed, and a kettle is mentioned late.
func story() *journal.Journal {
	j := &journal.Journal{
		Context: "story", FPS: 25, Frames: lastFrame + 1, Cameras: []string{journal.Wrist, journal.Exo1},
		Utterances: []journal.Utterance{{T: 2, Text: "Take the mug to bed."}, {T: 170, Text: "Mind the kettle."}},
		Events: []journal.Event{
			{Action: journal.Start, Where: journal.Spot{Room: "kitchen"}},
			{Frame: 500, Action: journal.Pick, Thing: mug, Where: counter},
			{Frame: 1000, Action: journal.Enter, Where: journal.Spot{Room: "bedroom"}},
			{Frame: 1500, Action: journal.Place, Thing: mug, Where: bed},
			{Frame: 1600, Action: journal.Shift, Thing: journal.Thing{Category: "vase"}, Where: bed, From: counter},
			{Frame: 4400, Action: journal.Press, Thing: journal.Thing{Category: "kettle"}, Where: counter},
		},
	}
	for start := 0; start < j.Frames; start += 200 {
		j.Segments = append(j.Segments, journal.Segment{Start: start, End: start + 199, Text: "a secret step"})
	}
	return j
}

func eyes(p model.Picture) (fact.Sight, error) {
	seen := fact.Seen{Thing: mug}
	on := func(where journal.Spot, things ...fact.Seen) fact.Sight {
		return fact.Sight{Room: where.Room, Surfaces: []fact.Surface{{Name: where.Surface, Room: where.Room, On: things}}}
	}
	switch t := p.Frame / 25; {
	case t < 20:
		return on(counter, seen), nil
	case t < 60:
		return fact.Sight{Room: "kitchen", Holding: &seen}, nil
	case t < 170:
		// Something new in every picture, so that a method is tempted to keep them all.
		names := vocab.Standard().Names(vocab.Object)
		return on(bed, seen, fact.Seen{Thing: journal.Thing{Category: names[p.Frame/187%20], Colour: "blue"}}), nil
	}
	return on(counter, fact.Seen{Thing: journal.Thing{Category: "kettle"}}), nil
}

// spy is the ideal observer, keeping every request. Spoil may change a reply.
type spy struct {
	mu       sync.Mutex
	requests []model.Request
	spoil    func(window journal.Window, reply *model.Reply) error
}

func (s *spy) Call(ctx context.Context, req model.Request) (model.Reply, error) {
	s.mu.Lock()
	s.requests = append(s.requests, req)
	s.mu.Unlock()
	observer, _ := observer.New("ideal", vocab.Standard(), eyes, nil)
	reply, err := observer.Call(ctx, req)
	if window := harness.StretchOf(ctx).Window; s.spoil != nil && err == nil {
		err = s.spoil(window, &reply)
	}
	return reply, err
}

// everyMethod runs a test for each built-in method, and for the example plug-in.
func everyMethod(t *testing.T, test func(t *testing.T, name string)) {
	for _, name := range catalog.Names() {
		t.Run(name, func(t *testing.T) { test(t, name) })
	}
	t.Run("plug-in", func(t *testing.T) {
		if _, err := exec.LookPath("python3"); err != nil {
			t.Skip("needs python3")
		}
		test(t, "exec:python3 -S "+filepath.Join("..", "..", "..", "examples", "diary.py"))
	})
}

func open(t *testing.T, name string, s harness.Settings) *harness.Method {
	t.Helper()
	m := must[*harness.Method](t)(must[*harness.Harness](t)(harness.New(s, vocab.Standard())).Method(t.Context(), name))
	t.Cleanup(func() { m.Close() })
	return m
}

func memory(t *testing.T, name string, s harness.Settings, writer model.Model) *harness.Memory {
	t.Helper()
	return must[*harness.Memory](t)(open(t, name, s).Memory(story(), writer, harness.Hooks{}))
}

func question(frame int) journal.Question {
	return journal.Question{Family: "find", Text: "Fetch the mug or the kettle, zanzibar.", Frame: frame}
}

func request(t *testing.T, m *harness.Memory, q journal.Question) model.Request {
	t.Helper()
	return must[model.Request](t)(m.Reading(harness.Reader{Model: &spy{}}).Request(t.Context(), q, "Say where.", nil))
}

func must[T any](t *testing.T) func(T, error) T {
	return func(v T, err error) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return v
	}
}

func ofKind(req model.Request, kind model.Kind) []model.Part {
	return slices.DeleteFunc(slices.Clone(req.Parts), func(p model.Part) bool { return p.Kind != kind })
}

func text(requests ...model.Request) (all string) {
	for _, req := range requests {
		for _, p := range req.Parts {
			all += p.Text + "\n"
		}
	}
	return all
}
