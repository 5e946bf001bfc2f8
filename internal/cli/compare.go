package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"rrbench/internal/memory/catalog"
	"rrbench/internal/run/results"
	"rrbench/internal/sys/table"
)

func newCompare() *cobra.Command {
	var format, against string
	options := grading()
	options.Brief = true
	cmd := &cobra.Command{
		Use:   "compare RUN RUN...",
		Short: "Paired differences between runs or methods",
		Long: `Set each method of the later runs against the same method of the first, on the queries that both
were given. A difference is undecided while its 95% interval holds zero, or could once all rows are
scored. With --against, every method is set against that one instead, and one run is enough.`,
		Example: `  rrbench compare runs/exo4 runs/exo10
  rrbench compare runs/mine --against tagged`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, dirs []string) error {
			runs, err := loadRuns(dirs, options)
			if err != nil {
				return err
			}
			if len(runs) == 1 && against == "" && len(runs[0].Manifest.Setups) == 1 {
				return usagef("give a second run, or --against METHOD to compare the methods of this one")
			}
			comparison, err := results.Compare(runs, against)
			if err != nil {
				return err
			}
			if format == "json" {
				return printJSON(cmd, comparison, indented)
			}
			return table.Write(cmd.OutOrStdout(), format, comparison.Tables()...)
		},
	}
	cmd.Flags().StringVar(&against, "against", "", "the `METHOD` that every other is set against")
	addFormatFlag(cmd, &format, append(slices.Clone(table.Formats), "json")...)
	cmd.Flags().StringVar(&options.Queries, "queries", "", "grade every run by the truths and flags of this `FILE`")
	offer(cmd, "against", catalog.Names()...)
	return cmd
}
