package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"rrbench/internal/family"
	"rrbench/internal/memory/catalog"
	"rrbench/internal/memory/harness"
	"rrbench/internal/run/runner"
)

// runFlags are the flags that every track's command shares.
type runFlags struct {
	config *runner.Config
	// settings is what --config and --set fill: config itself, or a struct that inlines it.
	settings any
	file     string
	sets     []string
	dryRun   bool
}

// addRunFlags binds the shared flags, but for those named, to config, which starts as runner.Defaults().
// A command's own flags, bound to fields of settings, also win over the config file.
func addRunFlags(cmd *cobra.Command, config *runner.Config, settings any, without ...string) *runFlags {
	f, c := &runFlags{config: config, settings: settings}, config
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	vary := func(value pflag.Value, name, usage string) {
		flags.Var(&variedFlag{Value: value, key: name, varied: &c.Varied}, name, usage)
	}
	flags.StringVar(&c.Data, "data", "", "the dataset's `DIR`")
	flags.StringVar(&c.Out, "out", "", "the `RUN` folder: new, or one to resume")
	flags.Var(listOf(&c.Models), "model", "the reader's `SPEC`, as PROVIDER/NAME, or a list; sim/ideal and sim/noisy need no key")
	flags.StringVar(&c.BaseURL, "base-url", "", "the `URL` of the model's server")
	flags.Var(listOf(&c.Methods), "method", "memory methods, or [NAME=]exec:COMMAND (default: those up to tracker):\n"+strings.Join(catalog.Names(), ", "))
	flags.Var(listOf(&c.Families), "family", "only these families: "+strings.Join(family.All.Names(), ", "))
	flags.Var(listOf(&c.Contexts), "context", "only these contexts")
	flags.Var(listOf(&c.Queries), "query", "only these queries")
	flags.Var(&c.Limit, "limit", "only the first `N` queries of each family")
	flags.StringVar(&c.WriterModel, "writer-model", "", "the `SPEC` of the model that writes memories (default: the reader)")
	flags.StringVar(&c.WriterBaseURL, "writer-base-url", "", "the `URL` of the writer's server")
	flags.StringVar(&c.Reuse, "reuse", "", "take the memories of another `RUN`")
	flags.Var(listOf(&c.Inputs), "input", fmt.Sprintf("what writers see: %s (default %s)", strings.Join(harness.Inputs(), ", "), c.Input))
	vary(&c.Budget, "budget", "the most tokens of memory that a reader gets for a query, off, or a list (default: 16000 in lived-in homes, else off)")
	vary(&c.Pose, "pose", "whether methods get odometry, calibration and depth (default: on in lived-in homes)")
	vary(&c.Speech, "speech", "whether methods hear the user")
	vary(&c.View, "view", "whether readers get the current view")
	flags.StringVar(&c.Prompts, "prompts", "", "a `DIR` of prompts that replace the built-in ones")
	flags.IntVar(&c.Repeats, "repeats", c.Repeats, "ask each query `N` times")
	flags.IntVar(&c.Concurrency, "concurrency", 0, "at most `N` calls in flight (default: find the server's limit)")
	flags.Var(&c.MaxCost, "max-cost", "stop before the run's total, over all shards and resumes, passes this many dollars")
	flags.Var(&c.Shard, "shard", "only share I, from 0, of N, by recording")
	flags.StringVar(&f.file, "config", "", "a YAML `FILE` of settings; flags win over it")
	flags.StringArrayVar(&f.sets, "set", nil, "any setting of the config file, as `KEY=VALUE`")
	flags.BoolVar(&f.dryRun, "dry-run", false, "make no call: print what it would use, and with --query the prompts")

	flags.SortFlags, cmd.Flags().SortFlags = false, false
	flags.VisitAll(func(flag *pflag.Flag) {
		if !slices.Contains(without, flag.Name) {
			cmd.Flags().AddFlag(flag)
		}
	})
	for name, words := range map[string][]string{"method": catalog.Names(), "family": family.All.Names(), "input": harness.Inputs(),
		"speech": {"on", "off"}, "view": {"on", "off"}, "pose": {"on", "off"}, "model": {"sim/ideal", "sim/noisy"}} {
		if !slices.Contains(without, name) {
			offer(cmd, name, words...)
		}
	}
	return f
}

// resolve lays the flags over the config file, and --set over both.
func (f *runFlags) resolve(cmd *cobra.Command) error {
	if f.file != "" {
		given := map[pflag.Value]string{}
		cmd.Flags().Visit(func(flag *pflag.Flag) {
			if _, repeatable := flag.Value.(pflag.SliceValue); !repeatable {
				given[flag.Value] = flag.Value.String()
			}
		})
		if err := runner.LoadFile(f.file, f.settings); err != nil {
			return err
		}
		for value, text := range given {
			if list, ok := value.(interface{ restore() }); ok {
				list.restore()
			} else if err := value.Set(text); err != nil {
				return err
			}
		}
	}
	for _, assignment := range f.sets {
		if err := runner.Set(assignment, f.settings); err != nil {
			return usageError{err}
		}
	}
	return nil
}
