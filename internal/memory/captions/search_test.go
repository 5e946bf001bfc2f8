package captions

import (
	"context"
	"testing"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/prompt"
	"rrbench/internal/core/reply"
	"rrbench/internal/core/vocab"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
	"rrbench/internal/sys/expect"
)

func FuzzSearch(f *testing.F) {
	f.Add(`{"captions": [{"picture": 1, "lines": ["I see the red mug on the desk."]}]}`,
		`{"searches": [{"words": "mug", "place": "desk", "from": "week 1 Mon 9:00", "to": "Tue"}], "look": ["[Mon 18:00:00]", "t=5s"]}`)
	kit := method.Kit{Vocab: vocab.Standard(), Prompts: expect.Value(prompt.Load("")), Pictures: 5, Budget: 1000}
	m := search{log{kit}}
	f.Fuzz(func(t *testing.T, written, wished string) {
		window := method.Window{Pictures: []model.Picture{{T: journal.Monday + 18*journal.Hour}}}
		window.Ask = func(_ context.Context, _ method.Call, out any) (bool, error) {
			return reply.Decode(written, out) == nil, nil
		}
		states := []method.State{expect.Value(m.Write(t.Context(), nil, window))}
		spent := 0
		query := method.Query{Question: journal.Question{Text: "Fetch the mug."}}
		query.Ask = func(_ context.Context, turn method.Turn, out any) (bool, error) {
			spent += turn.Tokens()
			return reply.Decode(wished, out) == nil, nil
		}
		last := expect.Value(m.Recall(t.Context(), []method.State{m.Prepare(states)}, query))
		if spent += last.Tokens(); spent > kit.Budget {
			t.Errorf("%d tokens were spent", spent)
		}
	})
}
