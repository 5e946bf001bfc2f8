package hometracker

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/memory/index"
	"rrbench/internal/sys/lists"
)

// story is all that is known of the things of one look.
type story struct {
	look   journal.Thing
	events []event
	// several says that more than one thing has the look.
	several bool

	// facts tell it in short, and remark says what they leave out.
	facts  []fact.Fact
	remark string
	marks  []mark
	// container is what it was last seen in, and doubtful a picture that might settle where it is.
	container journal.Thing
	doubtful  *frame
}

// dropStrays takes out each lone sighting that would have a thing leave its place and come back unseen.
func (s *story) dropStrays() {
	const leastTogether = 3
	together := 0
	for i := 1; i < len(s.events); i++ {
		if a, b := s.events[i-1], s.events[i]; a.frame == b.frame && a.Verb == fact.See && b.Verb == fact.See {
			together++
		}
	}
	s.several = together >= leastTogether && together*10 > len(s.events)
	if s.several {
		return
	}
	kept := s.events[:0]
	for i, e := range s.events {
		if len(kept) == 0 || i == len(s.events)-1 || !stray(kept[len(kept)-1], e, s.events[i+1]) {
			kept = append(kept, e)
		}
	}
	s.events = kept
}

func stray(before, e, after event) bool {
	stayed := before.Verb == fact.See && after.Verb == fact.See && before.Place() == after.Place()
	return stayed && e.Verb == fact.See && e.Place() != before.Place() && (e.sighting.Outvoted || after.T-before.T < 10*visitGap)
}

// tell keeps each act, and the sightings with which a stay or a day begins and ends.
func (s *story) tell(a *account) {
	same := func(i, j int) bool {
		if j < 0 || j >= len(s.events) {
			return false
		}
		e, other := s.events[i], s.events[j]
		return e.Verb == other.Verb && e.Where == other.Where && e.Who == other.Who && index.Midnight(e.T) == index.Midnight(other.T)
	}
	last := -1
	for i, e := range s.events {
		if e.Verb == fact.See {
			last = i
		}
		if e.Verb == fact.Touch || e.Verb == fact.Pushes || !same(i, i-1) || !same(i, i+1) && e.Verb != fact.Carries && e.Verb != fact.Hold {
			s.facts = append(s.facts, e.Fact)
		}
	}
	s.remark = fmt.Sprintf("in %d pictures", len(s.events))
	if outvoted := len(lists.Where(s.events, func(e event) bool { return e.sighting.Outvoted })); outvoted > 0 {
		s.remark += fmt.Sprintf(", %d of which named it otherwise", outvoted)
	}
	if s.several {
		s.remark += "; several things look like this"
	}
	if last >= 0 {
		s.tellContainer(last)
		s.tellAbsence(a, s.events[last])
	}
	s.marks = s.landmarks()
}

// tellContainer goes by the whole last visit, since any one picture may overlook the container.
func (s *story) tellContainer(last int) {
	end := s.events[last]
	for _, e := range slices.Backward(s.events[:last+1]) {
		if e.Verb != fact.See || e.Place() != end.Place() || end.T-e.T > visitGap {
			return
		}
		if len(e.sighting.Within) > 0 {
			s.container = e.frame.Sightings[e.sighting.Within[0]].Thing
			s.facts = append(s.facts, fact.Fact{T: end.T, Verb: fact.Within, Thing: s.look, Other: s.container})
			return
		}
	}
}

// tellAbsence weighs the later whole views of the last place against how often this writer overlooks a thing.
func (s *story) tellAbsence(a *account, last event) {
	const movedUnseen = 0.25 // the odds of that between two visits
	without := lists.Where(a.wholesAfter(last), func(f *frame) bool { return f.At.T-last.T > visitGap })
	if len(without) == 0 || s.container.Category != "" {
		return
	}
	odds := movedUnseen / math.Pow(a.overlooked, float64(len(without)))
	if odds < 10 {
		s.doubtful = without[len(without)-1]
	}
	if odds < 1 {
		s.remark += fmt.Sprintf("; probably just overlooked in %d later pictures of its place", len(without))
		return
	}
	s.remark += fmt.Sprintf("; missing from %d later pictures of all of its last place", len(without))
	s.facts = append(s.facts, fact.Fact{T: without[0].At.T, Verb: fact.SeeAll, Where: last.Place()})
}

// landmark is a fact without its time. A week repeats each many times, so its marks share it.
type landmark struct {
	timeless fact.Fact
	text     string
	latest   float64
}

// mark is a landmark at a time.
type mark struct {
	t float64
	*landmark
}

func (m mark) fact() fact.Fact {
	f := m.timeless
	f.T = m.t
	return f
}

// landmarks are what a question may know a thing by: its acts, and at each visit its place and its neighbours.
func (s *story) landmarks() (marks []mark) {
	known := map[fact.Fact]*landmark{}
	note := func(f fact.Fact) {
		t := f.T
		f.T = 0
		l := known[f]
		if l == nil {
			_, text, _ := strings.Cut(f.String(), "] ")
			l = &landmark{f, text, math.Inf(-1)}
			known[f] = l
		}
		if t-l.latest > visitGap {
			marks = append(marks, mark{t, l})
		}
		l.latest = t
	}
	for _, e := range s.events {
		note(e.Fact)
		for _, pair := range e.frame.neighbours(e.sighting) {
			note(pair)
		}
	}
	return marks
}
