package fact

import (
	"slices"

	"rrbench/internal/core/journal"
)

// Sight is what one picture shows to an observer with perfect eyes.
type Sight struct {
	// Room is where the camera is.
	Room string
	// Surfaces are the visible furniture, and whatever a visible thing rests on.
	Surfaces []Surface
	Holding  *Seen
	// Touching is the appliance whose button is held down. It is also listed on its surface.
	Touching *Seen

	// People are those whose hands are busy.
	People []Person
	// Within pairs the instances of things with their containers, and Beside those of neighbours.
	// Left holds those that lie side by side in the picture with none between, the left one first.
	Within, Beside, Left [][2]int
}

// Person is somebody who holds a thing or a button.
type Person struct {
	Colour           string
	Holding, Pushing *Seen
	// Over is the furniture under the held thing, if they stand still at any.
	Over journal.Spot
}

// Surface is a piece of furniture, or a room's floor, with the things visible there.
type Surface struct {
	// Instance tells pieces apart within one recording. It only seeds sticky naming errors.
	Instance   int
	Name, Room string
	// Whole says that all of its top is in view.
	Open, Whole bool
	On, Inside  []Seen
}

// Seen is a visible thing.
type Seen struct {
	journal.Thing
	// Instance tells things apart within one recording. It pairs them, seeds sticky naming errors, and is in no fact.
	Instance int
}

// Facts states the sight as of time t.
func (s Sight) Facts(t float64) []Fact {
	facts := []Fact{{T: t, Verb: In, Where: journal.Spot{Room: s.Room}}}
	for _, surface := range s.Surfaces {
		where := journal.Spot{Room: surface.Room, Surface: surface.Name}
		if surface.Open {
			facts = append(facts, Fact{T: t, Verb: SeeOpen, Where: where})
		}
		if surface.Whole {
			facts = append(facts, Fact{T: t, Verb: SeeAll, Where: where})
		}
		for _, seen := range surface.On {
			facts = append(facts, Fact{T: t, Verb: See, Thing: seen.Thing, Where: where})
		}
		where.Inside = true
		for _, seen := range surface.Inside {
			facts = append(facts, Fact{T: t, Verb: See, Thing: seen.Thing, Where: where})
		}
	}
	if s.Holding != nil {
		facts = append(facts, Fact{T: t, Verb: Hold, Thing: s.Holding.Thing})
	} else {
		facts = append(facts, Fact{T: t, Verb: Empty})
	}
	if s.Touching != nil {
		facts = append(facts, Fact{T: t, Verb: Touch, Thing: s.Touching.Thing})
	}
	for _, p := range s.People {
		facts = append(facts, p.facts(t)...)
	}
	return slices.Concat(facts, s.pairs(t, Within, s.Within), s.pairs(t, Beside, s.Beside), s.pairs(t, LeftOf, s.Left))
}

func (p Person) facts(t float64) []Fact {
	switch {
	case p.Pushing != nil:
		return []Fact{{T: t, Verb: Pushes, Who: p.Colour, Thing: p.Pushing.Thing}}
	case p.Holding == nil:
		return nil
	case p.Over.Surface == "":
		return []Fact{{T: t, Verb: Carries, Who: p.Colour, Thing: p.Holding.Thing}}
	}
	return []Fact{{T: t, Verb: Handles, Who: p.Colour, Thing: p.Holding.Thing, Where: p.Over}}
}

// pairs states those pairs of which both were noticed.
func (s Sight) pairs(t float64, verb Verb, pairs [][2]int) (facts []Fact) {
	for _, pair := range pairs {
		thing, seen := s.named(pair[0])
		other, otherSeen := s.named(pair[1])
		if seen && otherSeen {
			facts = append(facts, Fact{T: t, Verb: verb, Thing: thing, Other: other})
		}
	}
	return facts
}

func (s Sight) named(instance int) (journal.Thing, bool) {
	for _, surface := range s.Surfaces {
		for _, seen := range surface.On {
			if seen.Instance == instance {
				return seen.Thing, true
			}
		}
	}
	return journal.Thing{}, false
}
