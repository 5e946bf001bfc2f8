package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"rrbench/internal/data/dataset"
	"rrbench/internal/data/generate"
	"rrbench/internal/family"
	"rrbench/internal/report/pages"
	"rrbench/internal/run/runner"
)

const (
	demoSeed     = 2718
	demoContexts = 6
	demoPictures = 200
)

func newDemo() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Try everything in seconds, with no key",
		Long: `Generate a small benchmark, run every memory method with a simulated observer, print the
table and write the report. Nothing is downloaded, and no model is called.`,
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
	config.Models.Add("sim/noisy")
	if err := checkDemoFolder(out, config.Data); err != nil {
		return err
	}
	if !dataset.Is(config.Data) {
		options := generate.Options{Seed: demoSeed, Contexts: demoContexts, Families: family.All}
		if err := generateDataset(cmd, config.Data, options); err != nil {
			return err
		}
		fmt.Fprintln(cmd.OutOrStdout())
	}
	if err := (&runFlags{config: &config}).evaluate(cmd, runner.Recall{Families: family.All}); err != nil {
		return err
	}
	report, err := writeReport(cmd, filepath.Join(out, "report"), []string{config.Out}, pages.Options{Pictures: demoPictures})
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), `
Open %s to see the frames behind the answers. It holds some; for all, run:
  rrbench view %q

To score a real model, set OPENAI_API_KEY (or add --base-url for a local server) and run:
  rrbench run --data %q --model openai/gpt-5.4-mini --method none,tracker --limit 5 --max-cost 1 --out %q
`, report.Index, config.Out, config.Data, filepath.Join(out, "real"))
	return err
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
		return fmt.Errorf("%s holds something other than a demo: choose a new or empty folder for --out", out)
	}
	return nil
}
