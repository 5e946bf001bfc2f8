package task

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"rrbench/internal/core/reply"
	"rrbench/internal/core/vocab"
	"rrbench/internal/sys/textfile"
)

// Reply is a model's raw text for a query.
type Reply struct {
	Query *Query
	Text  string
}

// EachReply goes through the {"id", "reply"} lines of a file.
func EachReply(path string, queries []*Query, use func(Reply) error) error {
	byID := make(map[string]*Query, len(queries))
	for _, q := range queries {
		byID[q.ID] = q
	}
	return textfile.Lines(path, func(_ int, line []byte) error {
		var answer struct {
			ID    string      `json:"id"`
			Reply *reply.Text `json:"reply"`
		}
		if err := textfile.Unmarshal(line, &answer); err != nil {
			return err
		}
		if byID[answer.ID] == nil {
			return fmt.Errorf("no query has the id %q", answer.ID)
		}
		if answer.Reply == nil {
			return errors.New(`the line has no "reply"`)
		}
		return use(Reply{byID[answer.ID], string(*answer.Reply)})
	})
}

// GradeFile gives an {"id", "status", "scores"} line for each reply of a file. A bad line gives
// no output at all, so that half a result is never taken for a whole.
func GradeFile(path string, families Families, v *vocab.Vocabulary, queries []*Query) ([]byte, error) {
	var out bytes.Buffer
	lines := json.NewEncoder(&out)
	err := EachReply(path, queries, func(r Reply) error {
		family, err := families.Get(r.Query.Family)
		if err != nil {
			return err
		}
		status, scores, err := Grade(family, v, r.Query, r.Text, Rules{})
		if err != nil {
			return err
		}
		return lines.Encode(struct {
			ID     string `json:"id"`
			Status Status `json:"status"`
			Scores Scores `json:"scores"`
		}{r.Query.ID, status, scores})
	})
	if err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}
