package explain

import (
	"cmp"
	"fmt"
	"slices"
)

// Measure names one share that is counted for each method.
type Measure string

// The measures.
const (
	NotMemory      Measure = "errors_not_of_memory"
	Picks          Measure = "picks_noted"
	Placings       Measure = "placings_noted"
	Openings       Measure = "openings_noted"
	Closings       Measure = "closings_noted"
	Presses        Measure = "presses_noted"
	Sightings      Measure = "sightings_noted"
	ShiftsNoted    Measure = "offscreen_moves_noted"
	ObjectNames    Measure = "object_names"
	FurnitureNames Measure = "furniture_names"
	RoomNames      Measure = "room_names"
	LostEarly      Measure = "lost_first_third"
	LostMidway     Measure = "lost_second_third"
	LostLate       Measure = "lost_last_third"
	Counts         Measure = "counts_right"
	Invented       Measure = "actions_invented"
	Opposite       Measure = "invented_opposite"
	RuleHeld       Measure = "routine_rule"
	PlacingsHeld   Measure = "routine_placings"
	NeitherHeld    Measure = "routine_neither"
	UnreadWindows  Measure = "windows_unread"
)

var lostByThird = []Measure{LostEarly, LostMidway, LostLate}

// heading is a measure with its title in tables.
type heading struct {
	measure Measure
	title   string
}

var headings = []heading{
	{Picks, "picks noted"}, {Placings, "placings noted"}, {Openings, "openings noted"}, {Closings, "closings noted"},
	{Presses, "presses noted"}, {Sightings, "sightings noted"}, {ShiftsNoted, "off-screen moves, both ends"},
	{ObjectNames, "object names right"}, {FurnitureNames, "furniture names right"}, {RoomNames, "room names right"},
	{LostEarly, "lost, of the first third"}, {LostMidway, "lost, of the second third"}, {LostLate, "lost, of the last third"},
	{Counts, "counts right at Resume cuts"}, {Invented, "actions invented"}, {Opposite, "of those, a real one's opposite"},
	{RuleHeld, "Routine: held the rule"}, {PlacingsHeld, "Routine: only its placings"}, {NeitherHeld, "Routine: neither"},
	{UnreadWindows, "writer replies unreadable"},
}

// Share is N out of Of.
type Share struct {
	N  int `json:"n"`
	Of int `json:"of"`
}

// Rate is the share from 0 to 1.
func (s Share) Rate() float64 { return float64(s.N) / float64(max(s.Of, 1)) }

// String gives a percentage, or a dash if there was nothing to count.
func (s Share) String() string {
	if s.Of == 0 {
		return "-"
	}
	return fmt.Sprintf("%.0f%%", 100*s.Rate())
}

// Method is what the audit found of one method in one setup.
type Method struct {
	Setup      string `json:"setup"`
	Name       string `json:"method"`
	Privileged bool   `json:"privileged"`
	Exempt     bool   `json:"exempt,omitempty"`
	Simulated  bool   `json:"simulated"`
	// Wrong counts the wrong rows among the Scored, and Causes splits them. Flagged queries are left out.
	Scored     int               `json:"scored"`
	Wrong      int               `json:"wrong"`
	Causes     map[Cause]int     `json:"causes"`
	Measures   map[Measure]Share `json:"measures"`
	Confusions []Confusion       `json:"confusions"`

	confused map[Confusion]int
}

// Confusion is a name that a memory gave to something else.
type Confusion struct {
	Truth string `json:"truth"`
	Said  string `json:"said"`
	Times int    `json:"times"`
}

func (c Confusion) String() string { return fmt.Sprintf("%s as %s (%d)", c.Truth, c.Said, c.Times) }

func newMethod(setup, name string) *Method {
	return &Method{Setup: setup, Name: name, Causes: map[Cause]int{}, Measures: map[Measure]Share{}, confused: map[Confusion]int{}}
}

func (m *Method) count(measure Measure, yes bool) {
	share := m.Measures[measure]
	share.Of++
	if yes {
		share.N++
	}
	m.Measures[measure] = share
}

func (m *Method) add(other *Method) {
	m.Scored, m.Wrong = m.Scored+other.Scored, m.Wrong+other.Wrong
	for cause, n := range other.Causes {
		m.Causes[cause] += n
	}
	for measure, share := range other.Measures {
		m.Measures[measure] = Share{m.Measures[measure].N + share.N, m.Measures[measure].Of + share.Of}
	}
	for confusion, n := range other.confused {
		m.confused[confusion] += n
	}
}

func (m *Method) rankConfusions() {
	const commonest = 5
	m.Confusions = []Confusion{}
	for c, times := range m.confused {
		m.Confusions = append(m.Confusions, Confusion{c.Truth, c.Said, times})
	}
	slices.SortFunc(m.Confusions, func(a, b Confusion) int {
		return cmp.Or(b.Times-a.Times, cmp.Compare(a.Truth, b.Truth), cmp.Compare(a.Said, b.Said))
	})
	m.Confusions = m.Confusions[:min(commonest, len(m.Confusions))]
}
