// Package observer holds the simulated observers: instruments that stand where a model would,
// so that everything runs with no key. An observer ignores instructions and knows no method.
// It is told what each picture shows, reads fact lines, and answers by the reply's schema.
package observer

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/model"
)

// Eyes tell what a picture shows to perfect sight.
type Eyes func(model.Picture) (fact.Sight, error)

// Answerer gives the reply to a request, as a value that marshals to JSON.
type Answerer func(View) (any, error)

// View is a request as an observer takes it in.
type View struct {
	Vocab   *vocab.Vocabulary
	Request model.Request
	// Glimpses are the request's pictures in order, seen with the observer's errors.
	Glimpses []Glimpse
	// Notes are the fact lines of the memory, the captions and the transcript.
	Notes []fact.Fact
	// Question is that of the last query part, if there is one.
	Question journal.Question
}

// Glimpse is one picture and what the observer makes of it.
type Glimpse struct {
	Picture model.Picture
	Sight   fact.Sight
}

// Context is the one that the pictures are from, or "" if there are none.
func (v View) Context() string {
	if len(v.Glimpses) == 0 {
		return ""
	}
	return v.Glimpses[0].Picture.Context
}

// Facts gives all that the request tells, in time order and each fact once per source.
func (v View) Facts() []fact.Fact {
	facts := slices.Clone(v.Notes)
	seen := map[model.Picture]bool{}
	for _, g := range v.Glimpses {
		if !seen[g.Picture] {
			facts = append(facts, g.Sight.Facts(g.Picture.T)...)
		}
		seen[g.Picture] = true
	}
	slices.SortStableFunc(facts, func(a, b fact.Fact) int { return cmp.Compare(a.T, b.T) })
	return facts
}

type observer struct {
	name      string
	vocab     *vocab.Vocabulary
	eyes      Eyes
	answerers map[string]Answerer
}

// New makes the observer of a profile. Answerers are chosen by the name of the reply's
// schema; a request with any other schema, or none, is taken for a writer's.
func New(profile string, v *vocab.Vocabulary, eyes Eyes, answerers map[string]Answerer) (model.Model, error) {
	switch profile {
	case "ideal":
	case "noisy":
		eyes = blur(v, eyes)
	default:
		return nil, fmt.Errorf("unknown model sim/%s; choose sim/ideal or sim/noisy", profile)
	}
	return &observer{name: "sim/" + profile, vocab: v, eyes: eyes, answerers: answerers}, nil
}

func (o *observer) Call(ctx context.Context, req model.Request) (model.Reply, error) {
	if err := ctx.Err(); err != nil {
		return model.Reply{}, err
	}
	view, err := o.view(req)
	if err != nil {
		return model.Reply{}, fmt.Errorf("%s: %w", o.name, err)
	}
	text, err := o.answer(view)
	if err != nil {
		return model.Reply{}, fmt.Errorf("%s: %w", o.name, err)
	}
	return model.Reply{Text: text, Outcome: model.Answered, ServedBy: o.name, Cost: new(0.0)}, nil
}

func (o *observer) view(req model.Request) (View, error) {
	view := View{Vocab: o.vocab, Request: req}
	for _, part := range req.Parts {
		if part.Kind != model.Instruction && part.Kind != model.Query {
			view.Notes = append(view.Notes, fact.Read(part.Text)...)
		}
		if part.Question != nil {
			view.Question = *part.Question
		}
		if part.Picture != nil {
			sight, err := o.eyes(*part.Picture)
			if err != nil {
				return View{}, err
			}
			view.Glimpses = append(view.Glimpses, Glimpse{*part.Picture, sight})
		}
	}
	return view, nil
}

func (o *observer) answer(view View) (string, error) {
	schema := view.Request.Schema
	if schema == nil {
		return notes(view), nil
	}
	answerer, ok := o.answerers[schema.Name]
	if !ok {
		answerer = write
	}
	answer, err := answerer(view)
	if err != nil {
		return "", err
	}
	text, err := json.Marshal(answer)
	return string(text), err
}
