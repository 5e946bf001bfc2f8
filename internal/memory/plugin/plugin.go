// Package plugin runs a user's own memory method: a program that speaks JSON lines.
package plugin

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
	"rrbench/internal/sys/lists"
)

// Prefix marks a method's name as a command line.
const Prefix = "exec:"

const maxAsks = 16 // in one window

// Settings bound a plug-in. They do not change what it writes.
type Settings struct {
	// Timeout is the seconds that it may take over one message.
	Timeout float64 `yaml:"timeout"`
	// Processes is how many copies may write at once; as many again may recall.
	Processes int `yaml:"processes"`
}

// Method is a running plug-in. Writing and recalling have processes of their own, so that
// a question cannot reach a writer even through a program that remembers.
type Method struct {
	kit              method.Kit
	command          string
	independent      bool
	broken           error
	writers, readers *pool
}

type state struct {
	State json.RawMessage `json:"state"`
	Kept  []model.Picture `json:"kept,omitempty"`
	text  string
}

// Open greets the program. If that fails, the method's rows fail with the reason and the
// rest of a run goes on.
func Open(ctx context.Context, command string, kit method.Kit, s Settings) (*Method, method.Traits) {
	m := &Method{kit: kit, command: command, writers: newPool(command, s), readers: newPool(command, s)}
	process, greeting, err := m.writers.start(ctx)
	<-m.writers.idle
	m.writers.idle <- process
	m.independent, m.broken = greeting.Independent, err
	traits := method.Traits{Watches: true, Independent: m.independent}
	if m.independent {
		traits.Chapter = 1
	}
	return m, traits
}

// Close ends the processes.
func (m *Method) Close() error {
	m.writers.close()
	m.readers.close()
	return nil
}

// Write sends the window again and again, each time with one more reply, until the program gives a state.
func (m *Method) Write(ctx context.Context, past []method.State, w method.Window) (method.State, error) {
	if m.broken != nil {
		return nil, m.broken
	}
	old := method.Last[state](past)
	known := slices.Concat(old.Kept, w.Pictures)
	message := writeMessage{Op: "write", State: old.State, MaxPictures: m.kit.Pictures, Replies: []any{},
		Window: window{Start: w.Start, End: w.End, Utterances: append([]journal.Utterance{}, w.Utterances...)}}
	message.Window.Pictures = lists.Map(w.Pictures, func(p model.Picture) picture { return picture{p.Frame, p.T} })
	for {
		var answer written
		if err := m.writers.call(ctx, message, &answer); err != nil {
			return nil, err
		}
		if answer.Ask == nil && answer.Pixels == nil && answer.State != nil { // an unset state may come as null
			kept, err := choose(known, answer.Keep)
			return state{answer.State, kept, answer.Text}, err
		}
		if len(message.Replies) == maxAsks {
			return nil, fmt.Errorf("the plug-in asked more than %d times in one window", maxAsks)
		}
		reply, err := serve(ctx, answer, w, known)
		if err != nil {
			return nil, err
		}
		message.Replies = append(message.Replies, reply)
	}
}

func serve(ctx context.Context, request written, w method.Window, known []model.Picture) (any, error) {
	switch {
	case request.Ask != nil:
		return askModel(ctx, *request.Ask, w, known)
	case request.Pixels == nil:
		return nil, errors.New(`the plug-in's answer to write has none of "state", "ask" and "pixels"`)
	case w.PictureSource == nil:
		return nil, errors.New("the plug-in asked for pixels, which this command does not offer")
	}
	pictures, err := choose(known, request.Pixels)
	jpegs := make([][]byte, len(pictures))
	for i := 0; i < len(pictures) && err == nil; i++ {
		jpegs[i], err = w.PictureSource.JPEG(ctx, pictures[i])
	}
	return jpegs, err
}

// askModel gives the model's text or object, or nil if its reply could not be read.
func askModel(ctx context.Context, a ask, w method.Window, known []model.Picture) (any, error) {
	kept, err := choose(known, a.Kept)
	if err != nil {
		return nil, err
	}
	call := method.Call{Instruction: a.Instruction, Memory: a.Memory, Kept: kept}
	var out any = new(string)
	if len(a.Schema) > 0 && string(a.Schema) != "null" {
		call.Schema, out = &model.Schema{Name: "plugin", JSON: a.Schema}, new(json.RawMessage)
	}
	if ok, err := w.Ask(ctx, call, out); !ok {
		return nil, err
	}
	return out, nil
}

// Recall asks the program what the reader should get.
func (m *Method) Recall(ctx context.Context, states []method.State, q journal.Question) (method.Recollection, error) {
	last := method.Last[state](states)
	message, kept := recallMessage{Op: "recall", State: last.State, Question: q, MaxPictures: m.kit.Pictures}, last.Kept
	if m.independent {
		var all []json.RawMessage
		kept = nil
		for _, s := range method.States[state](states) {
			all, kept = append(all, s.State), append(kept, s.Kept...)
		}
		message.State = all
	}
	var answer recalled
	if err := m.readers.call(ctx, message, &answer); err != nil {
		return method.Recollection{}, err
	}
	if answer.Text == nil {
		return method.Recollection{}, errors.New(`the plug-in's answer to recall has no "text"`)
	}
	r := method.Recollection{Text: *answer.Text}
	for _, p := range answer.Pictures {
		chosen, err := choose(kept, []int{p.Frame})
		if err != nil {
			return r, err
		}
		r.Pictures = append(r.Pictures, method.CaptionedPicture{Picture: chosen[0], Caption: p.Caption})
	}
	return r, nil
}

// Text is what the program gave as text with its states, or else the states themselves.
func (m *Method) Text(states []method.State) string {
	if !m.independent {
		states = states[max(0, len(states)-1):]
	}
	texts := lists.Map(method.States[state](states), func(s state) string { return cmp.Or(s.text, string(s.State)) })
	return method.Lines(texts)
}

func choose(known []model.Picture, frames []int) ([]model.Picture, error) {
	var chosen []model.Picture
	for _, frame := range frames {
		i := slices.IndexFunc(known, func(p model.Picture) bool { return p.Frame == frame })
		if i < 0 {
			return nil, fmt.Errorf(`the plug-in used frame %d, which is not among those that it was shown and listed under "keep"`, frame)
		}
		chosen = append(chosen, known[i])
	}
	return chosen, nil
}
