package goal

import (
	"slices"

	"rrbench/internal/act/env"
	"rrbench/internal/core/journal"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// Changes is what has changed since the query frame, with what a goal must know of that frame.
type Changes struct {
	// Things holds those that were ever lifted, pressed or displaced, or reached where that counts.
	Things []Touched `json:"things,omitempty"`
	// Entered lists the rooms driven into, each once.
	Entered []string `json:"entered,omitempty"`
	// Pointed lists the places pointed at, in order.
	Pointed []journal.Spot `json:"pointed,omitempty"`
	// LastIn tells, for each room, the last moment of the recording at which the robot was in it.
	LastIn map[string]float64 `json:"last_in,omitempty"`
	// Meant is that of the Start.
	Meant []journal.Thing `json:"meant,omitempty"`
	// Away says that all such things are out of the house.
	Away bool `json:"away,omitempty"`
	// Stock counts the things in the house, of the categories that the goal names.
	Stock map[string]int `json:"stock,omitempty"`
}

// Touched is one thing. Goals know it only by its look and places, so identical things on one piece count alike.
type Touched struct {
	Index int `json:"index"`
	journal.Thing
	Began journal.Spot `json:"began"`
	// Now has no surface while it is held.
	Now     journal.Spot `json:"now"`
	Reached bool         `json:"reached,omitempty"`
	Lifted  bool         `json:"lifted,omitempty"`
	// Lift numbers the latest lift that raised it. A container and its contents share one.
	Lift    int `json:"lift,omitempty"`
	Presses int `json:"presses,omitempty"`
}

// Moved tells whether it was lifted, or has come to lie elsewhere.
func (t Touched) Moved() bool { return t.Lifted || t.Now != t.Began }

// At is the one test of whether something rests at a place. An empty room stands for any.
func At(spot journal.Spot, place task.Place) bool {
	return spot.Surface == place.Surface && (place.Room == "" || spot.Room == place.Room)
}

// Is tells whether a thing is of a category and, where the query means particular looks, has one of them.
func (c Changes) Is(thing Touched, category string) bool {
	return thing.Category == category && (len(c.Meant) == 0 || slices.Contains(c.Meant, thing.Thing))
}

// Shows tells whether a place is among the last n that were pointed at.
func (c Changes) Shows(place task.Place, n int) bool {
	return slices.ContainsFunc(c.Pointed[max(len(c.Pointed)-n, 0):], func(spot journal.Spot) bool {
		return place.Accepts(task.PlaceOf(spot), task.Rules{})
	})
}

// With gives the changes after one more state. Things within reach are noted only if reach is set.
func (c Changes) With(start, now env.State, reach bool) Changes {
	c.Things, c.Entered = slices.Clone(c.Things), lists.Distinct(now.Entered)
	lift := slices.Max(append(lifts(c.Things), 0)) + 1
	for i, thing := range now.Things {
		began, reached := start.Things[i].Spot, thing.InReach && reach
		n := slices.IndexFunc(c.Things, func(known Touched) bool { return known.Index == i })
		if n < 0 && !thing.Held && !reached && thing.Presses == 0 && thing.Spot == began {
			continue
		}
		if n < 0 {
			n, c.Things = len(c.Things), append(c.Things, Touched{Index: i, Thing: thing.Thing, Began: began})
		}
		known := &c.Things[n]
		if wasHeld := known.Lifted && known.Now.Surface == ""; thing.Held && !wasHeld {
			known.Lifted, known.Lift = true, lift
		}
		known.Now, known.Presses, known.Reached = thing.Spot, thing.Presses, known.Reached || reached
	}
	return c
}

// lifts lists, in order, the lifts that last raised some things.
func lifts(things []Touched) []int {
	lifted := lists.Where(things, func(t Touched) bool { return t.Lifted })
	return lists.Distinct(lists.Map(lifted, func(t Touched) int { return t.Lift }))
}

// lastLifts forgets that things were lifted, but for the last n.
func (c Changes) lastLifts(n int) Changes {
	all := lifts(c.Things)
	c.Things = slices.Clone(c.Things)
	for i, thing := range c.Things {
		c.Things[i].Lifted = slices.Contains(all[max(len(all)-n, 0):], thing.Lift)
	}
	return c
}

// displaced counts the things that were lifted and are not back. A container and its contents are one.
func (c Changes) displaced() int {
	return len(lifts(lists.Where(c.Things, func(t Touched) bool { return !At(t.Now, task.PlaceOf(t.Began)) })))
}
