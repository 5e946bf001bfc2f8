// Package cli is the command line: one file a command.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"rrbench/internal/sys/version"
)

// Main runs the command in os.Args and returns the exit status: 0 done, 1 failed, 2 wrong usage.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second interrupt kills at once

	defer holdMemory()()
	cobra.EnableCommandSorting = false
	started := false
	root := newRoot()
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(missingFlag(cmd), cmd.ValidateFlagGroups())
		started = err == nil
		return err
	}
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	fmt.Fprintln(os.Stderr, "rrbench:", describeError(err))
	if !started || errors.As(err, new(usageError)) {
		fmt.Fprintf(os.Stderr, "See '%s --help'.\n", cmd.CommandPath())
		return 2
	}
	return 1
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:           "rrbench",
		Short:         "A benchmark and harness for a household robot's long-term memory",
		Example:       "  rrbench demo",
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, command := range commands {
			command.GroupID = title
		}
		root.AddCommand(commands...)
	}
	group("Start here:", newDemo(), newAsk())
	group("Make data:", newGenerate(), newImport(), newExport(), newFrames(), newVideo(), newSample())
	group("Evaluate:", newCheck(), newRun(), newExec(), newSubtask(), newScore(), newPrompts(), newLend(), newEnv())
	group("Read results:", newResults(), newCompare(), newAudit(), newReport(), newView())
	group("On a cluster:", newSubmit(), newSubmittedTask(), newMerge())
	addHelpCommands(root)
	explainMistakes(root)
	return root
}
