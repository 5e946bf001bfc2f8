package fact

import (
	"slices"
	"sort"

	"rrbench/internal/core/journal"
	"rrbench/internal/sys/lists"
)

// Log indexes the facts of a lived-in home by thing and by place. Things are known by their looks alone.
type Log struct {
	things  []journal.Thing
	byThing map[journal.Thing][]Fact
	byPlace map[journal.Spot][]Fact
	// Clear, if set, tells whether a fact's picture shows it beyond doubt.
	Clear func(Fact) bool
}

// NewLog indexes facts that may be repeated and out of order.
func NewLog(facts []Fact) *Log {
	l := &Log{byThing: map[journal.Thing][]Fact{}, byPlace: map[journal.Spot][]Fact{}}
	l.Add(Ordered(facts))
	return l
}

// Add takes facts that are no older than those before.
func (l *Log) Add(facts []Fact) {
	for _, f := range facts {
		if f.arrives() {
			f.Verb = See
		}
		if f.Verb.Mirror() != "" {
			l.index(f.Mirrored())
		}
		l.index(f)
	}
}

func (l *Log) index(f Fact) {
	if f.Thing.Category != "" {
		if l.byThing[f.Thing] == nil {
			l.things = append(l.things, f.Thing)
		}
		l.byThing[f.Thing] = append(l.byThing[f.Thing], f)
	}
	if f.Where.Surface != "" {
		l.byPlace[f.Place()] = append(l.byPlace[f.Place()], f)
	}
	if f.Verb == Handles {
		room := journal.Spot{Room: f.Where.Room}
		l.byPlace[room] = append(l.byPlace[room], f)
	}
}

// Place is the fact's room and furniture, whether on top or inside.
func (f Fact) Place() journal.Spot { return journal.Spot{Room: f.Where.Room, Surface: f.Where.Surface} }

// Things lists the looks that fit, the best known first.
func (l *Log) Things(fits func(journal.Thing) bool) []journal.Thing {
	things := lists.Where(l.things, fits)
	slices.SortStableFunc(things, func(a, b journal.Thing) int { return len(l.byThing[b]) - len(l.byThing[a]) })
	return things
}

// About lists the facts about a look that have one of the verbs, oldest first.
func (l *Log) About(thing journal.Thing, verbs ...Verb) []Fact {
	return Only(l.byThing[thing], verbs...)
}

// Of does the same for a period.
func (l *Log) Of(thing journal.Thing, p journal.Period, verbs ...Verb) []Fact {
	return Only(During(l.byThing[thing], p), verbs...)
}

// At lists the facts of a period at a piece of furniture. A room alone has only what people handled there.
func (l *Log) At(place journal.Spot, p journal.Period, verbs ...Verb) []Fact {
	return Only(During(l.byPlace[place], p), verbs...)
}

// During gives those of some ordered facts that lie in a period.
func During(facts []Fact, p journal.Period) []Fact {
	from := sort.Search(len(facts), func(i int) bool { return facts[i].T >= p.From })
	to := sort.Search(len(facts), func(i int) bool { return facts[i].T > p.To })
	return facts[from:max(from, to)]
}

// After is all the time after a moment.
func After(t float64) journal.Period { return journal.Period{From: t + 0.01, To: 2 * journal.Monday} }

// Proof gathers the facts on which an answer rests.
type Proof struct {
	*Log
	Cited []Fact
	// Doubt says why the answer is only a guess, and is empty if it is not.
	Doubt string
}

// NewProof starts a proof from facts that are all taken to be clear.
func NewProof(facts []Fact) *Proof { return &Proof{Log: NewLog(facts)} }

// Require notes a doubt unless ok holds.
func (p *Proof) Require(ok bool, otherwise string) {
	if !ok && p.Doubt == "" {
		p.Doubt = otherwise
	}
}

// Cite takes the latest clear one of some facts that each show the same.
func (p *Proof) Cite(facts []Fact) {
	for _, f := range slices.Backward(facts) {
		if p.Doubt != "" {
			return
		}
		if p.Clear == nil || p.Clear(f) {
			p.Cited = append(p.Cited, f)
			return
		}
	}
	p.Require(false, "no picture shows a fact clearly")
}
