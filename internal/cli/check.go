package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"rrbench/internal/model/check"
	"rrbench/internal/model/endpoint"
	"rrbench/internal/model/provider"
	"rrbench/internal/run/runner"
)

const maxCheckPictures = 600

func newCheck() *cobra.Command {
	var spec, baseURL string
	var assignments []string
	var pictures int
	cmd := &cobra.Command{
		Use:   "check --model SPEC",
		Short: "Prove that an endpoint works and sees every picture",
		Long: `Make three small calls: text alone, one picture, and many. They show whether the endpoint
answers in JSON, whether every picture reaches the model, and what a frame costs.
Some servers drop pictures without a word, which in a run would look like forgetting.`,
		Example: `  rrbench check --model gemini/gemini-3.7-flash
  rrbench check --model openai/Qwen/Qwen3-VL-8B-Instruct --base-url http://127.0.0.1:8000/v1`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if pictures < 0 || pictures > maxCheckPictures {
				return usagef("--pictures must be from 0 to %d", maxCheckPictures)
			}
			e, err := resolveChecked(spec, baseURL, assignments)
			if err != nil {
				return usageError{err}
			}
			if e.Simulated() {
				fmt.Fprintln(cmd.OutOrStdout(), "Simulated observers are built in, so there is no endpoint to check.")
				return nil
			}
			var verdict error
			err = check.Run(cmd.Context(), e, provider.Open, pictures, func(f check.Finding) {
				fmt.Fprintf(cmd.OutOrStdout(), "%-4s  %-8s  %s\n", f.Status, f.Step, f.Detail)
				if f.Status == check.Failed {
					verdict = fmt.Errorf("%s failed the check of its %s", e.Spec(), f.Step)
				}
			})
			return errors.Join(err, verdict)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&spec, "model", "", "the model's `SPEC`: PROVIDER/NAME, with openai/NAME for any OpenAI-compatible server")
	flags.StringVar(&baseURL, "base-url", "", "the `URL` of the server, if it is not the provider's own")
	flags.StringArrayVar(&assignments, "set", nil, "a setting of the model's profile as `KEY=VALUE`, such as profile.reasoning=low")
	flags.IntVar(&pictures, "pictures", 9, "send `N` pictures at once; 0 for a text-only model")
	require(cmd, "model")
	return cmd
}

func resolveChecked(spec, baseURL string, assignments []string) (endpoint.Endpoint, error) {
	var settings struct {
		Profile endpoint.Profile `yaml:"profile"`
	}
	for _, assignment := range assignments {
		if err := runner.Set(assignment, &settings); err != nil {
			return endpoint.Endpoint{}, err
		}
	}
	return endpoint.Resolve(spec, baseURL, settings.Profile)
}
