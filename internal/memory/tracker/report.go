package tracker

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/reply"
	"rrbench/internal/core/vocab"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
)

// Limits on what one picture can add.
const (
	maxSurfaces = 12
	maxThings   = 24
)

// reports is the writer's reply.
type reports struct {
	Pictures reply.List[report] `json:"pictures"`
}

type report struct {
	Picture  reply.Int `json:"picture"`
	Room     string    `json:"room"`
	Surfaces reply.List[struct {
		Name   string       `json:"name"`
		Room   string       `json:"room"`
		Open   reply.Bool   `json:"open"`
		On     method.Words `json:"on" jsonschema:"colour and name of each thing on it"`
		Inside method.Words `json:"inside" jsonschema:"the same for things in its open drawer or behind its open door"`
	}] `json:"surfaces"`
	Holding  reply.Text `json:"holding" jsonschema:"colour and name of the thing in the gripper, or empty"`
	Pressing reply.Text `json:"pressing" jsonschema:"colour and name of the appliance whose button the gripper is on, or empty"`
}

var schema = model.SchemaFor[reports]("tracker")

func (r *reports) check() error {
	if len(r.Pictures) == 0 {
		return errors.New(`it needs a list named "pictures", with one item for each picture`)
	}
	return nil
}

// frame is a report in the vocabulary's words. Any of its names may be wrong.
type frame struct {
	At       model.Picture `json:"at"`
	Room     string        `json:"room,omitempty"`
	Surfaces []surface     `json:"surfaces,omitempty"`
	Holding  journal.Thing `json:"holding,omitzero"`
	Pressing journal.Thing `json:"pressing,omitzero"`
}

type surface struct {
	Name   string          `json:"name"`
	Room   string          `json:"room,omitempty"`
	Open   bool            `json:"open,omitempty"`
	On     []journal.Thing `json:"on,omitempty"`
	Inside []journal.Thing `json:"inside,omitempty"`
}

func (r reports) frames(v *vocab.Vocabulary, shown []model.Picture) []frame {
	frames := []frame{}
	for picture, report := range method.Matched(shown, r.Pictures, func(r report) int { return int(r.Picture) }) {
		frames = append(frames, report.frame(v, picture))
	}
	return frames
}

func (r report) frame(v *vocab.Vocabulary, at model.Picture) frame {
	f := frame{At: at, Room: method.Name(v, vocab.Room, r.Room), Holding: thing(v, string(r.Holding)), Pressing: thing(v, string(r.Pressing))}
	things := func(texts []string) (all []journal.Thing) {
		for _, text := range texts[:min(len(texts), maxThings)] {
			if t := thing(v, text); t.Category != "" {
				all = append(all, t)
			}
		}
		return all
	}
	for _, s := range r.Surfaces[:min(len(r.Surfaces), maxSurfaces)] {
		if called := method.Name(v, vocab.Surface, s.Name); called != "" {
			f.Surfaces = append(f.Surfaces, surface{called, cmp.Or(method.Name(v, vocab.Room, s.Room), f.Room), bool(s.Open), things(s.On), things(s.Inside)})
		}
	}
	return f
}

// thing reads "red mug", "a dark gray coffee mug" or "mug".
func thing(v *vocab.Vocabulary, text string) journal.Thing {
	var t journal.Thing
	words := strings.Fields(strings.ToLower(text))
	for i, word := range words {
		if colour := method.Plain(word); slices.Contains(journal.Colours, colour) && len(words) > 1 {
			t.Colour, words = colour, slices.Delete(words, i, i+1)
			break
		}
	}
	t.Category = method.Name(v, vocab.Object, strings.Join(words, " "))
	if t.Category == "" {
		return journal.Thing{}
	}
	return t
}
