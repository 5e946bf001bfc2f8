package harness

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/reply"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
)

// Stretch is a window, and whether it ends at a query frame. If it does, later windows do not build on it.
type Stretch struct {
	journal.Window
	Cut bool
	// Index counts windows from 0.
	Index int
}

type stretchKey struct{}

// StretchOf tells a writer model, from the context of a call, what the call is for.
func StretchOf(ctx context.Context) Stretch {
	stretch, _ := ctx.Value(stretchKey{}).(Stretch)
	return stretch
}

func (m *Memory) ask(ctx context.Context, stretch Stretch, call method.Call, out any) (text string, ok bool, err error) {
	if err := m.checkShown(call.Kept, stretch.Start-1); err != nil {
		return "", false, err
	}
	var complaint error
	text, err = m.harness.Ask(context.WithValue(ctx, stretchKey{}, stretch), m.writer, m.writerRequest(stretch.Window, call), func(text string) error {
		complaint = decode(text, call, out)
		return complaint
	})
	return text, err == nil && complaint == nil, err
}

func decode(text string, call method.Call, out any) error {
	prose, err := reply.Prose(text)
	if err != nil {
		return err
	}
	if strings.TrimSpace(prose) == "" {
		return errors.New("the reply was empty")
	}
	if reply.IsRefusal(text) {
		return errors.New("it declines the request")
	}
	reflect.ValueOf(out).Elem().SetZero() // nothing of a refused try may linger
	if call.Schema == nil {
		*out.(*string) = prose
	} else if err := reply.Decode(text, out); err != nil {
		return err
	}
	if call.Check == nil {
		return nil
	}
	return call.Check()
}

func (m *Memory) writerRequest(span journal.Window, call method.Call) model.Request {
	h := m.harness
	parts := []model.Part{instruction(h.Prompts.Text(writerPrompt)), m.names, instruction(call.Instruction)}
	if call.Memory != "" {
		parts = append(parts, model.Part{Kind: model.Memory, Text: "Your memory so far:\n" + call.Memory})
	}
	for i, p := range call.Kept {
		parts = append(parts, shown(fmt.Sprintf("Picture %d (kept from earlier)", i+1), p, ""))
	}
	for i, p := range m.pictures(span.Frames) {
		parts = append(parts, shown(fmt.Sprintf("Picture %d", len(call.Kept)+i+1), p, ""))
	}
	parts = append(parts, transcript(m.heard(span.Start, span.End))...)
	return model.Request{Parts: parts, Schema: call.Schema, Words: call.Words}
}

// checkShown makes sure that a method hands back only pictures that it was given, up to a frame.
func (m *Memory) checkShown(pictures []model.Picture, until int) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, p := range pictures {
		if err := p.Crop.Check(); err != nil {
			return fmt.Errorf("method %s: %w", m.method.Name, err)
		}
		p.Crop = model.Crop{}
		if !m.given[p] || p.Frame > until {
			return fmt.Errorf("method %s used frame %d, which it was not shown before", m.method.Name, p.Frame)
		}
	}
	return nil
}

func shown(label string, p model.Picture, caption string) model.Part {
	if strings.Contains(p.Camera, "+") {
		label += " (cameras " + strings.ReplaceAll(p.Camera, "+", " and ") + ", side by side)"
	}
	if p.Crop != (model.Crop{}) {
		label += " (a part, enlarged)"
	}
	return model.Part{Kind: model.Frame, Text: strings.TrimSpace(label + " " + fact.Stamp(p.T) + "\n" + caption), Picture: &p}
}

func transcript(heard []journal.Utterance) []model.Part {
	if len(heard) == 0 {
		return nil
	}
	return []model.Part{{Kind: model.Transcript, Text: "What the user said:\n" + fact.Write(fact.Heard(heard))}}
}
