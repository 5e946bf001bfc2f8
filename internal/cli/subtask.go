package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"rrbench/internal/run/runner"
	"rrbench/internal/track/subtask"
)

func newSubtask() *cobra.Command {
	settings := struct {
		runner.Config `yaml:",inline"`
		Contracts     runner.List[string] `yaml:"contract"`
		Subtask       subtask.Settings    `yaml:"subtask"`
	}{Config: runner.Defaults(), Subtask: subtask.Defaults()}
	cmd := &cobra.Command{
		Use:   "subtask --data DIR --model SPEC --out RUN",
		Short: "Predict subtasks step by step, with a keyframe memory",
		Long: `Step through each recording. At every step the model gets a task, the frames that it kept and the
recent ones, and names the current subtask and the frames to keep. The last step asks where an
earlier object was left, and is graded on verb, object and fixture.

  faithful    keyframes only; each step's task is its segment's
  fifo        keyframes only; the task is the recall query throughout
  transcript  the whole conversation; each step's task is its segment's`,
		Example: "  rrbench subtask --data data --model sim/ideal --contract faithful,fifo --out runs/steps",
		Args:    cobra.NoArgs,
	}
	flags := addRunFlags(cmd, &settings.Config, &settings, "method", "writer-model", "writer-base-url", "reuse", "speech", "view")
	cmd.Flags().Var(listOf(&settings.Contracts), "contract", "what is carried between steps: "+strings.Join(subtask.Contracts, ", ")+" (default faithful)")
	offer(cmd, "contract", subtask.Contracts...)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := flags.resolve(cmd); err != nil {
			return err
		}
		track, err := subtask.New(settings.Contracts, settings.Subtask)
		if err != nil {
			return usageError{err}
		}
		return flags.evaluate(cmd, track)
	}
	return cmd
}
