package cli

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"rrbench/internal/core/journal"
	"rrbench/internal/run/runner"
	"rrbench/internal/sys/lists"
)

// offer completes a flag from fixed words, and the last word of a list from those not yet in it.
func offer(cmd *cobra.Command, flag string, words ...string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, func(_ *cobra.Command, _ []string, typed string) (offers []string, _ cobra.ShellCompDirective) {
		before := typed[:strings.LastIndex(typed, ",")+1]
		for _, word := range words {
			if !slices.Contains(strings.Split(before, ","), word) {
				offers = append(offers, before+word)
			}
		}
		return offers, cobra.ShellCompDirectiveNoFileComp
	}))
}

// require has a command refuse to start without these flags.
func require(cmd *cobra.Command, flags ...string) {
	for _, flag := range flags {
		cobra.CheckErr(cmd.MarkFlagRequired(flag))
	}
}

// addChoiceFlag adds a flag that takes one of some words, in any case. Its default is what word holds.
func addChoiceFlag(cmd *cobra.Command, word *string, flag, usage string, words ...string) {
	cmd.Flags().Var(&choiceFlag{word, words}, flag, usage)
	offer(cmd, flag, words...)
}

// addFormatFlag adds --format, with the first format as its default.
func addFormatFlag(cmd *cobra.Command, format *string, formats ...string) {
	*format = formats[0]
	addChoiceFlag(cmd, format, "format", "one of "+strings.Join(formats, ", "), formats...)
}

func addDataFlag(cmd *cobra.Command, dir *string) {
	cmd.Flags().StringVar(dir, "data", "", "the `DIR` of the run's dataset, if it has moved")
}

func addCameraFlag(cmd *cobra.Command, camera *string) {
	cmd.Flags().StringVar(camera, "camera", "", "the `NAME` of a context's camera (default exo1), or several side by side, as exo1+wrist")
	offer(cmd, "camera", journal.Exo1, journal.Exo2, journal.Wrist, journal.Exo1+"+"+journal.Wrist)
}

type choiceFlag struct {
	word  *string
	words []string
}

func (c *choiceFlag) Set(text string) error {
	*c.word = text
	return among(c.words, c.word)
}

func (c *choiceFlag) String() string { return *c.word }
func (*choiceFlag) Type() string     { return "NAME" }

// among puts a word in lower case, and refuses one that is not offered.
func among(words []string, word *string) error {
	*word = strings.ToLower(strings.TrimSpace(*word))
	if !slices.Contains(words, *word) {
		return fmt.Errorf("use one of %s", strings.Join(words, ", "))
	}
	return nil
}

// listFlag takes words between commas, and may be given many times.
type listFlag[T string | runner.Model] struct {
	target *runner.List[T]
	given  runner.List[T]
}

func listOf[T string | runner.Model](target *runner.List[T]) *listFlag[T] {
	return &listFlag[T]{target: target}
}

func (l *listFlag[T]) Set(words string) error {
	before := len(l.given)
	l.given.Add(words)
	if len(l.given) == before {
		return errors.New("the list is empty")
	}
	l.restore()
	return nil
}

func (l *listFlag[T]) restore()     { *l.target = l.given }
func (*listFlag[T]) String() string { return "" }
func (*listFlag[T]) Type() string   { return "LIST" }

// variedFlag lets a setting's flag take several values between commas.
type variedFlag struct {
	pflag.Value
	key, given string
	varied     *runner.Varied
}

func (v *variedFlag) Set(words string) error {
	values := lists.Map(strings.Split(words, ","), strings.TrimSpace)
	for _, value := range values {
		if err := v.Value.Set(value); err != nil {
			return err
		}
	}
	v.given = words
	v.varied.Set(v.key, values)
	return nil
}

func (v *variedFlag) String() string { return cmp.Or(v.given, v.Value.String()) }

func addPythonFlag(cmd *cobra.Command, python *string, module string) {
	usual := "python3"
	if runtime.GOOS == "windows" {
		usual = "python"
	}
	cmd.Flags().StringVar(python, "python", usual, "the `PATH` of a Python that has "+module)
}
