package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"rrbench/internal/report/figure"
	"rrbench/internal/run/results"
	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/table"
)

type resultsFlags struct {
	format   string
	show, by []string
	options  results.Options
}

var sections = append(slices.Clone(results.Sections), "all")

func newResults() *cobra.Command {
	f := resultsFlags{options: grading()}
	cmd := &cobra.Command{
		Use:   "results RUN...",
		Short: "Score runs",
		Long: `Score runs from their stored replies, even while they are in progress. The formats table, markdown,
latex and json summarise; jsonl, csv and parquet give the rows; svg and pdf draw one --by.`,
		Example: `  rrbench results runs/ideal --show slices,cost
  rrbench results runs/week --by kind,age
  rrbench results runs/4k runs/16k --by budget --format pdf > budget.pdf
  rrbench results runs/ideal --format csv > rows.csv
  rrbench results runs/ideal --queries corrected.jsonl`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, dirs []string) error {
			if err := f.check(); err != nil {
				return err
			}
			f.options.Brief = !slices.Contains(results.RowFormats, f.format)
			runs, err := loadRuns(dirs, f.options)
			if err != nil {
				return err
			}
			return f.write(cmd, runs)
		},
	}
	addFormatFlag(cmd, &f.format, slices.Concat(table.Formats, []string{"json"}, results.RowFormats, figure.Formats)...)
	cmd.Flags().StringSliceVar(&f.show, "show", nil, "a `LIST` of further tables: "+strings.Join(sections, ", "))
	cmd.Flags().StringSliceVar(&f.by, "by", nil, "a `LIST` of what to divide the score by: "+strings.Join(results.Dimensions(), ", ")+", or any setting")
	cmd.Flags().StringSliceVar(&f.options.Only, "family", nil, "a `LIST` of the families to keep")
	cmd.Flags().StringVar(&f.options.Queries, "queries", "", "regrade by the truths and flags of this `FILE`, and list the rows that flip")
	offer(cmd, "show", sections...)
	offer(cmd, "by", results.Dimensions()...)
	offer(cmd, "family", f.options.Families.Names()...)
	return cmd
}

func loadRuns(dirs []string, options results.Options) (runs results.Runs, err error) {
	for _, dir := range dirs {
		graded, err := results.Load(dir, options)
		if err != nil {
			return nil, err
		}
		if options.Only != nil && graded.Rows == nil {
			return nil, fmt.Errorf("%s has no rows of %s", dir, strings.Join(options.Only, " or "))
		}
		runs = append(runs, graded)
	}
	return runs, runs.Check()
}

func (f *resultsFlags) check() error {
	for i := range f.show {
		if err := among(sections, &f.show[i]); err != nil {
			return usagef("--show %q: %w", f.show[i], err)
		}
	}
	if slices.Contains(f.show, "all") {
		f.show = sections
	}
	for i, name := range f.options.Only {
		family, err := f.options.Families.Get(strings.TrimSpace(name))
		if err != nil {
			return usagef("--family: %w", err)
		}
		f.options.Only[i] = family.Name()
	}
	switch {
	case slices.Contains(figure.Formats, f.format) && len(f.by) != 1:
		return usagef("a figure needs one --by, such as age, budget or cost")
	case slices.Contains(results.RowFormats, f.format) && f.by != nil:
		return usagef("--by divides a summary; the rows of %s already carry what it goes by", f.format)
	case (f.format == "parquet" || f.format == "pdf") && term.IsTerminal(int(os.Stdout.Fd())):
		return usagef("%s is not text: send it to a file with > results.%[1]s", f.format)
	}
	return nil
}

func (f *resultsFlags) write(cmd *cobra.Command, runs results.Runs) error {
	var breakdowns []results.Breakdown
	for _, name := range f.by {
		b, err := runs.By(strings.ToLower(strings.TrimSpace(name)))
		if err != nil {
			return usagef("--by %q: %w", name, err)
		}
		breakdowns = append(breakdowns, b)
	}
	switch {
	case f.format == "json" && len(runs) == 1:
		summary := runs[0].Summary()
		summary.By = breakdowns
		return printJSON(cmd, summary, indented)
	case f.format == "json":
		return printJSON(cmd, struct {
			Format int                 `json:"format"`
			Runs   []results.Summary   `json:"runs"`
			By     []results.Breakdown `json:"by,omitempty"`
		}{1, lists.Map(runs, (*results.Run).Summary), breakdowns}, indented)
	case slices.Contains(table.Formats, f.format):
		return table.Write(cmd.OutOrStdout(), f.format, runs.Tables(breakdowns, f.show...)...)
	}
	for _, r := range runs {
		printNotes(cmd, r.Notes...)
		for _, flip := range r.Flips {
			printNotes(cmd, fmt.Sprintf("%s by %s flips from %s", flip.ID, flip.Method, flip))
		}
	}
	if breakdowns != nil {
		return figure.Write(cmd.OutOrStdout(), f.format, breakdowns[0])
	}
	return runs.Export(cmd.OutOrStdout(), f.format)
}
