package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/dataset"
	"rrbench/internal/execution"
	"rrbench/internal/journal"
	"rrbench/internal/store"
	"rrbench/internal/video"
)

func init() { filmers = append(filmers, cellFilmer(execution.Name, filmExecution)) }

// cellFilmer takes runs of one track, and hands film the chosen cell's trace with its dataset.
func cellFilmer(track string, film func(context.Context, *dataset.Dataset, []byte, videoFlags) (*video.Film, error)) filmer {
	return func(ctx context.Context, source string, flags videoFlags) (*video.Film, error) {
		if !store.IsRun(source) {
			return nil, nil
		}
		s, err := store.Open(source)
		if err != nil {
			return nil, err
		}
		defer s.Close()
		m, err := s.Manifest()
		if err != nil || m.Track != track {
			return nil, err
		}
		cell, err := chooseCell(s, flags.cell)
		if err != nil {
			return nil, err
		}
		trace, err := s.Trace(cell)
		if err != nil {
			return nil, err
		}
		d, err := datasetOf(m)
		if err != nil {
			return nil, err
		}
		return film(ctx, d, trace, flags)
	}
}

func chooseCell(s *store.Store, want store.Cell) (store.Cell, error) {
	rows, err := s.Rows()
	if err != nil || len(rows) == 0 {
		return store.Cell{}, cmp.Or(err, fmt.Errorf("%s has no cells", s.Dir))
	}
	example := rows[0].Cell
	rows = slices.DeleteFunc(rows, func(r store.Row) bool {
		return r.Cell != store.Cell{
			Query: cmp.Or(want.Query, r.Query), Method: cmp.Or(want.Method, r.Method), Setup: cmp.Or(want.Setup, r.Setup), Repeat: want.Repeat,
		}
	})
	if len(rows) == 1 {
		return rows[0].Cell, nil
	}
	if len(rows) > 0 {
		example = rows[0].Cell
	}
	return store.Cell{}, usagef("%d cells of %s fit; choose one, as with --query %q --method %q --setup %q", len(rows), s.Dir, example.Query, example.Method, example.Setup)
}

func datasetOf(m store.Manifest) (*dataset.Dataset, error) {
	d, err := dataset.Open(m.Dataset)
	if err != nil {
		return nil, fmt.Errorf("the run's dataset: %w", err)
	}
	hash, err := d.Hash()
	if err == nil && !strings.HasPrefix(hash, m.Pins[store.RecordingsPin]) {
		err = fmt.Errorf("the recordings in %s have changed since the run", m.Dataset)
	}
	return d, err
}

func filmExecution(ctx context.Context, d *dataset.Dataset, stored []byte, flags videoFlags) (*video.Film, error) {
	trace, err := execution.ReadTrace(stored)
	if err != nil {
		return nil, err
	}
	return trace.Film(ctx, d, cmp.Or(flags.camera, journal.Exo1+"+"+journal.Wrist), flags.speed)
}
