package runner

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"rrbench/internal/core/reply"
	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/run/store"
)

// maxRefusals is how many refusals with no usable reply between them end a run.
const maxRefusals = 10

// refusals tells an outage from the odd refusal. Writers are counted apart from readers, whom
// the same server may go on answering.
type refusals struct {
	mu      sync.Mutex
	streaks map[role][]store.Key
}

type role struct {
	model  string
	writes bool
}

// note takes a fresh reply, and gives the requests that have been refused since the last usable one.
func (r *refusals) note(c store.Call) []store.Key {
	who := role{c.Model, c.Memory != ""}
	unusable := reply.IsRefusal(c.Reply.Text) || who.writes && isProse(c)
	r.mu.Lock()
	defer r.mu.Unlock()
	switch {
	case c.Reply.Outcome == model.Blocked || unusable && asksAgain(c.Request):
		r.streaks[who] = append(r.streaks[who], c.Key)
	case !unusable:
		delete(r.streaks, who)
	}
	return r.streaks[who]
}

func isProse(c store.Call) bool {
	return c.Request.Schema != nil && c.Reply.Outcome == model.Answered && !strings.Contains(c.Reply.Text, "{")
}

func asksAgain(req model.Request) bool {
	return slices.ContainsFunc(req.Parts, func(p model.Part) bool { return p.Kind == model.Said })
}

// withPriority lets a second try pass the first ones, so that an outage shows before all have been paid for.
func withPriority(ctx context.Context, priority int, req model.Request) context.Context {
	if asksAgain(req) {
		priority++
	}
	return model.WithPriority(ctx, priority)
}

// checkRefusals stops the run once a model refuses everything, and has it asked afresh on resuming.
func (e *engine) checkRefusals(s *server, c store.Call) error {
	refused := e.refusals.note(c)
	if len(refused) < maxRefusals {
		return nil
	}
	outage := model.Errorf(model.Fatal, "%s gave no usable reply %d times in a row, the last being %.120q; run the same command again when it answers",
		s.name, len(refused), cmp.Or(c.Reply.Text, c.Reply.Finish))
	e.stop(cmp.Or[error](e.ledger.Forget(refused...), outage))
	return outage
}

// forgetRefusal has the reader of a blocked row asked afresh.
func (e *engine) forgetRefusal(row store.Row) error {
	if row.Status != task.Blocked {
		return nil
	}
	return e.ledger.Forget(row.Calls[max(0, len(row.Calls)-2):]...)
}
