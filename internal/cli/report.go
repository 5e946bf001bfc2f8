package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"rrbench/internal/report/pages"
)

func newReport() *cobra.Command {
	var out string
	var options pages.Options
	cmd := &cobra.Command{
		Use:   "report RUN... --out DIR",
		Short: "Write pages that show runs and their evidence",
		Long: `Write a folder of pages that opens from disk with no network: scores, every row with its frames and
its cause, and each memory window by window. Several runs stand side by side. Name a dataset,
alone or with its runs, to add its audit. The first page says what was left out to keep it small.`,
		Example: `  rrbench report runs/noisy --out report
  rrbench report runs/ideal runs/noisy data --out report --pictures 5000`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if options.Pictures < 0 || out == "" {
				return usagef("--out must name a folder, and --pictures be 0 or more")
			}
			summary, err := writeReport(cmd, out, args, options)
			if err == nil {
				printNotes(cmd, summary.LeftOut...)
				fmt.Fprintln(cmd.OutOrStdout(), summary.Index)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "the `DIR` to write: new, empty or an earlier report")
	cmd.Flags().IntVar(&options.Pictures, "pictures", pages.DefaultPictures, "draw at most `N` pictures")
	addDataFlag(cmd, &options.Data)
	require(cmd, "out")
	return cmd
}

func writeReport(cmd *cobra.Command, out string, sources []string, options pages.Options) (pages.Summary, error) {
	return withProgress(cmd, "reporting", func(progress func(done, total int)) (pages.Summary, error) {
		options.Grading, options.Progress = grading(), progress
		return pages.Report(cmd.Context(), out, sources, options)
	})
}
