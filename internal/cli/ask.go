package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"rrbench/internal/data/importer"
	"rrbench/internal/data/video"
	"rrbench/internal/run/runner"
	"rrbench/internal/sys/table"
	"rrbench/internal/track/ask"
)

func newAsk() *cobra.Command {
	config := runner.Defaults()
	config.Window = 0
	var root, utterances, format string
	cmd := &cobra.Command{
		Use:   `ask VIDEO "QUESTION" --model SPEC`,
		Short: "Ask a question about your own video",
		Long: `Have a model watch a video, keep a memory of it, and answer a free question. The answer comes with
the frames that it rests on. The memory is kept, so the next question about the same video, with
the same model and settings, costs one call. It needs ffmpeg.`,
		Example: `  rrbench ask kitchen.mp4 "Where did the mug end up?" --model openai/gpt-5.4-mini
  rrbench ask kitchen.mp4 "What is left to do?" --model openai/gpt-5.4-mini --method summary --utterances said.srt`,
		Args: cobra.ExactArgs(2),
	}
	flags := addRunFlags(cmd, &config, &config, "data", "out", "family", "context", "query", "limit", "reuse", "repeats", "shard", "config")
	cmd.Flags().Lookup("model").Usage = "the model's `SPEC`, as PROVIDER/NAME"
	cmd.Flags().Lookup("method").Usage = "the memory `METHOD` (default " + askMethod + ")"
	cmd.Flags().StringVar(&utterances, "utterances", "", "what was said: an SRT, VTT or CSV `FILE` (default: subtitles named like the video)")
	cmd.Flags().StringVar(&root, "out", "", "the `DIR` for memories and frames (default: under RRBENCH_CACHE)")
	cmd.Flags().Lookup("dry-run").Usage = "make no call: print what it would use"
	addFormatFlag(cmd, &format, "text", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		question := ask.Question(strings.TrimSpace(args[1]))
		if err := flags.resolve(cmd); err != nil {
			return err
		}
		if config.Methods == nil {
			config.Methods = []string{askMethod}
		}
		switch info, err := os.Stat(args[0]); {
		case question == "" || (err == nil && info.IsDir()):
			return usagef("give a video file and a question")
		case len(config.Models) != 1 || len(config.Methods) != 1 || len(config.Inputs) > 1 || len(config.Varied) > 0 || config.Repeats != 1:
			return usagef("give one --model, as PROVIDER/NAME, and at most one --method, --input and value of each setting")
		}
		if err := prepareAsk(cmd, root, args[0], utterances, &config); err != nil {
			return err
		}
		if flags.dryRun {
			return dryRun(cmd, config, question)
		}
		if err := execute(cmd, config, question); err != nil {
			return err
		}
		answer, err := question.Answer(cmd.Context(), config)
		if err != nil {
			return err
		}
		return printAnswer(cmd, answer, format)
	}
	return cmd
}

// askMethod keeps captions in any words and pictures to check them by, which suits any video.
const askMethod = "tagged"

func prepareAsk(cmd *cobra.Command, root, path, utterances string, config *runner.Config) error {
	cache, err := video.CacheDir()
	if root == "" && err != nil {
		return fmt.Errorf("%w: give --out", err)
	}
	episodes, err := importer.Videos(path, utterances, "", importNotes(cmd))
	if err != nil {
		return err
	}
	return ask.Prepare(cmd.Context(), cmp.Or(root, filepath.Join(cache, "ask")), episodes[0], config)
}

func printAnswer(cmd *cobra.Command, answer ask.Answer, format string) error {
	if format == "json" {
		return printJSON(cmd, answer, oneLine)
	}
	if answer.Unparsed {
		printNotes(cmd, "the reply did not have the shape asked for, and is shown as it came")
	} else if len(answer.Frames) == 0 {
		printNotes(cmd, "the answer cites no frame")
	}
	text := table.Plain(answer.Text) + "\n"
	for _, frame := range answer.Frames {
		text += fmt.Sprintf("%8.1f s  %s\n", frame.T, frame.Path)
	}
	_, err := fmt.Fprint(cmd.OutOrStdout(), text)
	return err
}
