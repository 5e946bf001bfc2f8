package results

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"

	"rrbench/internal/data/suite"
	"rrbench/internal/data/task"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/lists"
)

// Flip is a row whose headline score, or whose place in the headline, a corrected query changed.
type Flip struct {
	ID         string  `json:"id"`
	Method     string  `json:"method"`
	Setup      string  `json:"setup"`
	Repeat     int     `json:"repeat"`
	Was        float64 `json:"was"`
	Now        float64 `json:"now"`
	WasFlagged bool    `json:"was_flagged"`
	NowFlagged bool    `json:"now_flagged"`
}

// String gives "0 to 1", or "1 to 1 (flagged)".
func (f Flip) String() string {
	state := func(score float64, flagged bool) string {
		if flagged {
			return fmt.Sprintf("%g (flagged)", score)
		}
		return fmt.Sprintf("%g", score)
	}
	return state(f.Was, f.WasFlagged) + " to " + state(f.Now, f.NowFlagged)
}

// regrade takes the truths and flags of a file. Queries that it does not name stay as they were.
func (r *Run) regrade(path string, families task.Families) error {
	corrected, err := r.corrections(path, families)
	if err != nil {
		return err
	}
	if len(corrected) == 0 {
		return fmt.Errorf("%s names no query of %s; give the queries.jsonl of its dataset", path, r.Dir)
	}
	if err := r.rehash(path); err != nil {
		return err
	}
	before := make([]Row, len(r.Rows))
	for i, row := range r.Rows {
		before[i], row.Query = *row, cmp.Or(corrected[row.ID.Query], row.Query)
	}
	for i, q := range r.Queries {
		r.Queries[i] = cmp.Or(corrected[q.ID], q)
	}
	if err := r.grade(); err != nil {
		return err
	}
	r.Flips = []Flip{}
	for i, row := range r.Rows {
		flip := Flip{row.ID.Query, row.ID.Method, row.ID.Setup, row.ID.Repeat,
			before[i].Scores[r.Track.Headline], row.Scores[r.Track.Headline], before[i].Flagged(), row.Flagged()}
		if row.Scores != nil && (flip.Was != flip.Now || flip.WasFlagged != flip.NowFlagged) {
			r.Flips = append(r.Flips, flip)
		}
	}
	r.Notes = append(r.Notes, fmt.Sprintf("Graded by the truths and flags of %s, which flip %s.", path, count(len(r.Flips), "row")))
	return nil
}

// rehash keeps a suite's name only if both the run's queries and the file are that suite's.
func (r *Run) rehash(path string) error {
	hash, err := suite.HashQueries(path)
	if r.Manifest.QueriesHash != "" && r.Manifest.QueriesHash != hash {
		r.Manifest.QueriesHash = suite.Modified
	}
	return err
}

// corrections reads a file's versions of the run's queries. It refuses another question under
// the id of one that was asked, since the stored replies do not answer it.
func (r *Run) corrections(path string, families task.Families) (map[string]*task.Query, error) {
	kept, asked, corrected := byID(r.Queries), map[string]bool{}, map[string]*task.Query{}
	for _, row := range r.Rows {
		asked[row.ID.Query] = true
	}
	queries, err := task.ReadQueries(path, families, r.Vocab)
	if err == nil && r.Track.Derive != nil {
		queries, err = r.Track.Derive(r.Vocab, queries)
	}
	if err != nil {
		return nil, err
	}
	for _, q := range lists.Where(queries, func(q *task.Query) bool { return kept[q.ID] != nil }) {
		q.Inherit(kept[q.ID])
		if asked[q.ID] && !store.SameQuestion(kept[q.ID], q) {
			return nil, fmt.Errorf("%s: the question of %s is not the one that %s asked; only truths and flags can be corrected without a new run", path, q.ID, r.Dir)
		}
		corrected[q.ID] = q
	}
	return corrected, nil
}

// noteEdits tells if the dataset, where it is still to be found, has been corrected since the run.
func (r *Run) noteEdits(families task.Families) {
	path := filepath.Join(r.Manifest.Dataset, task.QueriesFile)
	corrected, err := r.corrections(path, families)
	if err == nil && slices.ContainsFunc(r.Rows, func(row *Row) bool {
		q := corrected[row.ID.Query]
		return q != nil && (!sameTruth(q, row.Query) || !slices.Equal(q.Flags, row.Query.Flags))
	}) {
		r.Notes = append(r.Notes, fmt.Sprintf("Truths or flags have been edited since this run. To use them, add --queries %s", path))
	}
	if err == nil && slices.ContainsFunc(r.Rows, func(row *Row) bool { return corrected[row.ID.Query] == nil }) {
		r.Notes = append(r.Notes, fmt.Sprintf("Some of these queries are no longer in %s. To drop them, give the run's command again.", path))
	}
}

func sameTruth(a, b *task.Query) bool {
	var first, second any
	return bytes.Equal(a.Truth, b.Truth) ||
		json.Unmarshal(a.Truth, &first) == nil && json.Unmarshal(b.Truth, &second) == nil && reflect.DeepEqual(first, second)
}
