package results

import (
	"fmt"
	"slices"
	"strconv"

	"rrbench/internal/run/store"
	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/table"
)

// Tables lays out a comparison for people, a table for each two setups.
func (c Comparison) Tables() []table.Table {
	var tables []table.Table
	for _, d := range c.Differences {
		title := d.title() + " against " + d.Against.title()
		if d.title() == d.Against.title() {
			title = d.title()
		}
		title = titled(title, d.Benchmark, d.Against.Benchmark)
		i := slices.IndexFunc(tables, func(t table.Table) bool { return t.Title == title })
		if i < 0 {
			i, tables = len(tables), append(tables, table.Table{Title: title, Labels: 4,
				Header: []string{"method", "against", "family", "verdict", "difference", "scores", "n", "gained/lost"}})
		}
		scores := brief("%.3f", d.own) + ", " + brief("%.3f", d.base)
		tables[i].Add(d.label(), d.Against.label(), d.Title, d.Verdict, d.Text(), scores, strconv.Itoa(d.N), fmt.Sprintf("%d/%d", len(d.Gained), len(d.Lost)))
	}
	for i, t := range tables {
		t.Notes = []string{fmt.Sprintf("Paired difference in %q with its 95%% interval, clustered by house; undecided if that holds zero.", c.Headline)}
		tables[i] = Mark(t)
	}
	if notes := slices.Concat(c.closest(), c.Notes); len(notes) > 0 {
		tables = append(tables, table.Table{Notes: notes})
	}
	return tables
}

// closest tells what it would take to settle the undecided difference that is nearest to it.
func (c Comparison) closest() []string {
	open := lists.Where(c.Differences, func(d Contrast) bool { return d.HousesToDecide > 0 })
	if open == nil {
		return nil
	}
	d := slices.MinFunc(open, func(a, b Contrast) int { return a.HousesToDecide - b.HousesToDecide })
	return []string{fmt.Sprintf("The nearest undecided difference, %s on %s, would take about %d houses to settle, and has %d.", d.Method, d.Title, d.HousesToDecide, d.Houses)}
}

func (s Side) title() string {
	if s.Simulated {
		return fmt.Sprintf("%s (%s, simulated observer)", s.Run, s.Setup)
	}
	return fmt.Sprintf("%s (%s)", s.Run, s.Setup)
}

func (m Marks) label() string {
	return Label(store.Method{Name: m.Method, Privileged: m.Privileged, Exempt: m.Exempt})
}
