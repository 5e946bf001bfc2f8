package plugin

import (
	"context"
	"errors"

	"rrbench/internal/core/journal"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
	"rrbench/internal/sys/lists"
)

// Write sends the window again and again, each time with one more reply, until the program gives a state.
func (m *Method) Write(ctx context.Context, past []method.State, w method.Window) (method.State, error) {
	if m.broken != nil {
		return nil, m.broken
	}
	known := album{m.live(past), w.Pictures, w.PictureSource}
	message := &writeMessage{header{Op: "write"}, m.work(w.Memory), describe(w)}
	var needed *snapshot
	switch {
	case m.Snapshots && !m.Independent:
		needed = &snapshot{memory: w.Memory, states: known.states}
	case len(past) > 0:
		message.State = known.states[0].State
	}
	for range maxAsks + 1 {
		var answer written
		if err := m.writers.call(ctx, needed, message, &answer); err != nil {
			return nil, err
		}
		if answer.Ask == nil && answer.Pixels == nil && answer.Depth == nil && answer.State != nil { // an unset state may come as null
			kept, err := known.choose(answer.Keep)
			return &state{answer.State, kept, answer.Text}, err
		}
		if len(message.Replies) == maxAsks {
			break
		}
		reply, err := serve(ctx, answer, w, known)
		if err != nil {
			return nil, err
		}
		message.Replies = append(message.Replies, reply)
	}
	return nil, errTooManyAsks
}

func describe(w method.Window) window {
	pictures := lists.Map(w.Pictures, func(p model.Picture) picture {
		described := picture{Frame: p.Frame, T: p.T}
		if w.Sensors != nil {
			described.Pose = new(w.Sensors.Pose(p.Camera, p.Frame))
		}
		return described
	})
	return window{w.Start, w.End, pictures, append([]journal.Utterance{}, w.Utterances...)}
}

func serve(ctx context.Context, request written, w method.Window, known album) (any, error) {
	switch {
	case request.Ask != nil:
		return askWriter(ctx, *request.Ask, w, known)
	case request.Pixels != nil:
		return known.jpegs(ctx, request.Pixels)
	case request.Depth == nil:
		return nil, errors.New(`the plug-in's answer to write has none of "state", "ask", "pixels" and "depth"`)
	case w.Sensors == nil:
		return nil, errors.New("the plug-in asked for depth, which needs generated recordings and --pose on")
	}
	pictures, err := known.choose(request.Depth)
	if err != nil {
		return nil, err
	}
	return lists.Map(pictures, func(p model.Picture) []byte { return w.Sensors.Depth(p.Camera, p.Frame) }), nil
}

// askWriter gives the model's text or object, or nil if its reply could not be read.
func askWriter(ctx context.Context, a ask, w method.Window, known album) (any, error) {
	kept, err := known.choose(a.Kept)
	if err != nil {
		return nil, err
	}
	schema, out := replyForm(a.Schema)
	if ok, err := w.Ask(ctx, method.Call{Instruction: a.Instruction, Memory: a.Memory, Kept: kept, Schema: schema}, out); !ok {
		return nil, err
	}
	return out, nil
}
