package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"rrbench/internal/data/audit"
	"rrbench/internal/data/dataset"
	"rrbench/internal/family"
	"rrbench/internal/report/explain"
	"rrbench/internal/run/results"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/folder"
)

func newAudit() *cobra.Command {
	var format, data string
	cmd := &cobra.Command{
		Use:   "audit DIR|RUN",
		Short: "Check a dataset, or explain a run",
		Long: `Given a dataset, look for wrong truths, leaks and ambiguous queries, recomputing everything
from the recordings. Given a run, tell why each wrong answer was wrong and what the memories held,
and look for suspect truths and unequal terms. The exit status is 1 if a check finds anything.`,
		Example: "  rrbench audit data\n  rrbench audit runs/noisy --format json",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := folder.Want(args[0], folder.Run, folder.Dataset); err != nil {
				return err
			}
			if store.IsRun(args[0]) {
				return auditRun(cmd, args[0], data, format)
			}
			return auditDataset(cmd, args[0], format)
		},
	}
	addFormatFlag(cmd, &format, "table", "json")
	addDataFlag(cmd, &data)
	return cmd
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
		printNotes(cmd, err.Error())
	}
	report, err := withProgress(cmd, "explaining", func(progress func(done, total int)) (*explain.Report, error) {
		return explain.Run(cmd.Context(), graded, explain.Options{Data: data, Progress: progress})
	})
	if err != nil {
		return err
	}
	if format == "json" {
		err = printJSON(cmd, report, oneLine)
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
	report, err := withProgress(cmd, "auditing", func(progress func(done, total int)) (*audit.Report, error) {
		return audit.Dataset(cmd.Context(), data, family.Known, progress)
	})
	if err != nil {
		return err
	}
	if format == "json" {
		err = printJSON(cmd, report, oneLine)
	} else {
		err = report.WriteText(cmd.OutOrStdout())
	}
	if n := report.Findings(); err == nil && n > 0 {
		return fmt.Errorf(`findings: %d. Mend each query, or add the check's name to its "flags" to keep it out of the headline`, n)
	}
	return err
}
