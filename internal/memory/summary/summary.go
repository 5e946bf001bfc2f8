// Package summary is the memory that is one text, rewritten whole at each window.
package summary

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"strconv"
	"strings"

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

	write = prompt.Define("summary-write", writeFile)
	guide = prompt.Define("summary-guide", guideFile)
	_     = prompt.Define(write+prompt.Household, householdFile)
)

// Settings tune the method.
type Settings struct {
	// Words is the length that the writer is asked to stay under, where there is no budget.
	Words int `yaml:"words" json:"words"`
}

// Method keeps one text. A state is that text.
type Method struct {
	method.Kit
	Settings
}

type rewrite struct {
	Notes      reply.Text `json:"notes" jsonschema:"the whole memory, old and new"`
	NextAction reply.Text `json:"next_action" jsonschema:"a one-line guess of what the robot does next"`
}

var schema = model.SchemaFor[rewrite]("summary")

// check refuses a reply that would wipe out the memory, such as "Nothing new."
func (r *rewrite) check(old string) error {
	const mostShrinkage = 4
	notes := strings.TrimSpace(string(r.Notes))
	if len(strings.Fields(notes)) < 2 || len(notes) < len(old)/mostShrinkage {
		return errors.New(`"notes" must hold the whole memory, old and new, because it replaces the old one`)
	}
	return nil
}

// Write asks for the text anew.
func (m Method) Write(ctx context.Context, past []method.State, w method.Window) (method.State, error) {
	old := m.Text(past)
	var r rewrite
	call := method.Call{Memory: old, Schema: schema, Words: BudgetWords(m.Budget, w.Limits), Check: func() error { return r.check(old) }}
	call.Instruction = m.Prompts.Text(write, "words", strconv.Itoa(cmp.Or(call.Words, m.Words)))
	if ok, err := w.Ask(ctx, call, &r); !ok {
		return old, err
	}
	return strings.TrimSpace(string(r.Notes)), nil
}

// BudgetWords is the length that a budget of tokens holds and that the writer can give in one reply, or 0 with no budget.
func BudgetWords(tokens int, writer model.Limits) int {
	const wordsPerToken = 0.6
	if writer.OutputTokens > 0 {
		tokens = min(tokens, writer.OutputTokens*3/4) // the rest is for its thinking
	}
	return int(wordsPerToken * float64(tokens))
}

// Recall gives the text.
func (m Method) Recall(_ context.Context, states []method.State, _ method.Query) (method.Recollection, error) {
	return method.Recollection{Guide: m.Prompts.Text(guide), Text: m.Text(states), SameForAll: true}, nil
}

// Text is the latest text.
func (Method) Text(states []method.State) string { return method.Last[string](states) }
