package results

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"encoding/json"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress/snappy"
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
	Answer  string         `json:"answer"`
	Reply   string         `json:"reply"`
	Error   string         `json:"error"`
}

func (r *Run) record(row *Row) record {
	s, q := r.series(row.ID.Setup, row.ID.Method), row.Query
	rec := record{ID: q.ID, Family: q.Family, Marks: s.Marks(), Writer: s.Setup.Writer, Input: s.Setup.Input, Repeat: row.ID.Repeat,
		Status: string(row.Status), Flags: append([]string{}, q.Flags...), Cost: row.Usage().Dollars(), Kind: q.Kind, Tags: append([]string{}, q.Tags...),
		Context: q.Context, House: row.House, Reply: cmp.Or(row.Said, row.Reply), Error: row.Error}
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
func (r *Run) Export(w io.Writer, format string) error {
	buffered := bufio.NewWriter(w)
	write := map[string]func(io.Writer) error{"jsonl": r.jsonLines, "csv": r.csv, "parquet": r.parquet}[format]
	if err := write(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

func (r *Run) jsonLines(w io.Writer) error {
	lines := json.NewEncoder(w)
	lines.SetEscapeHTML(false)
	for _, row := range r.Rows {
		if err := lines.Encode(r.record(row)); err != nil {
			return err
		}
	}
	return nil
}

// column is one field of the flat formats. Its value is nil where it is unknown.
type column struct {
	name  string
	kind  parquet.Node
	value func(*record) any
}

func (r *Run) columns() []column {
	text, number, truth := parquet.String(), parquet.Leaf(parquet.DoubleType), parquet.Leaf(parquet.BooleanType)
	columns := []column{
		{"id", text, func(r *record) any { return r.ID }},
		{"family", text, func(r *record) any { return r.Family }},
		{"method", text, func(r *record) any { return r.Method }},
		{"privileged", truth, func(r *record) any { return r.Privileged }},
		{"model", text, func(r *record) any { return r.Model }},
		{"simulated", truth, func(r *record) any { return r.Simulated }},
		{"setup", text, func(r *record) any { return r.Setup }},
		{"writer_model", text, func(r *record) any { return r.Writer }},
		{"input", text, func(r *record) any { return r.Input }},
		{"repeat", parquet.Int(64), func(r *record) any { return int64(r.Repeat) }},
		{"status", text, func(r *record) any { return r.Status }},
		{"flags", text, func(r *record) any { return strings.Join(r.Flags, ";") }},
		{"cost_usd", number, func(r *record) any {
			if r.Cost == nil {
				return nil
			}
			return *r.Cost
		}},
		{"kind", text, func(r *record) any { return r.Kind }},
		{"tags", text, func(r *record) any { return strings.Join(r.Tags, ";") }},
		{"context", text, func(r *record) any { return r.Context }},
		{"house", text, func(r *record) any { return r.House }},
	}
	for _, name := range slices.Concat(scoreNames(r.Rows), r.Track.Labels) {
		c := column{name, number, func(r *record) any { return r.Scores[name] }}
		if slices.Contains(r.Track.Labels, name) {
			c.kind = text
		}
		columns = append(columns, c)
	}
	return append(columns,
		column{"answer", text, func(r *record) any { return r.Answer }},
		column{"reply", text, func(r *record) any { return r.Reply }},
		column{"error", text, func(r *record) any { return r.Error }})
}

func (r *Run) csv(w io.Writer) error {
	columns := r.columns()
	out, line := csv.NewWriter(w), make([]string, len(columns))
	for i, c := range columns {
		line[i] = c.name
	}
	_ = out.Write(line) // Error reports a failure of any write
	for _, row := range r.Rows {
		rec := r.record(row)
		for i, c := range columns {
			line[i] = spreadsheetCell(c.value(&rec))
		}
		_ = out.Write(line)
	}
	out.Flush()
	return out.Error()
}

// spreadsheetCell puts an apostrophe before a text that a spreadsheet would take for a formula.
func spreadsheetCell(value any) string {
	switch value := value.(type) {
	case string:
		if start := strings.TrimLeft(value, " \n"); start != "" && strings.ContainsAny(start[:1], "=+-@\t\r") {
			return "'" + value
		}
		return value
	case float64:
		return strconv.FormatFloat(value, 'f', -1, 64)
	case int64:
		return strconv.FormatInt(value, 10)
	case bool:
		return strconv.FormatBool(value)
	}
	return ""
}

func (r *Run) parquet(w io.Writer) error {
	columns, group := r.columns(), parquet.Group{}
	for _, c := range columns {
		group[c.name] = parquet.Optional(c.kind)
	}
	slices.SortFunc(columns, func(a, b column) int { return strings.Compare(a.name, b.name) }) // as a Group has them
	out := parquet.NewWriter(w, parquet.NewSchema("rows", group), parquet.Compression(new(snappy.Codec)))
	line := make(parquet.Row, len(columns))
	for _, row := range r.Rows {
		rec := r.record(row)
		for i, c := range columns {
			if value := c.value(&rec); value == nil {
				line[i] = parquet.NullValue().Level(0, 0, i)
			} else {
				line[i] = parquet.ValueOf(value).Level(0, 1, i)
			}
		}
		if _, err := out.WriteRows([]parquet.Row{line}); err != nil {
			return err
		}
	}
	return out.Close()
}
