// Package plugin runs a user's own memory method: a program that speaks JSON lines.
package plugin

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"rrbench/internal/memory/method"
	"rrbench/internal/model"
	"rrbench/internal/sys/lists"
)

const maxAsks = 16 // in one window, or for one question

var errTooManyAsks = fmt.Errorf("the plug-in asked more than %d times for one window or question", maxAsks)

// Settings bound a plug-in. They do not change what it writes.
type Settings struct {
	// Timeout is the seconds that it may take over one message.
	Timeout float64 `yaml:"timeout"`
	// Processes is how many copies may write at once; as many again may recall.
	Processes int `yaml:"processes"`
	// Env names variables that it gets even though they look like secrets.
	Env []string `yaml:"env"`
}

// Method is a running plug-in. Writing and recalling have processes of their own, so that
// a question cannot reach a writer even through a program that remembers.
type Method struct {
	greeting
	kit              method.Kit
	broken           error
	writers, readers *pool
	moments          *moments
}

type state struct {
	State json.RawMessage `json:"state"`
	Kept  []model.Picture `json:"kept,omitempty"`
	text  string
}

// Open greets the program. If that fails, the method's rows fail with the reason and the
// rest of a run goes on.
func Open(ctx context.Context, command string, kit method.Kit, s Settings) (*Method, method.Traits) {
	m := &Method{kit: kit, writers: newPool(command, s), readers: newPool(command, s), moments: newMoments()}
	<-m.writers.idle
	var first *process
	first, m.greeting, m.broken = m.writers.start(ctx)
	m.writers.idle <- first
	traits := method.Traits{Watches: true, Independent: m.Independent}
	if m.accumulates() {
		traits.Chapter = 1
	}
	return m, traits
}

// accumulates tells whether each state adds to those before it. If not, it replaces them.
func (m *Method) accumulates() bool { return m.Independent || m.Snapshots }

// live gives the states that still count.
func (m *Method) live(states []method.State) []*state {
	if !m.accumulates() {
		states = states[max(0, len(states)-1):]
	}
	return method.States[*state](states)
}

// Close ends the processes.
func (m *Method) Close() error {
	m.writers.close()
	m.readers.close()
	return nil
}

// Text is what the program gave as text with its states, or else the states themselves.
func (m *Method) Text(states []method.State) string {
	return method.Lines(lists.Map(m.live(states), func(s *state) string { return cmp.Or(s.text, string(s.State)) }))
}

func (m *Method) work(memory int64) work {
	w := work{Memory: memory, MaxPictures: m.kit.Pictures, Replies: []any{}}
	if m.kit.Budget > 0 {
		w.Budget = new(m.kit.Budget)
	}
	return w
}

// album is the pictures that a program may use.
type album struct {
	states []*state
	shown  []model.Picture
	pixels model.PictureSource
}

func (a album) find(frame int) (model.Picture, error) {
	isIt := func(p model.Picture) bool { return p.Frame == frame }
	if i := slices.IndexFunc(a.shown, isIt); i >= 0 {
		return a.shown[i], nil
	}
	for _, s := range slices.Backward(a.states) {
		if i := slices.IndexFunc(s.Kept, isIt); i >= 0 {
			return s.Kept[i], nil
		}
	}
	return model.Picture{}, fmt.Errorf(`the plug-in used frame %d, which is not among those that it was shown and listed under "keep"`, frame)
}

func (a album) choose(frames []int) (chosen []model.Picture, err error) {
	chosen = make([]model.Picture, len(frames))
	for i := 0; i < len(frames) && err == nil; i++ {
		chosen[i], err = a.find(frames[i])
	}
	return chosen, err
}

func (a album) jpegs(ctx context.Context, frames []int) ([][]byte, error) {
	if a.pixels == nil {
		return nil, errors.New("the plug-in asked for pixels, which this command does not offer")
	}
	pictures, err := a.choose(frames)
	jpegs := make([][]byte, len(pictures))
	for i := 0; i < len(pictures) && err == nil; i++ {
		jpegs[i], err = a.pixels.JPEG(ctx, pictures[i])
	}
	return jpegs, err
}

// replyForm gives the schema of a model's reply, and somewhere to decode it: an object, or with no schema a text.
func replyForm(schema json.RawMessage) (*model.Schema, any) {
	if !given(schema) {
		return nil, new(string)
	}
	return &model.Schema{Name: "plugin", JSON: schema}, new(json.RawMessage)
}
