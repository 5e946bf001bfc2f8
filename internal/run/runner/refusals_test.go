package runner_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"rrbench/internal/model"
	"rrbench/internal/run/results"
	"rrbench/internal/run/runner"
)

func TestAModelThatOnlyRefusesIsAnOutage(t *testing.T) {
	const refusal = "I'm sorry, but I can't help with that."
	for name, c := range map[string]struct {
		text     string
		readers  bool
		settings []string
	}{
		"a chain":              {refusal, false, []string{"methods=summary"}},
		"windows side by side": {"Je ne peux pas.", false, []string{"methods=tracker"}},
		"one short memory":     {"Your quota is used up.", false, []string{"methods=summary", "families=find", "limit=1"}},
		"a reader":             {refusal, true, []string{"methods=none"}},
	} {
		t.Run(name, func(t *testing.T) {
			down := true
			s := &server{spoil: func(_ context.Context, req model.Request, reply model.Reply) (model.Reply, error) {
				reply.Text = strings.Replace(reply.Text, `"pictures": []`, `"pictures": [{"picture": 1}]`, 1)
				if down && isReader(req) == c.readers {
					reply.Text = c.text
				}
				return reply, nil
			}}
			run := config(t, c.settings...)
			if err := s.execute(t.Context(), run); !errors.Is(err, runner.ErrUnfinished) || !strings.Contains(err.Error(), "no usable reply") {
				t.Errorf("got %v", err)
			}
			writers, readers := s.take()
			if scored := results.CoverageOf(load(t, run.Out).Rows).Scored; scored > 0 || len(writers)+len(readers) > 50 {
				t.Errorf("%d rows are scored, after %d calls", scored, len(writers)+len(readers))
			}

			down = false
			s.finish(t, run)
			if notes := load(t, run.Out).Notes; len(notes) > 0 {
				t.Errorf("once it answers again: %s", notes)
			}
		})
	}
}
