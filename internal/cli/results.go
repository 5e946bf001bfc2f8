package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"rrbench/internal/run/results"
	"rrbench/internal/sys/table"
)

func newResults() *cobra.Command {
	var format string
	options := grading()
	var show []string
	sections := append(slices.Clone(results.Sections), "all")
	cmd := &cobra.Command{
		Use:   "results RUN",
		Short: "Score a run",
		Long: `Score a run from its stored replies, even while it is in progress. The formats table, markdown,
latex and json summarise; jsonl, csv and parquet give the rows.`,
		Example: `  rrbench results runs/ideal --show slices,cost
  rrbench results runs/ideal --format csv > rows.csv
  rrbench results runs/ideal --queries corrected.jsonl`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			for i := range show {
				if err := among(sections, &show[i]); err != nil {
					return usagef("--show %q: %w", show[i], err)
				}
			}
			if slices.Contains(show, "all") {
				show = sections
			}
			if format == "parquet" && term.IsTerminal(int(os.Stdout.Fd())) {
				return usagef("parquet is not text: send it to a file with > rows.parquet")
			}
			options.Brief = !slices.Contains(results.RowFormats, format)
			graded, err := results.Load(args[0], options)
			if err != nil {
				return err
			}
			return writeResults(cmd, graded, format, show)
		},
	}
	addFormatFlag(cmd, &format, slices.Concat(table.Formats, []string{"json"}, results.RowFormats)...)
	cmd.Flags().StringSliceVar(&show, "show", nil, "a `LIST` of further tables: "+strings.Join(sections, ", "))
	cmd.Flags().StringVar(&options.Queries, "queries", "", "regrade by the truths and flags of this `FILE`, and list the rows that flip")
	offer(cmd, "show", sections...)
	return cmd
}

func writeResults(cmd *cobra.Command, graded *results.Run, format string, show []string) error {
	switch {
	case format == "json":
		return printJSON(cmd, graded.Summary(), indented)
	case slices.Contains(table.Formats, format):
		return table.Write(cmd.OutOrStdout(), format, graded.Tables(show...)...)
	}
	notes := slices.Clone(graded.Notes)
	for _, f := range graded.Flips {
		notes = append(notes, fmt.Sprintf("%s by %s flips from %s", f.ID, f.Method, f))
	}
	printNotes(cmd, notes...)
	return graded.Export(cmd.OutOrStdout(), format)
}
