package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"rrbench/internal/report/pages"
)

func newView() *cobra.Command {
	var port int
	var options pages.Options
	cmd := &cobra.Command{
		Use:   "view RUN...",
		Short: "Browse runs or a dataset, even while they run",
		Long: `Serve the pages of a report on 127.0.0.1 until interrupted, with nothing left out. They follow a
run that is in progress. Name a dataset, alone or with its runs, to see its audit.`,
		Example: `  rrbench view runs/ideal runs/noisy
  rrbench view data --port 8420`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if port < 0 || port > 65535 {
				return usagef("--port must be from 0 to 65535")
			}
			options.Grading = grading()
			viewer, err := pages.Listen(port, args, options)
			if err != nil {
				return err
			}
			fmt.Fprintln(cmd.OutOrStdout(), viewer.URL())
			fmt.Fprintln(cmd.ErrOrStderr(), "Open that address in a browser. Ctrl-C stops the viewer.")
			return viewer.Serve(cmd.Context())
		},
	}
	cmd.Flags().IntVar(&port, "port", 0, "the `PORT` to listen on (default: any that is free)")
	addDataFlag(cmd, &options.Data)
	return cmd
}
