package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"rrbench/internal/run/results"
	"rrbench/internal/run/runner"
	"rrbench/internal/sys/progress"
	"rrbench/internal/sys/table"
)

// evaluate does what resolved flags ask: a dry run, or the run and then its table.
func (f *runFlags) evaluate(cmd *cobra.Command, track runner.Track) error {
	if handle, ok := cmd.Context().Value(trackHandlerKey{}).(trackHandler); ok {
		return handle(f, track)
	}
	if f.dryRun {
		return dryRun(cmd, *f.config, track)
	}
	outcome := execute(cmd, *f.config, track)
	if outcome != nil && !errors.Is(outcome, runner.ErrUnfinished) {
		return outcome
	}
	if outcome != nil && cmd.Context().Err() != nil {
		printNotes(cmd, fmt.Sprintf("`rrbench results %s` scores the rows done so far", f.config.Out))
		return outcome
	}
	options := grading()
	options.Brief = true
	graded, err := results.Load(f.config.Out, options)
	if err == nil && results.CoverageOf(graded.Rows).Scored > 0 {
		err = table.Write(cmd.OutOrStdout(), "table", graded.Tables()...)
	}
	return errors.Join(outcome, err)
}

// execute runs a track, with its notes and progress on standard error.
func execute(cmd *cobra.Command, config runner.Config, track runner.Track) error {
	r, err := runner.New(cmd.Context(), config, track, program())
	if err != nil {
		return asUsage(err)
	}
	defer r.Close()
	printNotes(cmd, r.Notes...)
	bar := progress.Start(cmd.ErrOrStderr(), "rows", func() string { return describeStatus(r.Status()) })
	defer bar.Stop()
	return asUsage(r.Execute(cmd.Context(), bar.Set))
}

func describeStatus(s runner.Status) string {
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
