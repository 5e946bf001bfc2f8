package pages

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/act/controller"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/reply"
	"rrbench/internal/data/dataset"
	"rrbench/internal/model"
	"rrbench/internal/track/execution"
)

func (d *draft) execution(e entry, stored []byte, p *cellPage) error {
	trace, err := execution.ReadTrace(stored)
	if err != nil {
		return err
	}
	p.Facts = append(p.Facts, [2]string{"Plan", cmp.Or(trace.Plan, "None was given.")}, [2]string{"End", e.Labels["end"]})
	if trace.Driven != nil && trace.Shortest > 0 {
		p.Facts = append(p.Facts, [2]string{"Path", fmt.Sprintf("%.1f m driven in all; the shortest is %.1f m", *trace.Driven, trace.Shortest)})
	}
	views := d.replayOf(e, trace)
	for i, t := range trace.Turns {
		shown := turn{Title: fmt.Sprintf("Turn %d: %s", i+1, t.Command), Figures: views(t.Before), Facts: [][2]string{
			{"Explanation", reply.Explanation(t.Said)}, {"Outcome", strings.TrimSuffix(string(t.Outcome.Result)+": "+t.Outcome.Message, ": ")},
			{"Steps", fmt.Sprintf("%d to %d", t.Before, t.After)}}}
		if t.Felt.Result != "" {
			shown.Facts = slices.Insert(shown.Facts, 2, [2]string{"Told only", string(t.Felt.Result) + ": " + t.Felt.Message})
		}
		p.Turns = append(p.Turns, shown)
	}
	return nil
}

// replayOf has the page draw a cell's live views, and gives those of any step.
func (d *draft) replayOf(e entry, trace *execution.Trace) (views func(step int) []figure) {
	data, runStore, cell := d.data, e.series.run.store, e.ID
	if data == nil {
		return func(int) []figure { return nil }
	}
	d.replay = func(p model.Picture) (model.Picture, painter) {
		camera, _, _ := strings.Cut(p.Camera, controller.Live)
		p.Camera = camera + controller.Live + d.path
		// The album outlives the page, so the trace is read again rather than kept.
		return p, func(ctx context.Context) ([]byte, error) {
			stored, err := runStore.Trace(cell)
			if err != nil {
				return nil, err
			}
			return replayed(ctx, stored, data, camera, p.Frame)
		}
	}
	return func(step int) (figures []figure) {
		for _, camera := range []string{journal.Exo1, journal.Wrist} {
			if trace.Timeline != nil || len(trace.Stills) > 0 {
				figures = append(figures, d.figure(model.Picture{Context: trace.Context, Camera: camera + controller.Live, Frame: step, T: -1}, camera))
			}
		}
		return figures
	}
}

func replayed(ctx context.Context, stored []byte, data *dataset.Dataset, camera string, step int) ([]byte, error) {
	trace, err := execution.ReadTrace(stored)
	if err != nil {
		return nil, err
	}
	rec, err := trace.Replay(data)
	if err != nil {
		return nil, err
	}
	return draw(ctx, rec, camera, step)
}
