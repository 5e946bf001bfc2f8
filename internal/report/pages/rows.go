package pages

import (
	"cmp"
	"slices"
	"strings"

	"rrbench/internal/data/task"
	"rrbench/internal/run/results"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/table"
)

// rowList has its rows as data, which a script filters and lays out a hundred at a time:
// a browser takes seconds over a table of all of them.
type rowList struct {
	Filters []rowFilter
	Data    rowData
	// Pending says that the causes are still being worked out.
	Pending bool
}

type rowFilter struct {
	Name    string
	Choices []string
}

type rowData struct {
	Queries []rowQuery  `json:"queries"`
	Series  []rowSeries `json:"series"`
	// Each of Rows is a query's index, a series' index, and its status, cause, answer, repeat and pairing.
	Rows [][7]any `json:"rows"`
}

type rowSeries struct {
	seriesLabel
	Key string
	// Runs are the names that the filter "run" knows it by, and Anchors those of its repeats on a query's page.
	Runs, Anchors []string
}

func rowSeriesOf(s *series) rowSeries {
	shown := rowSeries{seriesLabel: s.label(), Key: s.key(), Runs: []string{s.arm, s.run.name, s.Setup.Name}}
	for _, row := range s.Rows {
		for len(shown.Anchors) <= row.ID.Repeat {
			shown.Anchors = append(shown.Anchors, s.anchor(len(shown.Anchors)))
		}
	}
	return shown
}

// pairing is which of its query's truths a row was graded by, and its score. It is nil for a row that is never paired.
func (e entry) pairing(truths []shownTruth) []float64 {
	score, scored := e.Scores[e.series.run.Track.Headline]
	if !scored || e.Flagged() {
		return nil
	}
	return []float64{float64(slices.IndexFunc(truths, func(t shownTruth) bool { return results.SameQuery(t.query, e.Query) })), score}
}

type rowQuery struct {
	ID     string `json:"id"`
	Href   string `json:"href"`
	Family string `json:"family"`
	Kind   string `json:"kind"`
	Text   string `json:"text"`
	Flags  string `json:"flags,omitempty"`
}

func (d *draft) rows() (any, error) {
	d.template, d.title = "rows", "Rows"
	filters := []rowFilter{{Name: "run"}, {Name: "family"}, {Name: "method"}, {Name: "kind"}, {Name: "status"}, {Name: "cause"}}
	data := rowData{Queries: []rowQuery{}, Series: lists.Map(d.series, rowSeriesOf), Rows: [][7]any{}}
	for i, q := range d.queries {
		data.Queries = append(data.Queries, rowQuery{q.ID, d.href(queryPath(q.ID)), q.Family, q.Kind, q.Text, strings.Join(q.Flags, ", ")})
		truths := d.truths(q)
		for _, e := range d.entries[q.ID] {
			const longest = 200
			status, cause := e.outcome(), string(e.verdict.Cause)
			data.Rows = append(data.Rows, [7]any{i, slices.Index(d.series, e.series), status, cause, table.Clip(e.answer(), longest), e.ID.Repeat, e.pairing(truths)})
			for k, value := range []string{e.series.arm, q.Family, e.ID.Method, q.Kind, status, cause} {
				if value != "" && !slices.Contains(filters[k].Choices, value) {
					filters[k].Choices = append(filters[k].Choices, value)
				}
			}
		}
	}
	return rowList{lists.Where(filters, func(f rowFilter) bool { return f.Choices != nil }), data, !d.examined}, nil
}

// outcome is a row's status, with "ok" told apart into right and wrong.
func (e entry) outcome() string {
	switch {
	case e.Error == store.NotRun:
		return "waiting"
	case e.Status != task.OK:
		return string(e.Status)
	case e.Scores[e.series.run.Track.Headline] == 1:
		return "right"
	}
	return "wrong"
}

// answer is the short of what came of a row.
func (e entry) answer() string {
	switch {
	case !e.Status.Scored():
		return e.Error
	case e.Answer != nil && e.Answer.Abstained():
		return "abstained"
	case e.Answer != nil:
		return e.Answer.String()
	case e.Labels["end"] != "":
		return "ended: " + e.Labels["end"]
	}
	return cmp.Or(e.Said, e.Reply)
}
