package explain

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"rrbench/internal/run/results"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/table"
)

// Label is the method's name in a table.
func (m *Method) Label() string {
	return results.Label(store.Method{Name: m.Name, Privileged: m.Privileged, Exempt: m.Exempt})
}

// Under lists the methods of one setup.
func (r *Report) Under(setup store.Setup) []*Method {
	return lists.Where(r.Methods, func(m *Method) bool { return m.Setup == setup.Name })
}

// CausesOf lists the causes that occur among some methods. Those of another track come last.
func CausesOf(methods []*Method) []Cause {
	occur := map[Cause]bool{}
	for _, m := range methods {
		for cause := range m.Causes {
			occur[cause] = true
		}
	}
	known := lists.Where(Causes, func(c Cause) bool { return occur[c] })
	return append(known, lists.Where(slices.Sorted(maps.Keys(occur)), func(c Cause) bool { return !slices.Contains(known, c) })...)
}

// Tables lays out, for one setup, the causes, the memories' quality and their confusions.
func (r *Report) Tables(setup store.Setup) []table.Table {
	methods := r.Under(setup)
	across := func(title string, methods []*Method) table.Table {
		t := table.Table{Title: title + ": " + results.Title(setup), Header: []string{""}, Labels: 1}
		for _, m := range methods {
			t.Header = append(t.Header, m.Label())
		}
		return t
	}
	add := func(t *table.Table, methods []*Method, label string, cell func(*Method) string) {
		row := []string{label}
		for _, m := range methods {
			row = append(row, cell(m))
		}
		t.Add(row...)
	}
	causes := across("Causes of wrong rows", methods)
	for _, cause := range CausesOf(methods) {
		add(&causes, methods, string(cause), func(m *Method) string { return strconv.Itoa(m.Causes[cause]) })
	}
	add(&causes, methods, "all wrong", func(m *Method) string { return strconv.Itoa(m.Wrong) })
	add(&causes, methods, "of scored", func(m *Method) string { return strconv.Itoa(m.Scored) })
	if slices.ContainsFunc(methods, func(m *Method) bool { return m.Measures[NotMemory].Of > 0 }) {
		add(&causes, methods, "not of memory", func(m *Method) string { return m.Measures[NotMemory].String() })
		causes.Notes = []string{"Not of memory: the share of wrong rows that are renamed, wrong-room or unparsed."}
	}
	causes.Notes = append(causes.Notes, "docs/reports.md defines each cause.")

	keepers := lists.Where(methods, func(m *Method) bool {
		return slices.ContainsFunc(headings, func(h heading) bool { return m.Measures[h.measure].Of > 0 })
	})
	quality := across("What the memories held", keepers)
	for _, h := range headings {
		if slices.ContainsFunc(keepers, func(m *Method) bool { return m.Measures[h.measure].Of > 0 }) {
			add(&quality, keepers, h.title, func(m *Method) string { return m.Measures[h.measure].String() })
		}
	}
	confusions := table.Table{Title: "Commonest confusions", Header: []string{"method", "taken for something else"}, Labels: 2}
	for _, m := range lists.Where(methods, func(m *Method) bool { return len(m.Confusions) > 0 }) {
		var texts []string
		for _, c := range m.Confusions[:min(3, len(m.Confusions))] {
			texts = append(texts, c.String())
		}
		confusions.Add(m.Label(), strings.Join(texts, ", "))
	}
	return lists.Where([]table.Table{results.Mark(causes), results.Mark(quality), results.Mark(confusions)}, func(t table.Table) bool { return len(t.Rows) > 0 })
}

// Notes tell of the confirmed suspects, the declared differences and what was skipped.
func (r *Report) Notes() []string {
	var notes []string
	if n := len(lists.Where(r.Suspects, func(s Suspect) bool { return s.Confirmed })); n > 0 {
		notes = append(notes, fmt.Sprintf("Wrong answers that methods share, where the recording confirms the truth: %d.", n))
	}
	if len(r.Declared) > 0 {
		notes = append(notes, "Differences by design: "+strings.Join(r.Declared, "; ")+".")
	}
	return append(notes, r.Skipped...)
}

// WriteText writes the tables of each setup, and then the checks.
func (r *Report) WriteText(w io.Writer, setups []store.Setup) error {
	var tables []table.Table
	for _, setup := range setups {
		tables = append(tables, r.Tables(setup)...)
	}
	notes := append(r.Notes(), "--format json gives every wrong row with its cause; `rrbench view` shows the evidence.")
	if err := table.Write(w, "table", append(tables, table.Table{Notes: notes})...); err != nil {
		return err
	}
	fmt.Fprintln(w)
	return r.Report.WriteText(w)
}
