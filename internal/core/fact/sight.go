package fact

import "rrbench/internal/core/journal"

// Sight is what one picture shows to an observer with perfect eyes.
type Sight struct {
	// Room is where the camera is.
	Room string
	// Surfaces are the visible furniture, and whatever a visible thing rests on.
	Surfaces []Surface
	Holding  *Seen
	// Touching is the appliance whose button is held down. It is also listed on its surface.
	Touching *Seen
}

// Surface is a piece of furniture, or a room's floor, with the things visible there.
type Surface struct {
	// Instance tells pieces apart within one recording. It only seeds sticky naming errors.
	Instance   int
	Name, Room string
	Open       bool
	On, Inside []Seen
}

// Seen is a visible thing.
type Seen struct {
	journal.Thing
	// Instance tells things apart within one recording. It only seeds sticky naming errors.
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
	return facts
}
