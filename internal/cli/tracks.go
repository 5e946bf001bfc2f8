package cli

import (
	"errors"
	"fmt"
	"maps"

	"github.com/spf13/cobra"

	"rrbench/internal/fact"
	"rrbench/internal/family"
	"rrbench/internal/journal"
	"rrbench/internal/model"
	"rrbench/internal/model/provider"
	"rrbench/internal/model/sim"
	"rrbench/internal/progress"
	"rrbench/internal/results"
	"rrbench/internal/run"
	"rrbench/internal/table"
	"rrbench/internal/version"
	"rrbench/internal/vocab"
)

// A track's file adds to these in its init.
var (
	// graders grade each track's rows, by its name.
	graders = map[string]results.Track{"run": results.Answers(family.All)}
	// answerers let simulated observers answer a track's requests, by the name of their schema.
	answerers = map[string]sim.Answerer{}
)

// grading is how every command reads runs.
func grading() results.Options { return results.Options{Families: family.Known, Tracks: graders} }

func program() run.Program {
	return run.Program{Version: version.String(), Families: family.Known, Open: provider.Open, Observer: observer}
}

type solver interface {
	Solve(*vocab.Vocabulary, []fact.Fact, journal.Question) any
}

func observer(profile string, v *vocab.Vocabulary, eyes sim.Eyes) (model.Model, error) {
	all := maps.Clone(answerers)
	for _, f := range family.All {
		if s, ok := f.(solver); ok {
			all[f.Schema().Name] = sim.Solver(s.Solve)
		}
	}
	return sim.New(profile, v, eyes, all)
}

// evaluate does what resolved flags ask: a dry run, or the run and then its table.
func (f *runFlags) evaluate(cmd *cobra.Command, track run.Track) error {
	if take, ok := cmd.Context().Value(takerKey{}).(taker); ok {
		return take(f, track)
	}
	if f.dryRun {
		return dryRun(cmd, *f.config, track)
	}
	outcome := execute(cmd, *f.config, track)
	if outcome != nil && !errors.Is(outcome, run.ErrUnfinished) {
		return outcome
	}
	graded, err := results.Load(f.config.Out, grading())
	if err == nil && results.CoverageOf(graded.Rows).Scored > 0 {
		err = table.Write(cmd.OutOrStdout(), "table", graded.Tables()...)
	}
	return errors.Join(outcome, err)
}

// execute runs a track, with its notes and progress on standard error.
func execute(cmd *cobra.Command, config run.Config, track run.Track) error {
	r, err := run.New(cmd.Context(), config, track, program())
	if err != nil {
		return asUsage(err)
	}
	defer r.Close()
	printNotes(cmd, r.Notes)
	bar := progress.Start(cmd.ErrOrStderr(), "rows", func() string { return describeStatus(r.Status()) })
	defer bar.Stop()
	defer holdMemory()()
	return asUsage(r.Execute(cmd.Context(), bar.Set))
}

func describeStatus(s run.Status) string {
	text := fmt.Sprintf("%d calls", s.Calls)
	if s.Reused > 0 {
		text += fmt.Sprintf(", %d reused", s.Reused)
	}
	if s.Unpriced {
		text += ", cost unknown"
	} else if s.Spent > 0 {
		text += ", " + results.Dollars(&s.Spent)
	}
	if s.Failed > 0 {
		text += fmt.Sprintf(", %d rows failed", s.Failed)
	}
	return fmt.Sprintf("%s, up to %d at once", text, s.Concurrency)
}

func printNotes(cmd *cobra.Command, notes []string) {
	for _, note := range notes {
		fmt.Fprintln(cmd.ErrOrStderr(), "note:", table.Plain(note))
	}
}

func asUsage(err error) error {
	if errors.As(err, new(run.Mistake)) {
		return usageError{err}
	}
	return err
}
