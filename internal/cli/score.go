package cli

import (
	"path/filepath"

	"github.com/spf13/cobra"

	"rrbench/internal/core/vocab"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/task"
	"rrbench/internal/family"
)

func newScore() *cobra.Command {
	var queriesPath, answersPath string
	cmd := &cobra.Command{
		Use:   "score --queries FILE --answers FILE",
		Short: "Grade answers made anywhere",
		Long: `Grade a model's raw replies. Each line of the answers file is {"id", "reply"}, and an id may
come many times. One line of {"id", "status", "scores"} is written for each, in order.
A dataset.json beside the queries file adds its vocabulary.`,
		Example: "  rrbench score --queries data/queries.jsonl --answers answers.jsonl > scores.jsonl",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			words := vocab.Standard()
			if dir := filepath.Dir(queriesPath); dataset.Is(dir) {
				data, err := dataset.Open(dir)
				if err != nil {
					return err
				}
				words = data.Vocab
			}
			queries, err := task.ReadQueries(queriesPath, family.Known, words)
			if err != nil {
				return err
			}
			graded, err := task.GradeFile(answersPath, family.Known, words, queries)
			if err != nil {
				return err
			}
			_, err = cmd.OutOrStdout().Write(graded)
			return err
		},
	}
	cmd.Flags().StringVar(&queriesPath, "queries", "", "the `FILE` of queries, as in a dataset's queries.jsonl")
	cmd.Flags().StringVar(&answersPath, "answers", "", "the `FILE` of replies, one JSON object a line")
	require(cmd, "queries", "answers")
	return cmd
}
