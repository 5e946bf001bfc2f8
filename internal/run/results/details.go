package results

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"rrbench/internal/run/store"
	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/table"
)

const chanceSuffix = "_chance"

func (s sheet) rows() []*Row {
	return lists.Where(s.Rows, func(row *Row) bool { return row.ID.Setup == s.setup.Name })
}

// addScore adds one score of every method, on the rows that pick gives.
func (s sheet) addScore(t *table.Table, family, label, score string, pick func(*Series) []*Row) {
	n, chance := 0, ""
	for _, series := range s.series {
		if found := ScoreOf(pick(series), score); found != nil {
			n = max(n, found.N)
		}
		if found := ScoreOf(lists.Where(pick(series), (*Row).scored), score+chanceSuffix); found != nil {
			chance = fmt.Sprintf(" (chance %.2g)", found.Mean)
		}
	}
	s.addAcross(t, func(series *Series) string { return ScoreOf(pick(series), score).among(n) }, family, label+chance, strconv.Itoa(n))
}

func (s sheet) scoreTable() table.Table {
	t := s.across("Scores", "family", "score", "n")
	for _, family := range s.Families {
		pick := func(series *Series) []*Row { return series.Headline(family.Name()) }
		names := scoreNames(pick(&Series{Rows: s.rows()}))
		if !s.shows("scores") {
			names = lists.Where(s.Track.Scores, func(name string) bool { return slices.Contains(names, name) })
		}
		for _, name := range names {
			if !strings.HasSuffix(name, chanceSuffix) {
				s.addScore(&t, family.Title(), name, name, pick)
			}
		}
	}
	return t
}

func (s sheet) sliceTable() table.Table {
	t := s.across("Slices", "family", "slice", "n")
	for _, family := range s.Families {
		parts := sliced(s.rows(), family.Name())
		for _, name := range sliceNames(parts) {
			s.addScore(&t, family.Title(), name, s.Track.Headline, func(series *Series) []*Row {
				return lists.Where(parts[name], func(row *Row) bool { return row.ID.Method == series.Method.Name })
			})
		}
	}
	return t
}

func (s sheet) labelTable(label string) table.Table {
	values := slices.Sorted(maps.Keys(countLabels((&Series{Rows: s.rows()}).Headline(""))[label]))
	t := table.Table{Title: s.title("Rows by " + label), Header: append([]string{"method"}, values...), Labels: 1}
	if len(values) == 0 {
		return table.Table{Notes: []string{fmt.Sprintf("No row has a %s.", label)}}
	}
	for _, series := range s.series {
		counts, row := countLabels(series.Headline(""))[label], []string{Label(series.Method)}
		for _, value := range values {
			row = append(row, strconv.Itoa(counts[value]))
		}
		t.Add(row...)
	}
	return t
}

func (s sheet) sensitivityTable() table.Table {
	t := s.across("Sensitivity", "family", "grading", "order")
	for _, ranking := range lists.Where(s.summary.Sensitivity, func(r Ranking) bool { return r.Setup == s.setup.Name }) {
		family, _ := s.Families.Get(ranking.Family) // it came from that list
		order := ""
		if ranking.Changed {
			order = "changed"
		}
		s.addAcross(&t, func(series *Series) string {
			i := slices.IndexFunc(ranking.Methods, func(s Standing) bool { return s.Method == series.Method.Name })
			if i < 0 {
				return nothing
			}
			return ranking.Methods[i].String()
		}, family.Title(), ranking.Grading, order)
	}
	t.Notes = []string{"Score and (rank). ! marks methods that swap places against the standard grading. Only a method with a score on every query is ranked."}
	return t
}

func (r *Run) flipTable() table.Table {
	t := table.Table{Title: "Rows that flip", Header: []string{"query", "method", "setup", "repeat", "from"}, Labels: 3}
	for _, f := range r.Flips {
		t.Add(f.ID, Label(r.Manifest.Method(f.Method)), r.setupLabel(f.Setup), strconv.Itoa(f.Repeat), f.String())
	}
	if len(t.Rows) == 0 {
		t.Title = "No row flips."
	}
	return t
}

func (r *Run) setupLabel(name string) string {
	if slices.ContainsFunc(r.Manifest.Setups, func(s store.Setup) bool { return s.Name == name && s.Simulated }) {
		return name + " (simulated)"
	}
	return name
}

func (r *Run) settingsTable() table.Table {
	m := r.Manifest
	pins := map[string]string{}
	for _, method := range m.Methods {
		for name := range m.PinsOf(store.Setup{}, method) {
			pins[name] = m.InForce(method, name)
		}
	}
	t := table.Table{Title: "Settings", Header: []string{"setting", "value"}, Labels: 2}
	t.Rows = [][]string{{"track", m.Track}, {"program", m.Program}, {"dataset", m.Dataset}}
	for _, name := range slices.Sorted(maps.Keys(pins)) {
		t.Add(name, pins[name])
	}
	return t
}
