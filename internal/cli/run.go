package cli

import (
	"github.com/spf13/cobra"

	"rrbench/internal/family"
	"rrbench/internal/run/runner"
	"rrbench/internal/track/choices"
)

func newRun() *cobra.Command {
	settings := struct {
		runner.Config `yaml:",inline"`
		Answer        string `yaml:"answer"`
	}{Config: runner.Defaults(), Answer: "free"}
	forms := []string{"free", choices.Name}
	cmd := &cobra.Command{
		Use:   "run --data DIR --model SPEC --out RUN",
		Short: "Evaluate memory methods with a model",
		Long: `Have a model watch each recording, keep a memory by each method, and answer the queries.
Every call is stored, so the same command again resumes and pays for nothing twice. More methods,
families, queries or repeats extend the same run, and a higher profile.max_output repeats only the
replies that were cut off. Any other change to what a model is sent needs a new --out.`,
		Example: `  rrbench run --data data --model sim/ideal --out runs/ideal
  rrbench run --data data --model openai/gpt-5.4-mini --method summary,tracker --limit 20 --dry-run
  rrbench run --data data --model openai/qwen3-vl --base-url http://127.0.0.1:8000/v1 --out runs/qwen`,
		Args: cobra.NoArgs,
	}
	flags := addRunFlags(cmd, &settings.Config, &settings)
	addChoiceFlag(cmd, &settings.Answer, "answer", "the `FORM` of answers: free, or choices from numbered lists", forms...)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := flags.resolve(cmd); err != nil {
			return err
		}
		if err := among(forms, &settings.Answer); err != nil { // it may come from --config or --set
			return usagef("answer %q: %w", settings.Answer, err)
		}
		if settings.Answer == choices.Name {
			return flags.evaluate(cmd, choices.Track{})
		}
		return flags.evaluate(cmd, runner.Recall{Families: family.All})
	}
	return cmd
}
