package cli

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"rrbench/internal/audit"
	"rrbench/internal/dataset"
	"rrbench/internal/family"
	"rrbench/internal/progress"
)

func init() { register(newAudit) }

func newAudit() *cobra.Command {
	format := "table"
	cmd := &cobra.Command{
		Use:   "audit DIR|RUN",
		Short: "Check a dataset, or explain a run",
		Long: `Given a dataset, look for wrong truths, leaks and ambiguous queries, recomputing everything
from the recordings. The exit status is 1 if anything is found.`,
		Example: "  rrbench audit data\n  rrbench audit data --format json",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if format != "table" && format != "json" {
				return usagef("unknown --format %q: use table or json", format)
			}
			return auditDataset(cmd, args[0], format)
		},
	}
	cmd.Flags().StringVar(&format, "format", format, "table or json")
	return cmd
}

func auditDataset(cmd *cobra.Command, dir, format string) error {
	data, err := dataset.Open(dir)
	if err != nil {
		return err
	}
	bar := progress.Start(cmd.ErrOrStderr(), "auditing", nil)
	report, err := audit.Dataset(cmd.Context(), data, family.All, bar.Set)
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
