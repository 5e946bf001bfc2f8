// Package vocab is the one table of names that the generator, prompts, parser, scorer,
// action log and execution track all read.
package vocab

import (
	_ "embed"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"sync"
)

// Kind says what a term names.
type Kind string

// The kinds of term.
const (
	Object  Kind = "object"
	Surface Kind = "surface"
	Room    Kind = "room"
)

// Floor is the one surface that is not furniture.
const Floor = "floor"

// Term is one row of the table.
type Term struct {
	Kind     Kind     `json:"kind"`
	Name     string   `json:"name"`
	Plural   string   `json:"plural,omitempty"`
	Synonyms []string `json:"synonyms,omitempty"`
	// Categories are the simulator's names for it.
	Categories []string `json:"categories,omitempty"`
	Class      string   `json:"class,omitempty"`
	// LookAlike is shared by objects that are easily taken for one another.
	LookAlike string `json:"look_alike,omitempty"`
}

// Vocabulary is a fixed set of terms, safe for concurrent use.
type Vocabulary struct {
	terms []Term
	index map[spelling]int
}

type spelling struct {
	kind   Kind
	folded string
}

//go:embed terms.csv
var table string

// Standard is the built-in vocabulary.
var Standard = sync.OnceValue(func() *Vocabulary {
	rows, err := csv.NewReader(strings.NewReader(table)).ReadAll()
	if err != nil {
		panic(err)
	}
	list := func(cell string) []string { return strings.FieldsFunc(cell, func(r rune) bool { return r == '|' }) }
	var terms []Term
	for _, r := range rows[1:] {
		terms = append(terms, Term{Kind(r[0]), r[1], r[2], list(r[3]), list(r[4]), r[5], r[6]})
	}
	v, err := new(Vocabulary).With(terms)
	if err != nil {
		panic(err)
	}
	return v
})

// With adds a dataset's own rows. A row with a known name adds to that term.
func (v *Vocabulary) With(rows []Term) (*Vocabulary, error) {
	terms := slices.Clone(v.terms)
	for _, row := range rows {
		row.Kind = Kind(strings.ToLower(string(row.Kind)))
		if !slices.Contains([]Kind{Object, Surface, Room}, row.Kind) || Fold(row.Name) == "" {
			return nil, fmt.Errorf("vocabulary row %q needs a name, and a kind of object, surface or room", row.Name)
		}
		known := slices.IndexFunc(terms, func(t Term) bool { return t.Kind == row.Kind && Fold(t.Name) == Fold(row.Name) })
		if known >= 0 {
			terms[known].extend(row)
			continue
		}
		if row.Plural == "" {
			row.Plural = regularPlural(row.Name)
		}
		terms = append(terms, row)
	}
	extended := &Vocabulary{terms: terms, index: map[spelling]int{}}
	return extended, extended.indexSpellings()
}

func (t *Term) extend(row Term) {
	t.Synonyms = slices.Concat(t.Synonyms, row.Synonyms)
	t.Categories = slices.Concat(t.Categories, row.Categories)
	if row.Class != "" {
		t.Class = row.Class
	}
	if row.LookAlike != "" {
		t.LookAlike = row.LookAlike
	}
}

// Terms lists the rows of one kind, in the table's order.
func (v *Vocabulary) Terms(kind Kind) []Term {
	return slices.DeleteFunc(slices.Clone(v.terms), func(t Term) bool { return t.Kind != kind })
}

// Names lists the names of one kind.
func (v *Vocabulary) Names(kind Kind) []string {
	return v.names(func(t *Term) bool { return t.Kind == kind })
}

// Classes lists the classes of objects, sorted.
func (v *Vocabulary) Classes() []string {
	var classes []string
	for _, t := range v.terms {
		if t.Class != "" {
			classes = append(classes, t.Class)
		}
	}
	slices.Sort(classes)
	return slices.Compact(classes)
}

// Class is an object's class, or "".
func (v *Vocabulary) Class(object string) string {
	t, _ := v.Lookup(Object, object)
	return t.Class
}

// Members lists the objects of a class.
func (v *Vocabulary) Members(class string) []string {
	return v.names(func(t *Term) bool { return class != "" && t.Class == class })
}

// LookAlikes lists the other objects that this one is easily taken for.
func (v *Vocabulary) LookAlikes(object string) []string {
	own, _ := v.Lookup(Object, object)
	return v.names(func(t *Term) bool { return own.LookAlike != "" && t.LookAlike == own.LookAlike && t.Name != own.Name })
}

// Plural is an object's plural.
func (v *Vocabulary) Plural(object string) string {
	if t, ok := v.Lookup(Object, object); ok {
		return t.Plural
	}
	return regularPlural(object)
}

func (v *Vocabulary) names(keep func(*Term) bool) []string {
	var names []string
	for i := range v.terms {
		if keep(&v.terms[i]) {
			names = append(names, v.terms[i].Name)
		}
	}
	return names
}

var standIns = map[string][]string{
	"table":         {"desk"},
	"side table":    {"dresser", "coffee table"},
	"clothes dryer": {"washing machine"},
}

// Aliases lists the other names that can only mean this surface, given the names of the
// furniture in its room.
func Aliases(surface string, inRoom []string) []string {
	var aliases []string
	for _, name := range standIns[surface] {
		if !slices.Contains(inRoom, name) {
			aliases = append(aliases, name)
		}
	}
	return aliases
}
