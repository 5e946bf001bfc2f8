package cli

import (
	"github.com/spf13/cobra"

	"rrbench/internal/act/env"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/recording"
)

func newEnv() *cobra.Command {
	return &cobra.Command{
		Use:   "env",
		Short: "Serve the built-in world as JSON lines",
		Long: `Serve the built-in world on standard input and output, in the protocol that exec --env speaks.
It is the reference to compare your own simulator with, and a world that it can wrap.`,
		Example: `  rrbench exec --data data --model sim/ideal --plan truth --env "exec:rrbench env" --out runs/child`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var d *dataset.Dataset
			open := func(start env.Start) (_ recording.Recording, err error) {
				if d == nil || d.Dir != start.Data {
					d, err = dataset.Open(start.Data)
					if err != nil {
						return nil, err
					}
				}
				return d.Recording(start.Context)
			}
			return env.Serve(cmd.Context(), env.NewKinematic(open), cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
}
