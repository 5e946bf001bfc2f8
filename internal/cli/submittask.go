package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"rrbench/internal/run/runner"
	"rrbench/internal/run/slurm"
)

// trackHandler is handed a track's resolved command line, in place of its being evaluated.
type trackHandler func(*runFlags, runner.Track) error

type trackHandlerKey struct{}

// parseTrack reads a run, exec or subtask command line exactly as that command does.
func parseTrack(outer *cobra.Command, args []string, handle trackHandler) error {
	if len(args) == 0 || !slices.Contains([]string{"run", "exec", "subtask"}, args[0]) {
		return usagef("give the command to submit after --: run, exec or subtask, with its flags")
	}
	root := newRoot()
	root.SetArgs(args)
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return usageError{err} })
	return root.ExecuteContext(context.WithValue(outer.Context(), trackHandlerKey{}, handle))
}

// planServed plans a run whose model server, if it has a command, is not started yet.
func planServed(cmd *cobra.Command, config runner.Config, track runner.Track, server string) (*runner.Run, error) {
	if server != "" {
		if err := slurm.ChoosePort(); err != nil {
			return nil, err
		}
	}
	r, err := runner.New(cmd.Context(), config, track, program())
	if err != nil || server == "" {
		return r, asUsage(err)
	}
	if _, err := slurm.Local(r.Endpoints()); err != nil {
		r.Close()
		return nil, usageError{err}
	}
	return r, nil
}

func newSubmittedTask() *cobra.Command {
	var own runner.Config
	var server string
	cmd := &cobra.Command{
		Use:     slurm.TaskCommand + " --shard I/N --out RUN -- run|exec|subtask ...",
		Short:   "Run one task of a submission",
		Long:    "The batch script of `rrbench submit` calls this. Its flags win over those of the command that follows.",
		Example: "  rrbench " + slurm.TaskCommand + " --shard 0/2 --out runs/a.shards/0 -- run --data data --model sim/ideal",
		Hidden:  true,
		RunE: func(cmd *cobra.Command, command []string) error {
			return parseTrack(cmd, command, func(f *runFlags, track runner.Track) error {
				config := *f.config
				config.Shard, config.Out, config.ShardCap = own.Shard, own.Out, own.ShardCap
				if server != "" {
					stop, err := startServer(cmd, config, track, server)
					if err != nil {
						return err
					}
					defer stop()
				}
				return execute(cmd, config, track)
			})
		},
	}
	cmd.Flags().Var(&own.Shard, "shard", "this task's share")
	cmd.Flags().StringVar(&own.Out, "out", "", "this task's `RUN` folder")
	cmd.Flags().Var(&own.ShardCap, "max-cost", "this task's part of the cap, in `USD`")
	cmd.Flags().StringVar(&server, "server", "", "the `COMMAND` that starts this task's model server")
	return cmd
}

func startServer(cmd *cobra.Command, config runner.Config, track runner.Track, server string) (stop func(), err error) {
	r, err := planServed(cmd, config, track, server)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	base, _ := slurm.Local(r.Endpoints()) // planServed has checked it
	return slurm.Serve(cmd.Context(), server, base, cmd.ErrOrStderr())
}
