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

// GradeFile grades each {"id", "reply"} line of a file, and gives an {"id", "status", "scores"}
// line for each. A bad line gives no output at all, so that half a result is never taken for a whole.
func GradeFile(path string, families Families, v *vocab.Vocabulary, queries []*Query) ([]byte, error) {
	byID := make(map[string]*Query, len(queries))
	for _, q := range queries {
		byID[q.ID] = q
	}
	var out bytes.Buffer
	lines := json.NewEncoder(&out)
	err := textfile.Lines(path, func(_ int, line []byte) error {
		var answer struct {
			ID    string      `json:"id"`
			Reply *reply.Text `json:"reply"`
		}
		if err := textfile.Unmarshal(line, &answer); err != nil {
			return err
		}
		q := byID[answer.ID]
		if q == nil {
			return fmt.Errorf("no query has the id %q", answer.ID)
		}
		if answer.Reply == nil {
			return errors.New(`the line has no "reply"`)
		}
		family, err := families.Get(q.Family)
		if err != nil {
			return err
		}
		status, scores, err := Grade(family, v, q, string(*answer.Reply), Rules{})
		if err != nil {
			return err
		}
		return lines.Encode(struct {
			ID     string `json:"id"`
			Status Status `json:"status"`
			Scores Scores `json:"scores"`
		}{q.ID, status, scores})
	})
	if err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}
