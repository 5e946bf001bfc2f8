package runner

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/model/endpoint"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/lists"
)

// openEarlier gives the run in a folder, or nil if none was ever planned there.
func openEarlier(dir string) (*store.Store, error) {
	if dir == "" || !store.IsRun(dir) {
		return nil, nil
	}
	s, err := store.Open(dir)
	if errors.Is(err, store.ErrNeverStarted) {
		return nil, nil
	}
	return s, err
}

// resume takes over what outlives a command: the cap, and the output caps under which calls were answered.
func (r *Run) resume() error {
	m := &r.manifest
	m.MaxCost, m.ShardCap = float64(r.config.MaxCost), float64(r.config.ShardCap)
	if r.reused != nil {
		if err := r.acceptLowerCaps(r.reused); err != nil {
			return err
		}
	}
	s, err := openEarlier(r.config.Out)
	if s != nil {
		defer s.Close()
		err = errors.Join(r.keepCap(s), r.acceptLowerCaps(s), r.noteWithdrawn(s))
	}
	if m.Shards > 1 && r.Cap() > 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("--max-cost is for all %d shards, and this one's part is $%.6g", m.Shards, r.Cap()))
	}
	return err
}

// Cap is the most that this run, or this shard of one, may ever spend, in US dollars. With 0 there is no cap.
func (r *Run) Cap() float64 {
	return cmp.Or(r.manifest.ShardCap, r.manifest.MaxCost/float64(max(1, r.manifest.Shards)))
}

func (r *Run) keepCap(s *store.Store) error {
	old, err := s.Manifest()
	if m := &r.manifest; m.MaxCost == 0 && old.MaxCost+old.ShardCap > 0 {
		m.MaxCost, m.ShardCap = old.MaxCost, cmp.Or(m.ShardCap, old.ShardCap)
		r.Notes = append(r.Notes, fmt.Sprintf("%s keeps its cap of $%.6g until --max-cost gives another", s.Dir, cmp.Or(m.MaxCost, m.ShardCap)))
	}
	return err
}

func (r *Run) acceptLowerCaps(s *store.Store) error {
	begun, err := s.Begun()
	if !begun {
		return err
	}
	old, err := s.Manifest()
	for _, server := range r.servers {
		server.lower = slices.Compact(slices.Sorted(slices.Values(append(server.lower, old.Lower(server.identity)...))))
		r.manifest.Superseded = append(r.manifest.Superseded, server.lower...)
	}
	return err
}

// writingLimits keep to the output cap that the server began with. A method may size its memory
// by that cap, and would then write every window again after a raise.
func (s *server) writingLimits() model.Limits {
	limits := s.endpoint.Limits()
	limits.OutputTokens = slices.Min(lists.Map(s.identities(), endpoint.OutputCap))
	return limits
}

// identities starts with the present one.
func (s *server) identities() []string { return append([]string{s.identity}, s.lower...) }

// noteWithdrawn leaves out queries that a track made up, as they were never in the file.
func (r *Run) noteWithdrawn(s *store.Store) error {
	gone, err := s.Withdrawn(r.queries)
	gone = lists.Where(gone, func(q *task.Query) bool { return slices.Contains(r.program.Families.Names(), q.Family) })
	if len(gone) > 0 {
		ids := lists.Map(gone, func(q *task.Query) string { return q.ID })
		r.Notes = append(r.Notes, fmt.Sprintf("no longer among the queries, and so no longer scored: %s; their calls are kept", lists.Few(ids, ", ")))
	}
	return err
}

// charged is what a stored run has used of its cap.
func (r *Run) charged(s *store.Store) (float64, error) {
	return s.Charged(func(identity string, used model.Usage) *float64 {
		if server := r.serverOf(identity); server != nil {
			return server.endpoint.Profile.Price.Cost(used)
		}
		return nil
	})
}

func (r *Run) serverOf(identity string) *server {
	for _, s := range r.servers {
		if !s.absent && (s.identity == identity || endpoint.RaisesCap(identity, s.identity)) {
			return s
		}
	}
	return nil
}

// recallBills gives the budget what was spent, and under a cap what the dearest calls used.
func (e *engine) recallBills(s *store.Store) error {
	const dearest = 16
	charged, err := e.run.charged(s)
	e.budget.Charge(charged)
	if err != nil || e.run.Cap() == 0 {
		return err
	}
	calls, err := s.Dearest(dearest)
	for _, c := range calls {
		if server := e.run.serverOf(c.Model); server != nil {
			e.models[server].Learn(c.Request, c.Reply.Usage)
		}
	}
	return err
}
