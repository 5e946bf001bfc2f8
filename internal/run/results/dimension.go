package results

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// Band is one value of a dimension. One of amounts holds those above From, up to and with To.
type Band struct {
	Name string   `json:"value"`
	From *float64 `json:"from,omitempty"`
	To   *float64 `json:"to,omitempty"`

	// order sorts bands before their names do.
	order float64
}

// Compare orders bands from the least to the most.
func (b Band) Compare(other Band) int {
	return cmp.Or(cmp.Compare(b.order, other.order), cmp.Compare(b.Name, other.Name))
}

// Known tells whether the rows' value is known.
func (b Band) Known() bool { return b != unknownBand }

var unknownBand = Band{Name: "unknown", order: math.Inf(1)}

// dimension is something that rows can be divided by.
type dimension struct {
	name, title string
	// of gives the function that places the rows of one series.
	of func(side) func(*Row) Band
	// late says that a row's band is known only once the row is scored.
	late bool
	// applies, if set, picks the series that have the dimension.
	applies func(side) bool
	// implies tells the settings that change along with it.
	implies func(setting string) bool
}

const (
	minute = 60
	hour   = journal.Hour
	day    = journal.FullDay
)

// The edges of lengths lie between the usual ones, so that recordings of about an hour share a band.
var (
	ages    = bandsUpTo(duration, minute, 5*minute, 15*minute, hour, day, 2*day, 4*day, 7*day, 14*day, 28*day)
	lengths = bandsUpTo(duration, 5*minute, 20*minute, 45*minute, 90*minute, 150*minute, 5*hour, 10*hour, 20*hour, 50*hour)
	amounts = bandsUpTo(thousands, 0, 1e3, 2e3, 4e3, 8e3, 16e3, 32e3, 64e3, 128e3, 256e3)
)

var dimensions = []dimension{
	{name: "kind", title: "kind of query", of: byRow(func(row *Row) Band {
		if row.Query.Kind == "" {
			return unknownBand
		}
		return Band{Name: row.Query.Kind}
	})},
	{name: "age", title: "age of the oldest evidence", of: byRow(func(row *Row) Band { return ages.of(known(row.Query.EvidenceAge)) })},
	{name: "length", title: "length of the recording", implies: func(setting string) bool { return setting == "recordings" },
		of: func(s side) func(*Row) Band {
			return func(row *Row) Band { return lengths.of(known(s.run.Manifest.Lengths[row.Query.Context])) }
		}},
	{name: "tokens", title: "tokens of memory", late: true, of: byRow(func(row *Row) Band {
		if row.MemoryTokens == nil {
			return unknownBand
		}
		return amounts.of(new(float64(*row.MemoryTokens)))
	})},
	{name: "cut", title: "whether the memory was cut to fit", late: true, of: byRow(func(row *Row) Band {
		if row.MemoryTokens == nil {
			return unknownBand
		}
		return Band{Name: map[bool]string{false: "whole", true: "cut"}[row.CutTokens > 0], order: task.Point(row.CutTokens > 0)}
	})},
	{name: ByCost, title: "cost per query", of: costBand, implies: func(setting string) bool { return setting == "budget" }},
}

// ByCost names the dimension in which each series has one band, whose To is its US dollars for a query.
const ByCost = "cost"

func costBand(s side) func(*Row) Band {
	band, rows := unknownBand, lists.Where(s.series.Rows, (*Row).scored)
	if cost := UsageOf(rows).Dollars(); cost != nil && rows != nil {
		each := *cost / float64(len(rows))
		band = Band{Name: Dollars(&each), To: &each, order: each}
	}
	return func(*Row) Band { return band }
}

// Dimensions names what rows can be divided by, beside any other setting.
func Dimensions() (names []string) {
	for _, d := range dimensions {
		names = append(names, d.name)
	}
	return append(names, "budget", "model", "input")
}

func (runs Runs) dimension(name string) (dimension, error) {
	if i := slices.IndexFunc(dimensions, func(d dimension) bool { return d.name == name }); i >= 0 {
		return dimensions[i], nil
	}
	if d := settingDimension(name); slices.ContainsFunc(runs.sides(), d.applies) {
		return d, nil
	}
	names := Dimensions()
	for _, differing := range runs.differences() {
		names = slices.AppendSeq(names, maps.Keys(differing))
	}
	slices.Sort(names)
	return dimension{}, fmt.Errorf("choose from %s, or any other setting", strings.Join(slices.Compact(names), ", "))
}

func settingDimension(name string) dimension {
	return dimension{name: name, title: name,
		applies: func(s side) bool {
			_, set := s.settings()[name]
			return set || strings.HasPrefix(name, profilePrefix)
		},
		of: func(s side) func(*Row) Band {
			value := cmp.Or(s.settings()[name], "unset")
			band := Band{Name: value, order: math.MaxFloat64} // "off" comes after every number
			if n, err := strconv.ParseFloat(value, 64); err == nil {
				band.order = n
			}
			if name == "model" && s.series.Setup.Simulated {
				band.Name += " (simulated)"
			}
			return func(*Row) Band { return band }
		},
		implies: func(setting string) bool {
			ofModel := setting == "writer_model" || strings.HasPrefix(setting, profilePrefix)
			return setting == name || name == "model" && ofModel
		}}
}

func byRow(of func(*Row) Band) func(side) func(*Row) Band {
	return func(side) func(*Row) Band { return of }
}

// known gives nil for the 0 that stands for an unknown amount.
func known(amount float64) *float64 {
	if amount <= 0 {
		return nil
	}
	return &amount
}

type bands []Band

func bandsUpTo(write func(float64) string, edges ...float64) bands {
	all := bands{{Name: "up to " + write(edges[0]), To: &edges[0]}}
	if edges[0] == 0 {
		all[0].Name = "none"
	}
	for i, from := range edges {
		band := Band{Name: "over " + write(from), From: &edges[i], order: float64(i + 1)}
		if i+1 < len(edges) {
			band.Name, band.To = write(from)+" to "+write(edges[i+1]), &edges[i+1]
		}
		all = append(all, band)
	}
	return all
}

func (all bands) of(amount *float64) Band {
	if amount == nil {
		return unknownBand
	}
	return all[slices.IndexFunc(all, func(b Band) bool { return b.To == nil || *amount <= *b.To })]
}

func duration(seconds float64) string {
	switch {
	case math.Mod(seconds, day) == 0:
		return fmt.Sprintf("%g d", seconds/day)
	case seconds >= hour:
		return fmt.Sprintf("%g h", seconds/hour)
	}
	return fmt.Sprintf("%g min", seconds/minute)
}

func thousands(n float64) string {
	if n == 0 {
		return "0"
	}
	return fmt.Sprintf("%gk", n/1000)
}
