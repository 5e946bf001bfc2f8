package cli

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"rrbench/internal/audit"
	"rrbench/internal/dataset"
	"rrbench/internal/explain"
	"rrbench/internal/family"
	"rrbench/internal/progress"
	"rrbench/internal/results"
	"rrbench/internal/store"
)

func init() { register(newAudit) }

func newAudit() *cobra.Command {
	format := "table"
	var data string
	cmd := &cobra.Command{
		Use:   "audit DIR|RUN",
		Short: "Check a dataset, or explain a run",
		Long: `Given a dataset, look for wrong truths, leaks and ambiguous queries, recomputing everything
from the recordings. Given a run, tell why each wrong answer was wrong and what the memories held,
and look for suspect truths and unequal terms. The exit status is 1 if a check finds anything.`,
		Example: "  rrbench audit data\n  rrbench audit runs/noisy --format json",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := among("--format", auditFormats, &format); err != nil {
				return err
			}
			if store.IsRun(args[0]) {
				return auditRun(cmd, args[0], data, format)
			}
			return auditDataset(cmd, args[0], format)
		},
	}
	cmd.Flags().StringVar(&format, "format", format, "table or json")
	offer(cmd, "format", auditFormats...)
	addDataFlag(cmd, &data)
	return cmd
}

var auditFormats = []string{"table", "json"}

func addDataFlag(cmd *cobra.Command, dir *string) {
	cmd.Flags().StringVar(dir, "data", "", "the `DIR` of the run's dataset, if it has moved")
}

func auditRun(cmd *cobra.Command, dir, dataDir, format string) error {
	graded, err := results.Load(dir, grading())
	if err != nil {
		return err
	}
	data, err := explain.OpenData(graded.Manifest, dataDir)
	if err != nil && dataDir != "" {
		return err
	} else if err != nil {
		printNotes(cmd, []string{err.Error()})
	}
	bar := progress.Start(cmd.ErrOrStderr(), "explaining", nil)
	report, err := explain.Run(cmd.Context(), graded, explain.Options{Data: data, Progress: bar.Set})
	bar.Stop()
	if err != nil {
		return err
	}
	if format == "json" {
		err = json.NewEncoder(cmd.OutOrStdout()).Encode(report)
	} else {
		err = report.WriteText(cmd.OutOrStdout(), graded.Manifest.Setups)
	}
	if n := report.Findings(); err == nil && n > 0 {
		return fmt.Errorf("findings: %d. See each with `rrbench view`; `rrbench results --queries` regrades by corrected truths", n)
	}
	return err
}

func auditDataset(cmd *cobra.Command, dir, format string) error {
	data, err := dataset.Open(dir)
	if err != nil {
		return err
	}
	bar := progress.Start(cmd.ErrOrStderr(), "auditing", nil)
	report, err := audit.Dataset(cmd.Context(), data, family.Known, bar.Set)
	bar.Stop()
	if err != nil {
		return err
	}
	if format == "json" {
		err = json.NewEncoder(cmd.OutOrStdout()).Encode(report)
	} else {
		err = report.WriteText(cmd.OutOrStdout())
	}
	if n := report.Findings(); err == nil && n > 0 {
		return fmt.Errorf(`findings: %d. Mend each query, or add the check's name to its "flags" to keep it out of the headline`, n)
	}
	return err
}
