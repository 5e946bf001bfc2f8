package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"rrbench/internal/data/dataset"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/life"
	"rrbench/internal/family"
	"rrbench/internal/report/pages"
	"rrbench/internal/run/results"
	"rrbench/internal/run/runner"
	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/table"
)

const (
	demoSeed     = 1414
	demoContexts = 4
	demoPictures = 100
)

// The demo is week-1 at a seventh of its length. Its budget is small too, or the notes would fit whole.
var (
	demoDials    = life.Dials{Minutes: 12, Days: 5, Things: 80, People: generate.Week.People}
	demoSettings = []string{"model=sim/ideal", "method=none,summary,tagged,tracker", "budget=4000"}
)

func newDemo() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Try everything in seconds, with no key",
		Long: `Simulate five short days in three homes, and have a simulated observer keep a memory of them by
several methods. Print how their scores fall as the evidence ages, and write the report. Nothing is
downloaded, and no model is called.`,
		Example: "  rrbench demo\n  rrbench demo --out try",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return demo(cmd, out) },
	}
	cmd.Flags().StringVar(&out, "out", "rrbench-demo", "the `DIR` for the dataset, the run and the report")
	return cmd
}

func demo(cmd *cobra.Command, out string) error {
	config := runner.Defaults()
	config.Data, config.Out = filepath.Join(out, "data"), filepath.Join(out, "run")
	for _, setting := range demoSettings {
		if err := runner.Set(setting, &config); err != nil {
			return err
		}
	}
	if err := checkDemoFolder(out, config.Data); err != nil {
		return err
	}
	if !dataset.Is(config.Data) {
		options := generate.Options{Seed: demoSeed, Contexts: demoContexts, Dials: demoDials, Families: family.All}
		if err := generateDataset(cmd, config.Data, options); err != nil {
			return err
		}
		fmt.Fprintln(cmd.OutOrStdout())
	}
	if err := execute(cmd, config, runner.Recall{Families: family.All}); err != nil {
		return err
	}
	if err := printByAge(cmd, config.Out); err != nil {
		return err
	}
	report, err := writeReport(cmd, filepath.Join(out, "report"), []string{config.Out}, pages.Options{Pictures: demoPictures})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), `
The observer sees perfectly, so these scores measure remembering alone.
Open %s to see the frames behind the answers. It holds some; for all, run:
  rrbench view %q

To score a real model on a part of week-1, set OPENAI_API_KEY (or add --base-url for a local server) and run:
  rrbench generate --suite week-1 --out week
  rrbench run --data week --model openai/gpt-5.4-mini --method none,tracker --limit 5 --max-cost 5 --out runs/mini
`, report.Index, config.Out)
	return err
}

func printByAge(cmd *cobra.Command, run string) error {
	runs, err := loadRuns([]string{run}, grading())
	if err != nil {
		return err
	}
	byAge, err := runs.By("age")
	if err != nil {
		return err
	}
	byAge.Points = lists.Where(byAge.Points, func(p results.Point) bool { return p.Method != "none" })
	return table.Write(cmd.OutOrStdout(), "table", runs.Tables([]results.Breakdown{byAge.Overall()})...)
}

// checkDemoFolder accepts a folder that is new, empty, or an earlier demo's.
func checkDemoFolder(out, data string) error {
	entries, err := os.ReadDir(out)
	if err != nil && !os.IsNotExist(err) {
		return fmt.Errorf("%w; choose a new or empty folder for --out", err)
	}
	ours := !slices.ContainsFunc(entries, func(e os.DirEntry) bool { return e.Name() != filepath.Base(data) })
	if d, err := dataset.Open(data); err == nil {
		ours = d.Manifest.Seed == demoSeed
	}
	if !ours {
		return fmt.Errorf("%s holds something other than this demo: choose a new or empty folder for --out", out)
	}
	return nil
}
