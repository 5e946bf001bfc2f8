package task

import (
	"errors"
	"fmt"
	"slices"

	"rrbench/internal/core/vocab"
	"rrbench/internal/sys/textfile"
)

// QueriesFile is the name of a dataset's queries.
const QueriesFile = "queries.jsonl"

// ReadQueries reads a queries.jsonl file in which every truth can be graded and no id repeats.
// Each further check sees every query, and its error gets that query's line.
func ReadQueries(path string, families Families, v *vocab.Vocabulary, checks ...func(*Query) error) ([]*Query, error) {
	var queries []*Query
	lines := map[string]int{}
	err := EachQuery(path, families, v, func(n int, q *Query, truth Truth) error {
		if first, repeated := lines[q.ID]; repeated {
			return fmt.Errorf("the id %q is already used on line %d", q.ID, first)
		}
		lines[q.ID] = n
		if err := CheckWords(v, truth.Answer()); err != nil && !slices.Contains(q.Flags, "vocabulary") {
			return fmt.Errorf(`truth: %w; or add the word under "vocabulary" in dataset.json, as import's --vocabulary does`, err)
		}
		for _, check := range checks {
			if err := check(q); err != nil {
				return err
			}
		}
		queries = append(queries, q)
		return nil
	})
	return queries, err
}

// EachQuery goes through a queries.jsonl file, checking only the shape of each line.
func EachQuery(path string, families Families, v *vocab.Vocabulary, use func(line int, q *Query, truth Truth) error) error {
	return textfile.Lines(path, func(n int, line []byte) error {
		q, err := decodeQuery(line)
		if err != nil {
			return err
		}
		if q.ID == "" {
			return errors.New(`the query has no "id"; a line needs id, family, context, query and truth, as docs/tasks.md shows`)
		}
		family, err := families.Get(q.Family)
		if err != nil {
			return err
		}
		q.Family = family.Name()
		if q.Flags == nil {
			q.Flags = []string{}
		}
		if len(q.Truth) == 0 || string(q.Truth) == "null" {
			return errors.New(`the query has no "truth"`)
		}
		truth, err := family.ReadTruth(v, q)
		if err != nil {
			return fmt.Errorf("truth: %w", err)
		}
		if solver, ok := family.(Solver); ok && q.HasMeaning() {
			if _, err := solver.ReadMeaning(v, q); err != nil {
				return fmt.Errorf("meaning: %w", err)
			}
		}
		_, q.Briefed = family.(Briefer)
		q.tagHidden(truth)
		return use(n, q, truth)
	})
}

// decodeQuery also takes a frame such as 120.0, which is how pandas writes a column with gaps.
func decodeQuery(line []byte) (*Query, error) {
	var loose struct {
		Query
		Frame *float64 `json:"frame"`
	}
	err := textfile.Unmarshal(line, &loose)
	loose.Query.Frame = NoFrame
	if frame := loose.Frame; frame != nil && err == nil {
		loose.Query.Frame = int(int32(*frame))
		if float64(loose.Query.Frame) != *frame {
			err = fmt.Errorf(`"frame": expected a whole number, found %v`, *frame)
		}
	}
	return &loose.Query, err
}

// NoFrame is the frame of a query whose line gives none. A dataset reads it as its recording's last.
const NoFrame = -1 << 31
