package results

import (
	"cmp"
	"encoding/csv"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/compress/snappy"

	"rrbench/internal/sys/lists"
)

// column is one field of the flat formats. Its value is nil where it is unknown.
type column struct {
	name  string
	kind  parquet.Node
	value func(*record) any
}

// orNil keeps a nil pointer from becoming a value that is not nil.
func orNil[T any](value *T) any {
	if value == nil {
		return nil
	}
	return *value
}

func measured[T any](name string, kind parquet.Node, field func(*measures) *T) column {
	return column{name, kind, func(r *record) any { return orNil(field(cmp.Or(r.measures, new(measures)))) }}
}

func (runs Runs) columns() []column {
	text, integer, number, truth := parquet.String(), parquet.Int(64), parquet.Leaf(parquet.DoubleType), parquet.Leaf(parquet.BooleanType)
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
		{"repeat", integer, func(r *record) any { return r.Repeat }},
		{"status", text, func(r *record) any { return r.Status }},
		{"flags", text, func(r *record) any { return strings.Join(r.Flags, ";") }},
		{"cost_usd", number, func(r *record) any { return orNil(r.Cost) }},
		{"kind", text, func(r *record) any { return r.Kind }},
		{"tags", text, func(r *record) any { return strings.Join(r.Tags, ";") }},
		{"context", text, func(r *record) any { return r.Context }},
		{"house", text, func(r *record) any { return r.House }},
	}
	var scores, differing []string
	for _, r := range runs {
		scores = append(scores, scoreNames(r.Rows)...)
	}
	labels := runs[0].Track.Labels
	for _, name := range slices.Concat(lists.Distinct(scores), labels) {
		c := column{name, number, func(r *record) any { return r.Scores[name] }}
		if slices.Contains(labels, name) {
			c.kind = text
		}
		columns = append(columns, c)
	}
	columns = append(columns,
		column{"answer", text, func(r *record) any { return r.Answer }},
		column{"reply", text, func(r *record) any { return r.Reply }},
		column{"error", text, func(r *record) any { return r.Error }},
		column{"exempt", truth, func(r *record) any { return r.Exempt }},
		column{"suite", text, func(r *record) any { return r.Suite }},
		column{"unusual_settings", text, func(r *record) any { return r.Unusual }},
		measured("evidence_age_s", number, func(m *measures) *float64 { return m.Age }),
		measured("recording_s", number, func(m *measures) *float64 { return m.Length }),
		measured("budget", integer, func(m *measures) *int { return m.Budget }),
		measured("memory_tokens", integer, func(m *measures) *int { return m.MemoryTokens }),
		measured("cut", truth, func(m *measures) *bool { return m.Cut }),
		measured("cut_tokens", integer, func(m *measures) *int { return m.CutTokens }))
	if len(runs) > 1 {
		columns = append(columns, column{"run", text, func(r *record) any { return r.Run }})
	}
	for _, own := range runs.furtherSettings() {
		differing = slices.AppendSeq(differing, maps.Keys(own))
	}
	for _, name := range lists.Distinct(differing) {
		columns = append(columns, column{"settings." + name, text, func(r *record) any { return r.Settings[name] }})
	}
	return columns
}

func (runs Runs) csv(w io.Writer) error {
	columns := runs.columns()
	out, line := csv.NewWriter(w), make([]string, len(columns))
	for i, c := range columns {
		line[i] = c.name
	}
	_ = out.Write(line) // Error reports a failure of any write
	err := runs.records(func(rec *record) error {
		for i, c := range columns {
			line[i] = spreadsheetCell(c.value(rec))
		}
		return out.Write(line)
	})
	out.Flush()
	return cmp.Or(err, out.Error())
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
	case int:
		return strconv.Itoa(value)
	case bool:
		return strconv.FormatBool(value)
	}
	return ""
}

// groupRows bounds how many rows the Parquet writer holds at once.
const groupRows = 10_000

func (runs Runs) parquet(w io.Writer) error {
	columns, group := runs.columns(), parquet.Group{}
	for _, c := range columns {
		group[c.name] = parquet.Optional(c.kind)
	}
	slices.SortFunc(columns, func(a, b column) int { return strings.Compare(a.name, b.name) }) // as a Group has them
	out := parquet.NewWriter(w, parquet.NewSchema("rows", group), parquet.Compression(new(snappy.Codec)), parquet.MaxRowsPerRowGroup(groupRows))
	line := make(parquet.Row, len(columns))
	err := runs.records(func(rec *record) error {
		for i, c := range columns {
			if value := c.value(rec); value == nil {
				line[i] = parquet.NullValue().Level(0, 0, i)
			} else {
				line[i] = parquet.ValueOf(value).Level(0, 1, i)
			}
		}
		_, err := out.WriteRows([]parquet.Row{line})
		return err
	})
	return cmp.Or(err, out.Close())
}
