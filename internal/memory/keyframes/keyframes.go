// Package keyframes is the memory of a few pictures that the writer chooses, with no notes.
package keyframes

import (
	"context"
	_ "embed"
	"errors"
	"slices"
	"strconv"

	"rrbench/internal/core/prompt"
	"rrbench/internal/core/reply"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
)

var (
	//go:embed write.txt
	writeFile string
	//go:embed guide.txt
	guideFile string
	//go:embed write-household.txt
	householdFile string

	write = prompt.Define("keyframes-write", writeFile)
	guide = prompt.Define("keyframes-guide", guideFile)
	_     = prompt.Define(write+prompt.Household, householdFile)
)

// Method keeps pictures. A state is all that are kept, oldest first.
type Method struct{ method.Kit }

type choice struct {
	Explanation reply.Text  `json:"explanation"`
	Keep        []reply.Int `json:"keep" jsonschema:"numbers of the pictures to keep, most valuable first"`
}

var schema = model.SchemaFor[choice]("keyframes")

func (c *choice) check() error {
	if c.Keep == nil {
		return errors.New(`it has no list named "keep"`)
	}
	return nil
}

// Write lets the writer choose among the kept pictures and the new ones.
func (m Method) Write(ctx context.Context, past []method.State, w method.Window) (method.State, error) {
	kept := method.Last[[]model.Picture](past)
	limit := m.Pictures
	if m.Budget > 0 && w.Limits.Pictures > 0 {
		limit = max(0, min(limit, w.Limits.Pictures-len(w.Pictures)-1)) // a window that is cut short shows one more
	}
	var c choice
	call := method.Call{Instruction: m.Prompts.Text(write, "pictures", strconv.Itoa(limit)), Kept: kept, Schema: schema, Check: c.check}
	if ok, err := w.Ask(ctx, call, &c); !ok {
		return kept, err
	}
	offered := slices.Concat(kept, w.Pictures)
	var chosen []model.Picture
	for _, n := range c.Keep {
		if 1 <= n && int(n) <= len(offered) && len(chosen) < limit && !slices.Contains(chosen, offered[n-1]) {
			chosen = append(chosen, offered[n-1])
		}
	}
	if len(chosen) == 0 {
		return kept, nil
	}
	slices.SortFunc(chosen, func(a, b model.Picture) int { return a.Frame - b.Frame })
	return chosen, nil
}

// Recall gives the kept pictures.
func (m Method) Recall(_ context.Context, states []method.State, _ method.Query) (method.Recollection, error) {
	return method.Recollection{Guide: m.Prompts.Text(guide), Pictures: method.Uncaptioned(method.Last[[]model.Picture](states)), SameForAll: true}, nil
}

// Text lists the kept pictures.
func (Method) Text(states []method.State) string {
	return method.ListPictures(method.Last[[]model.Picture](states))
}
