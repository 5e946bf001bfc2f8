package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"rrbench/internal/core/prompt"
	_ "rrbench/internal/memory/harness" // defines the shared prompts and the methods'
)

func newPrompts() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "prompts",
		Short: "List the built-in prompts, or write them out for editing",
		Long: `List each built-in prompt with its version and hash. With --out, also write them to a folder,
leaving alone any file that is already there. Edit some, and give a run that folder with
--prompts DIR.`,
		Example: "  rrbench prompts --out my-prompts",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			set, err := prompt.Load("")
			if err == nil && out != "" {
				err = set.Export(out)
			}
			if err != nil {
				return err
			}
			for _, p := range set.List() {
				fmt.Fprintf(cmd.OutOrStdout(), "%-24s version %-3s %s\n", p.Name, p.Version, p.Hash)
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "the `DIR` to write NAME.txt files to")
	return cmd
}
