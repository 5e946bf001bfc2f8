package results

import (
	"bufio"
	"cmp"
	"encoding/json"
	"io"
	"strconv"
)

// RowFormats are the names that Export takes.
var RowFormats = []string{"jsonl", "csv", "parquet"}

// record is a row as exported.
type record struct {
	ID     string `json:"id"`
	Family string `json:"family"`
	Marks
	Writer  string         `json:"writer_model"`
	Input   string         `json:"input"`
	Repeat  int            `json:"repeat"`
	Status  string         `json:"status"`
	Flags   []string       `json:"flags"`
	Scores  map[string]any `json:"scores"`
	Cost    *float64       `json:"cost_usd"`
	Kind    string         `json:"kind"`
	Tags    []string       `json:"tags"`
	Context string         `json:"context"`
	House   string         `json:"house"`
	*measures
	Benchmark
	// Run and Settings tell the rows of several runs or setups apart.
	Run      string   `json:"run,omitempty"`
	Settings settings `json:"settings,omitempty"`
	Answer   string   `json:"answer"`
	Reply    string   `json:"reply"`
	Error    string   `json:"error"`
}

// measures are what a row can be set against. Each is nil where it is unknown, and a run of format 1 has none.
type measures struct {
	Age          *float64 `json:"evidence_age_s"`
	Length       *float64 `json:"recording_s"`
	Budget       *int     `json:"budget"`
	MemoryTokens *int     `json:"memory_tokens"`
	Cut          *bool    `json:"cut"`
	CutTokens    *int     `json:"cut_tokens"`
}

func (r *Run) measures(s *Series, row *Row) *measures {
	m := &measures{Age: known(row.Query.EvidenceAge), Length: known(r.Manifest.Lengths[row.Query.Context]), MemoryTokens: row.MemoryTokens}
	if budget, _ := strconv.Atoi(cmp.Or(s.Setup.Pins["budget"], r.Manifest.Pins["budget"])); budget > 0 {
		m.Budget = &budget
	}
	if row.MemoryTokens != nil {
		m.Cut, m.CutTokens = new(row.CutTokens > 0), &row.CutTokens
	}
	if *m == (measures{}) {
		return nil
	}
	return m
}

// records visits every row of every run.
func (runs Runs) records(visit func(*record) error) error {
	differences := runs.furtherSettings()
	for _, r := range runs {
		for _, row := range r.Rows {
			s := r.series(row.ID.Setup, row.ID.Method)
			rec := r.record(s, row)
			rec.Settings = differences[s]
			if len(runs) > 1 {
				rec.Run = r.Dir
			}
			if err := visit(&rec); err != nil {
				return err
			}
		}
	}
	return nil
}

// furtherSettings are the differences that have no field of their own.
func (runs Runs) furtherSettings() map[*Series]settings {
	differences := runs.differences()
	for _, own := range differences {
		for _, field := range []string{"model", "writer_model", "input", "budget"} {
			delete(own, field)
		}
	}
	return differences
}

func (r *Run) record(s *Series, row *Row) record {
	q := row.Query
	rec := record{ID: q.ID, Family: q.Family, Marks: s.Marks(), Writer: s.Setup.Writer, Input: s.Setup.Input, Repeat: row.ID.Repeat,
		Status: string(row.Status), Flags: append([]string{}, q.Flags...), Cost: row.Usage().Dollars(), Kind: q.Kind, Tags: append([]string{}, q.Tags...),
		Context: q.Context, House: row.House, measures: r.measures(s, row), Benchmark: r.benchmarks[s.Setup.Name], Reply: cmp.Or(row.Said, row.Reply), Error: row.Error}
	if row.Answer != nil {
		rec.Answer = row.Answer.String()
	}
	if row.Scores == nil {
		return rec
	}
	rec.Scores = map[string]any{}
	for name, value := range row.Scores {
		rec.Scores[name] = value
	}
	for name, value := range row.Labels {
		if rec.Scores[name] = value; value == "" {
			rec.Scores[name] = nil
		}
	}
	return rec
}

// Export writes every row.
func (r *Run) Export(w io.Writer, format string) error { return Runs{r}.Export(w, format) }

// Export writes every row of each run in turn.
func (runs Runs) Export(w io.Writer, format string) error {
	buffered := bufio.NewWriter(w)
	write := map[string]func(io.Writer) error{"jsonl": runs.jsonLines, "csv": runs.csv, "parquet": runs.parquet}[format]
	if err := write(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

func (runs Runs) jsonLines(w io.Writer) error {
	lines := json.NewEncoder(w)
	lines.SetEscapeHTML(false)
	return runs.records(func(rec *record) error { return lines.Encode(rec) })
}
