package cli

import (
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"rrbench/internal/core/vocab"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/task"
	"rrbench/internal/family"
	"rrbench/internal/run/results"
	"rrbench/internal/run/runner"
	"rrbench/internal/sys/table"
)

type scoreFlags struct {
	queries, answers, out string
	runner.Elsewhere
}

func newScore() *cobra.Command {
	var f scoreFlags
	cmd := &cobra.Command{
		Use:   "score --queries FILE --answers FILE",
		Short: "Grade answers made anywhere",
		Long: `Grade a model's raw replies. Each line of the answers file is {"id", "reply"}, and an id may
come many times. One line of {"id", "status", "scores"} is written for each, in order.
A dataset.json beside the queries file adds its vocabulary. With --out, the replies become a run
of that dataset instead, for results, compare and report.`,
		Example: `  rrbench score --queries data/queries.jsonl --answers answers.jsonl > scores.jsonl
  rrbench score --queries data/queries.jsonl --answers answers.jsonl --method mine --out runs/mine`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if dir := filepath.Dir(f.queries); dataset.Is(dir) {
				f.Data, err = dataset.Open(dir)
				if err != nil {
					return err
				}
			}
			if f.out != "" {
				return f.store(cmd)
			}
			return f.print(cmd)
		},
	}
	cmd.Flags().StringVar(&f.queries, "queries", "", "the `FILE` of queries, as in a dataset's queries.jsonl")
	cmd.Flags().StringVar(&f.answers, "answers", "", "the `FILE` of replies, one JSON object a line")
	cmd.Flags().StringVar(&f.out, "out", "", "a new `RUN` folder to store the replies in")
	cmd.Flags().StringVar(&f.Model, "model", "unnamed", "the `NAME` of the model in that run")
	cmd.Flags().StringVar(&f.Method, "method", "elsewhere", "the `NAME` of the method in that run")
	require(cmd, "queries", "answers")
	return cmd
}

func (f *scoreFlags) print(cmd *cobra.Command) error {
	words := vocab.Standard()
	if f.Data != nil {
		words = f.Data.Vocab
	}
	queries, err := task.ReadQueries(f.queries, family.Known, words, f.brief)
	if err != nil {
		return err
	}
	graded, err := task.GradeFile(f.answers, family.Known, words, queries)
	if err != nil {
		return err
	}
	_, err = cmd.OutOrStdout().Write(graded)
	return err
}

// brief gives a query the command list of its recording, as a run would, so that an answer may name a command by number.
func (f *scoreFlags) brief(q *task.Query) error {
	if f.Data != nil && q.Briefed && len(q.Commands) == 0 {
		_ = f.Data.CheckQuery(q) // grading needs no recording
	}
	return nil
}

func (f *scoreFlags) store(cmd *cobra.Command) error {
	if f.Data == nil {
		return usagef("--out needs the queries file in its dataset's folder, which tells each query's house")
	}
	if f.Model == "" || f.Method == "" {
		return usagef("--model and --method cannot be empty")
	}
	queries, err := task.ReadQueries(f.queries, family.Known, f.Data.Vocab, f.Data.CheckQuery)
	if err != nil {
		return err
	}
	f.Queries, _ = runner.Recall{Families: family.All}.Queries(f.Data, queries)
	err = task.EachReply(f.answers, f.Queries, func(r task.Reply) error {
		f.Replies = append(f.Replies, r)
		return nil
	})
	if err != nil {
		return err
	}
	if f.Replies == nil {
		return fmt.Errorf("%s holds no replies", f.answers)
	}
	if err := f.Store(f.out, program()); err != nil {
		return err
	}
	graded, err := results.Load(f.out, grading())
	if err != nil {
		return err
	}
	return table.Write(cmd.OutOrStdout(), "table", graded.Tables()...)
}
