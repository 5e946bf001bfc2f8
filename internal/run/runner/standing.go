package runner

import (
	"cmp"
	"slices"

	"rrbench/internal/model/endpoint"
	"rrbench/internal/run/store"
)

// Standing is how far a run, or one shard, has come.
type Standing struct {
	// Finished says that it was last run with these settings, queries and selection, and that every row of it is scored.
	Finished bool
	// Spent is what counts against its cap, and MaxCost the cap of all shards that it was last given, in US dollars.
	Spent, MaxCost float64
}

// Standings reads Out, and the folders of all shards in order; some may not exist yet. It writes
// nothing, and refuses what running the shards or merging them into Out would.
func (r *Run) Standings(dirs []string) (merged Standing, shards []Standing, err error) {
	merged, err = r.standing(r.config.Out, Shard{})
	if err != nil {
		return merged, nil, err
	}
	shards = make([]Standing, len(dirs))
	for i, dir := range dirs {
		shards[i], err = r.standing(dir, Shard{i, len(dirs)})
		if err != nil {
			return merged, nil, err
		}
	}
	return merged, shards, newEngine(r, nil).openModels()
}

func (r *Run) standing(dir string, shard Shard) (Standing, error) {
	s, err := openEarlier(dir)
	if s == nil {
		return Standing{}, cmp.Or(err, store.CanHold(dir))
	}
	defer s.Close()
	manifest := r.manifest
	manifest.Shard, manifest.Shards = shard.I, shard.N
	old, anew, err := s.Fit(manifest, r.queries)
	if err != nil {
		return Standing{}, err
	}
	done, doneErr := s.Scored()
	queries, queriesErr := s.Queries()
	charged, err := r.charged(s)
	owns := shard.owner(r.queries)
	_, left := unfinished(slices.DeleteFunc(slices.Clone(r.jobs), func(j *job) bool { return !owns(j.journal.Context) }), done)
	changes := append(store.Changes(old.Pins, manifest.Pins), store.QueryChanges(queries, r.queries)...)
	current := !anew && len(changes) == 0 && old.Selection == manifest.Selection
	return Standing{Finished: left == 0 && current, Spent: charged, MaxCost: old.MaxCost}, cmp.Or(doneErr, queriesErr, err)
}

// Endpoints are those of the run's readers, and then its writers.
func (r *Run) Endpoints() []endpoint.Endpoint {
	var all []endpoint.Endpoint
	for _, s := range r.servers {
		if !s.absent {
			all = append(all, s.endpoint)
		}
	}
	return all
}
