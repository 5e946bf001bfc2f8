package export

import (
	"io"
	"path/filepath"

	"github.com/parquet-go/parquet-go"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/textfile"
)

const queriesFile = "queries.parquet"

// Question is all that a reader may know of a query.
type Question struct {
	ID       string      `parquet:"id"`
	Family   string      `parquet:"family"`
	Context  string      `parquet:"context"`
	Frame    int         `parquet:"frame"`
	Query    string      `parquet:"query"`
	Commands []utterance `parquet:"commands,list"`
	Rooms    []string    `parquet:"rooms,list"`
}

// answered adds the truth, and what hints at it. Truths are JSON, since their shape differs by family.
type answered struct {
	Question
	Kind     string   `parquet:"kind"`
	Tags     []string `parquet:"tags,list"`
	Flags    []string `parquet:"flags,list"`
	Twin     string   `parquet:"twin,optional"`
	Truth    string   `parquet:"truth"`
	Evidence []int    `parquet:"evidence,list"`
}

func questionOf(q *task.Query) Question {
	commands := lists.Map(q.Commands, func(u journal.Utterance) utterance { return utterance{u.T, u.Text} })
	return Question{q.ID, q.Family, q.Context, q.Frame, q.Text, commands, q.Rooms}
}

func answeredOf(q *task.Query) answered {
	return answered{questionOf(q), q.Kind, q.Tags, q.Flags, q.Twin, string(q.Truth), evidenceFrames(q)}
}

func evidenceFrames(q *task.Query) []int {
	return lists.Distinct(lists.Map(q.Evidence, func(e task.Evidence) int { return e.Frame }))
}

func (e *exporter) writeQueries() error {
	return textfile.StreamAtomic(filepath.Join(e.dir, queriesFile), func(w io.Writer) error {
		if e.Truths {
			return parquet.Write(w, lists.Map(e.queries, answeredOf), parquet.Compression(&parquet.Snappy))
		}
		return parquet.Write(w, lists.Map(e.queries, questionOf), parquet.Compression(&parquet.Snappy))
	})
}
