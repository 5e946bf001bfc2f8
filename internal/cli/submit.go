package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"rrbench/internal/run/runner"
	"rrbench/internal/run/slurm"
)

// maxShards is what a job array holds under Slurm's default MaxArraySize.
const maxShards = 1000

type submitter struct {
	slurm.Submission
	shards  int
	options []string
	dryRun  bool
}

func newSubmit() *cobra.Command {
	var s submitter
	cmd := &cobra.Command{
		Use:   "submit --shards N [--server COMMAND] [--sbatch OPTION]... -- run|exec|subtask ...",
		Short: "Run shards on Slurm, and merge them",
		Long: `Send a job array with one shard of the recordings a task, and a job that merges the shards into
--out. Shards and logs are kept beside it, in RUN.shards. The same command again sends only the
unfinished shards. --max-cost is shared by all of them, and holds until another is given.

With --server each task starts a model server of its own. Write {port} in that command and in
--base-url, and the task puts a free port in its place.`,
		Example: `  rrbench submit --shards 8 --sbatch=--gres=gpu:1 \
    --server 'vllm serve Qwen/Qwen3-VL-8B-Instruct --max-model-len 65536 --host 127.0.0.1 --port {port}' \
    -- run --data data --out qwen --model openai/Qwen/Qwen3-VL-8B-Instruct --base-url 'http://127.0.0.1:{port}/v1'`,
		RunE: func(cmd *cobra.Command, command []string) error {
			s.Command = command
			if err := s.check(); err != nil {
				return usageError{err}
			}
			return parseTrack(cmd, command, func(f *runFlags, track runner.Track) error {
				s.dryRun = s.dryRun || f.dryRun
				return s.submit(cmd, *f.config, track)
			})
		},
	}
	flags := cmd.Flags()
	flags.SetInterspersed(false)
	flags.IntVar(&s.shards, "shards", 0, "split the run into `N` tasks")
	flags.StringVar(&s.Server, "server", "", "a shell `COMMAND` that starts each task's model server")
	flags.StringArrayVar(&s.options, "sbatch", nil, "an `OPTION` for sbatch, such as --gres=gpu:1")
	flags.IntVar(&s.Parallel, "parallel", 0, "run at most `N` tasks at once")
	flags.BoolVar(&s.dryRun, "dry-run", false, "print the batch script, and send nothing")
	require(cmd, "shards")
	return cmd
}

func (s *submitter) check() error {
	if s.shards < 1 || s.shards > maxShards || s.Parallel < 0 {
		return fmt.Errorf("--shards must be from 1 to %d, and --parallel cannot be negative", maxShards)
	}
	for _, text := range s.options {
		option, err := slurm.ParseOption(text)
		if err != nil {
			return err
		}
		s.Options = append(s.Options, option)
	}
	return nil
}

func (s *submitter) submit(cmd *cobra.Command, config runner.Config, track runner.Track) (err error) {
	if config.Out == "" || config.Shard.N != 0 {
		return usagef("the command to submit needs --out, and cannot have --shard")
	}
	s.Program, err = os.Executable()
	if err != nil {
		return err
	}
	s.Out, err = filepath.Abs(config.Out)
	if err != nil {
		return err
	}
	r, err := planServed(cmd, config, track, s.Server)
	if err != nil {
		return err
	}
	defer r.Close()
	printNotes(cmd, r.Notes...)
	if !s.dryRun {
		if err := s.Idle(cmd.Context()); err != nil {
			return err
		}
	}
	dirs := slurm.ShardDirs(s.Out, s.shards)
	s.Merged, s.Shards, err = r.Standings(dirs)
	if err != nil {
		return asUsage(err)
	}
	s.MaxCost = cmp.Or(float64(config.MaxCost), s.EarlierCap())
	switch {
	case len(s.Unfinished()) == 0:
		fmt.Fprintln(cmd.OutOrStdout(), "Every shard is finished.")
		if s.dryRun {
			return nil
		}
		return mergeShards(cmd, config.Out, dirs)
	case s.dryRun:
		return s.show(cmd, r)
	}
	array, merge, err := s.Send(cmd.Context())
	if err != nil {
		return err
	}
	fmt.Fprintf(cmd.OutOrStdout(), "Job %s runs %d of %d shards, with logs in %s, and job %s then merges them into %s.\n",
		array, len(s.Unfinished()), s.shards, slurm.Folder(s.Out), merge, s.Out)
	return nil
}

func (s *submitter) show(cmd *cobra.Command, r *runner.Run) error {
	script, err := s.Script()
	for _, e := range r.Endpoints() {
		script = e.Redact(script)
	}
	fmt.Fprint(cmd.OutOrStdout(), script)
	return err
}
