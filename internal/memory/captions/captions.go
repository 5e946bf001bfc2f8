// Package captions holds the methods that search a plain log of what each picture shows: keyword, lastseen and search.
package captions

import (
	"context"
	_ "embed"
	"errors"
	"slices"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/prompt"
	"rrbench/internal/core/reply"
	"rrbench/internal/memory/index"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
	"rrbench/internal/sys/lists"
)

//go:embed write.txt
var writeFile string

var write = prompt.Define("keyword-write", writeFile)

// maxLine bounds a model's runaway line, in bytes.
const maxLine = 400

// log is the writing that the methods share. A state is one window's captions.
type log struct{ method.Kit }

type caption struct {
	At    model.Picture `json:"at"`
	Lines []string      `json:"lines"`
}

type drafts struct {
	Captions reply.List[struct {
		Picture reply.Int              `json:"picture"`
		Lines   reply.List[reply.Text] `json:"lines" jsonschema:"one sentence for each fact"`
	}] `json:"captions"`
}

var schema = model.SchemaFor[drafts]("captions")

func (d *drafts) check() error {
	if d.Captions == nil {
		return errors.New(`it has no list named "captions"`)
	}
	return nil
}

// Write asks what each picture shows.
func (l log) Write(ctx context.Context, _ []method.State, w method.Window) (method.State, error) {
	captions := lists.Map(w.Pictures, func(p model.Picture) caption { return caption{At: p} })
	var d drafts
	ok, err := w.Ask(ctx, method.Call{Instruction: l.Prompts.Text(write), Schema: schema, Check: d.check}, &d)
	if !ok {
		return captions, err
	}
	for _, draft := range d.Captions {
		c := &captions[min(max(int(draft.Picture), 1), len(captions))-1]
		for _, text := range draft.Lines {
			if line := method.OneLine(string(text), maxLine); line != "" {
				c.Lines = append(c.Lines, line)
			}
		}
	}
	return captions, nil
}

func all(states []method.State) []caption { return slices.Concat(method.States[[]caption](states)...) }

// Text is the whole log.
func (log) Text(states []method.State) string {
	var lines []string
	for _, c := range all(states) {
		for _, line := range c.Lines {
			lines = append(lines, fact.Stamp(c.At.T)+" "+line)
		}
	}
	return method.Lines(lines)
}

// indexed is the log up to a question, and its pictures in order.
type indexed struct {
	*index.Index
	pictures []model.Picture
}

// Prepare indexes the log.
func (l log) Prepare(states []method.State) method.State {
	var notes []index.Note
	var pictures []model.Picture
	for _, c := range all(states) {
		pictures = append(pictures, c.At)
		for _, line := range c.Lines {
			notes = append(notes, index.Note{T: c.At.T, Text: line})
		}
	}
	return indexed{index.New(l.Vocab, notes), pictures}
}
