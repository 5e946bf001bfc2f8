package runner

import (
	"errors"
	"slices"

	"rrbench/internal/model/endpoint"
	"rrbench/internal/run/store"
)

// Standing is how far one shard has come.
type Standing struct {
	// Finished says that it was last run with this selection, and that every row of it is scored.
	Finished bool
	// Spent is what counts against its cap, in US dollars.
	Spent float64
}

// Standings reads the folders of all shards, in order; some may not exist yet. It writes nothing,
// and refuses what running the shards or merging them into Out would.
func (r *Run) Standings(dirs []string) ([]Standing, error) {
	if err := newEngine(r, nil).openModels(); err != nil {
		return nil, err
	}
	if _, err := r.standing(r.config.Out, Shard{}); err != nil {
		return nil, err
	}
	all := make([]Standing, len(dirs))
	for i, dir := range dirs {
		var err error
		if all[i], err = r.standing(dir, Shard{i, len(dirs)}); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (r *Run) standing(dir string, shard Shard) (Standing, error) {
	if !store.IsRun(dir) {
		return Standing{}, store.CanHold(dir)
	}
	s, err := store.Open(dir)
	if errors.Is(err, store.ErrNeverStarted) {
		return Standing{}, nil
	}
	if err != nil {
		return Standing{}, err
	}
	defer s.Close()
	manifest := r.manifest
	manifest.Shard, manifest.Shards = shard.I, shard.N
	old, anew, err := s.Fit(manifest, r.queries)
	if err != nil {
		return Standing{}, err
	}
	done, err := s.Scored()
	if err != nil {
		return Standing{}, err
	}
	owns := shard.owner(r.queries)
	_, left := unfinished(slices.DeleteFunc(slices.Clone(r.jobs), func(j *job) bool { return !owns(j.journal.Context) }), done)
	charged, err := s.Charged()
	return Standing{Finished: left == 0 && !anew && old.Selection == manifest.Selection, Spent: charged}, err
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
