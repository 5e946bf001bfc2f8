package plugin

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"rrbench/internal/memory/method"
	"rrbench/internal/model"
	"rrbench/internal/sys/lists"
)

// Recall sends the question again and again, each time with one more reply, until the program hands over or answers.
func (m *Method) Recall(ctx context.Context, states []method.State, q method.Query) (none method.Recollection, _ error) {
	known := album{states: m.live(states), pixels: q.PictureSource}
	message := m.recallMessage(known.states, q)
	var needed *snapshot
	if m.Snapshots {
		needed = &snapshot{memory: q.Memory, states: known.states, frame: q.Frame}
		defer m.moments.enter(q.Memory, q.Frame)()
	}
	for range maxAsks + 1 {
		var answer recalled
		if err := m.readers.call(ctx, needed, message, &answer); err != nil {
			return none, err
		}
		if answer.Ask == nil && answer.Pixels == nil {
			return m.conclude(answer, known)
		}
		if len(message.Replies) == maxAsks {
			break
		}
		reply, err := m.serveRecall(ctx, answer, q, known)
		if err != nil {
			return none, err
		}
		message.Replies = append(message.Replies, reply)
		if message.Budget != nil {
			message.Left = new(q.Left())
		}
	}
	return none, errTooManyAsks
}

func (m *Method) recallMessage(states []*state, q method.Query) *recallMessage {
	message := &recallMessage{header: header{Op: "recall"}, work: m.work(q.Memory), Question: q.Question, Now: q.Now, Task: q.Task}
	message.Left = message.Budget
	switch {
	case m.Snapshots:
	case m.Independent:
		message.State = raw(states)
	case len(states) > 0:
		message.State = states[0].State
	}
	if q.View != nil {
		message.View = &picture{Frame: q.View.Frame, T: q.View.T}
	}
	if q.Schema != nil {
		message.Schema = q.Schema.JSON
	}
	return message
}

func raw(states []*state) []json.RawMessage {
	return lists.Map(states, func(s *state) json.RawMessage { return s.State })
}

func (m *Method) conclude(answer recalled, known album) (method.Recollection, error) {
	switch {
	case given(answer.Answer):
		return method.Recollection{Answer: string(answer.Answer)}, nil
	case answer.Text == nil:
		return method.Recollection{}, errors.New(`the plug-in's answer to recall has no "text", "answer", "ask" or "pixels"`)
	}
	return m.recollection(answer.handover, known)
}

func (m *Method) recollection(h handover, known album) (r method.Recollection, _ error) {
	guide, declared := m.Guides[h.Guide]
	if !declared && h.Guide != "" {
		return r, fmt.Errorf(`the plug-in used the guide %.40q, which is not among the "guides" of its answer to hello`, h.Guide)
	}
	r.Guide = guide
	if h.Text != nil {
		r.Text = *h.Text
	}
	for _, p := range h.Pictures {
		kept, err := known.find(p.Frame)
		if err != nil {
			return r, err
		}
		kept.Crop = p.Crop
		r.Pictures = append(r.Pictures, method.CaptionedPicture{Picture: kept, Caption: p.Caption})
	}
	return r, nil
}

// serveRecall gives pixels, or the reader's text or object, or nil if its reply could not be read.
func (m *Method) serveRecall(ctx context.Context, request recalled, q method.Query, known album) (any, error) {
	if request.Ask == nil {
		if q.View != nil {
			known.shown = []model.Picture{*q.View}
		}
		return known.jpegs(ctx, request.Pixels)
	}
	shown, err := m.recollection(request.Ask.handover, known)
	if err != nil {
		return nil, err
	}
	schema, out := replyForm(request.Ask.Schema)
	if ok, err := q.Ask(ctx, method.Turn{Recollection: shown, Schema: schema}, out); !ok {
		return nil, err
	}
	return out, nil
}
