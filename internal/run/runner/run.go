// Package runner is the one runner behind every track. It plans a grid of cells, schedules their
// calls, and stores everything, so that the same settings again resume where it stopped.
package runner

import (
	"context"
	"errors"
	"sync/atomic"

	"rrbench/internal/core/vocab"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/task"
	"rrbench/internal/memory/harness"
	"rrbench/internal/model"
	"rrbench/internal/model/endpoint"
	"rrbench/internal/model/observer"
	"rrbench/internal/run/store"
)

// Program is what the runner is handed rather than imports.
type Program struct {
	Version string
	// Families are all that a dataset may hold.
	Families task.Families
	// Open gives a provider's model, making one attempt a call.
	Open func(endpoint.Endpoint, model.PictureSource) (model.Model, error)
	// Observer gives the simulated observer of a profile.
	Observer func(profile string, v *vocab.Vocabulary, eyes observer.Eyes, asked task.Lookup) (model.Model, error)
}

// Run is a planned run.
type Run struct {
	// Notes tell what was left out of the plan, and why.
	Notes []string

	config  Config
	track   Track
	about   About
	program Program
	data    *dataset.Dataset
	queries []*task.Query // all of the track's, selected or not
	servers []*server
	inputs  []*input
	setups  []*setup
	reused  *store.Store
	jobs    []*job
	// manifest is complete once New returns.
	manifest store.Manifest

	engine atomic.Pointer[engine]
}

// input is a harness for one variant of the settings, with the run's methods opened under it.
type input struct {
	// given is the variant as the user gave it, and settings is that with the dataset's defaults.
	given    variant
	settings harness.Settings
	harness  *harness.Harness
	methods  map[string]*harness.Method
}

// Mistake is a name that the program or the dataset does not have.
type Mistake struct{ error }

// New checks everything and plans the cells. It makes no call and writes nothing.
func New(ctx context.Context, c Config, track Track, program Program) (*Run, error) {
	if err := c.Check(); err != nil {
		return nil, Mistake{err}
	}
	r := &Run{config: c, track: track, about: track.About(), program: program}
	if err := r.prepare(ctx); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

func (r *Run) prepare(ctx context.Context) (err error) {
	if r.data, err = dataset.Open(r.config.Data); err != nil {
		return err
	}
	all, err := r.data.Queries(r.program.Families)
	if err != nil {
		return err
	}
	if r.queries, err = r.track.Queries(r.data, all); err != nil {
		return err
	}
	selected, err := r.selectQueries()
	if err != nil {
		return err
	}
	if err := r.openMethods(ctx); err != nil {
		return err
	}
	if err := r.arrangeGrid(); err != nil {
		return err
	}
	if err := r.plan(selected); err != nil {
		return err
	}
	if err := r.describe(selected); err != nil {
		return err
	}
	if err := r.checkReuse(); err != nil {
		return err
	}
	if err := r.resume(); err != nil {
		return err
	}
	for i, s := range r.setups { // only now is the writer's first output cap known
		r.manifest.Setups[i].Budgeted = s.input.settings.Budgeted(s.writer.writingLimits())
	}
	return nil
}

// Close ends plug-ins and lets go of a reused run.
func (r *Run) Close() error {
	var errs []error
	for _, in := range r.inputs {
		for _, m := range in.methods {
			errs = append(errs, m.Close())
		}
	}
	if r.reused != nil {
		errs = append(errs, r.reused.Close())
	}
	return errors.Join(errs...)
}
