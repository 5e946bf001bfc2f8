package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"rrbench/internal/results"
	"rrbench/internal/table"
)

func init() { register(newResults) }

func newResults() *cobra.Command {
	var format, queries string
	var show []string
	formats := slices.Concat(table.Formats, []string{"json"}, results.RowFormats)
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
			if err := among("--format", formats, &format); err != nil {
				return err
			}
			for i := range show {
				if err := among("--show", sections, &show[i]); err != nil {
					return err
				}
			}
			if slices.Contains(show, "all") {
				show = sections
			}
			if format == "parquet" && term.IsTerminal(int(os.Stdout.Fd())) {
				return usagef("parquet is not text: send it to a file with > rows.parquet")
			}
			options := grading()
			options.Queries = queries
			graded, err := results.Load(args[0], options)
			if err != nil {
				return err
			}
			return writeResults(cmd, graded, format, show)
		},
	}
	cmd.Flags().StringVar(&format, "format", "table", "one of "+strings.Join(formats, ", "))
	cmd.Flags().StringSliceVar(&show, "show", nil, "a `LIST` of further tables: "+strings.Join(sections, ", "))
	cmd.Flags().StringVar(&queries, "queries", "", "regrade by the truths and flags of this `FILE`, and list the rows that flip")
	offer(cmd, "format", formats...)
	offer(cmd, "show", sections...)
	return cmd
}

func writeResults(cmd *cobra.Command, graded *results.Run, format string, show []string) error {
	switch out := cmd.OutOrStdout(); {
	case format == "json":
		return writeIndented(out, graded.Summary())
	case slices.Contains(table.Formats, format):
		return table.Write(out, format, graded.Tables(show...)...)
	}
	notes := slices.Clone(graded.Notes)
	for _, f := range graded.Flips {
		notes = append(notes, fmt.Sprintf("%s by %s flips from %s", f.ID, f.Method, f))
	}
	printNotes(cmd, notes)
	return graded.Export(cmd.OutOrStdout(), format)
}

func writeIndented(w io.Writer, v any) error {
	out := json.NewEncoder(w)
	out.SetIndent("", "  ")
	out.SetEscapeHTML(false)
	return out.Encode(v)
}

// among puts a flag's word in lower case, and refuses one that is not offered.
func among(flag string, words []string, word *string) error {
	if *word = strings.ToLower(strings.TrimSpace(*word)); !slices.Contains(words, *word) {
		return usagef("%s must be one of %s, and not %q", flag, strings.Join(words, ", "), *word)
	}
	return nil
}
