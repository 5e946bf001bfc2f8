package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"rrbench/internal/run/runner"
)

// usageError is a mistake in the command line, as opposed to a failure of the work.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func asUsage(err error) error {
	if errors.As(err, new(runner.Mistake)) {
		return usageError{err}
	}
	return err
}

// explainMistakes replaces the parser's complaints with ones that say what to type.
func explainMistakes(root *cobra.Command) {
	root.SetFlagErrorFunc(explainFlag)
	var walk func(*cobra.Command)
	walk = func(cmd *cobra.Command) {
		if check := cmd.Args; check != nil {
			cmd.Args = func(cmd *cobra.Command, args []string) error {
				if check(cmd, args) == nil {
					return nil
				}
				return explainArguments(cmd, args, check)
			}
		}
		for _, sub := range cmd.Commands() {
			walk(sub)
		}
	}
	walk(root)
}

func explainArguments(cmd *cobra.Command, args []string, check cobra.PositionalArgs) error {
	for n := len(args) - 1; n >= 0; n-- {
		if check(cmd, args[:n]) != nil {
			continue
		}
		if cmd.HasSubCommands() {
			return withUsage(cmd, "unknown command %q", args[n])
		}
		return withUsage(cmd, "unexpected argument %q; quote words that belong together, and put commas in a list", args[n])
	}
	return withUsage(cmd, "an argument is missing")
}

func withUsage(cmd *cobra.Command, format string, args ...any) error {
	return usagef("%s\nUsage: %s", fmt.Sprintf(format, args...), cmd.UseLine())
}

func explainFlag(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		// The parser's own measure of nearness, which it offers only for commands.
		names := &cobra.Command{SuggestionsMinimumDistance: 2}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names.AddCommand(&cobra.Command{Use: flag.Name, RunE: cmd.RunE}) })
		typed := cmp.Or(unknown.GetSpecifiedShortnames(), unknown.GetSpecifiedName()) // -out is read as -o -u -t
		typed, _, _ = strings.Cut(typed, "=")
		if near := names.SuggestionsFor(typed); len(near) > 0 {
			return fmt.Errorf("%w; did you mean --%s?", err, strings.Join(near, " or --"))
		}
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		cause := invalid.Unwrap()
		if number, ok := errors.AsType[*strconv.NumError](cause); ok && strings.Contains(invalid.GetFlag().Value.Type(), "int") {
			cause = errors.New("expected a whole number")
			if errors.Is(number, strconv.ErrRange) || strings.HasPrefix(number.Num, "-") && number.Func == "ParseUint" {
				cause = strconv.ErrRange
			}
		}
		return fmt.Errorf("--%s %q: %w", invalid.GetFlag().Name, invalid.GetValue(), cause)
	}
	return err
}

// missingFlag names the first required flag that was not given.
func missingFlag(cmd *cobra.Command) (err error) {
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if _, required := flag.Annotations[cobra.BashCompOneRequiredFlag]; required && !flag.Changed && err == nil {
			_, meaning := pflag.UnquoteUsage(flag)
			err = withUsage(cmd, "--%s is required: %s", flag.Name, meaning)
		}
	})
	return err
}

// describeError leaves out the name of the system call that met a bad path.
func describeError(err error) string {
	if bad, ok := errors.AsType[*fs.PathError](err); ok && (bad.Op == "stat" || bad.Op == "lstat" || bad.Op == "open") {
		return strings.Replace(err.Error(), bad.Op+" "+bad.Path, bad.Path, 1)
	}
	return err.Error()
}
