package life

import (
	"slices"

	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// Variety is how a custom departs from "such things go there".
type Variety string

// The varieties of custom.
const (
	Plain    Variety = "habit"
	Changed  Variety = "changed"
	Excepted Variety = "excepted"
	Personal Variety = "personal"
)

// Custom is where people put the things of one category away. Nobody ever says it, and they lapse now and then.
type Custom struct {
	Variety Variety
	Things  []int
	// Pieces are its place, and the second place of all but a plain custom.
	Pieces [2]int
	// Since is the frame at which it changed.
	Since int
	// Exception is the thing that has the second place.
	Exception int
	// People keep to the first place and to the second. Nobody else puts these things away.
	People [2]int

	// puts are the frames at which each place was kept to.
	puts [2][]int
	// lapses counts, by piece, how often it was not kept to.
	lapses map[int]int
	// effort counts the tries at keeping to each place, and the successes again.
	effort [2]int
}

// Piece is where a person would put a thing away at a frame, if they have a custom for it.
func (c *Custom) Piece(person, thing, frame int) (int, bool) {
	branch := c.branch(person, thing, frame)
	return c.Pieces[max(branch, 0)], branch >= 0
}

// Shown is the variety that it has shown by a frame: plain, until each of its places has been kept to so many times.
func (c *Custom) Shown(frame, times int) Variety {
	for _, puts := range c.puts {
		if len(puts) < times || puts[times-1] > frame {
			return Plain
		}
	}
	return c.Variety
}

func (c *Custom) branch(person, thing, frame int) int {
	switch {
	case c.Variety == Personal:
		return slices.Index(c.People[:], person)
	case c.Variety == Changed && frame >= c.Since, c.Variety == Excepted && thing == c.Exception:
		return 1
	}
	return 0
}

// planCustoms makes as many customs as the recording is long enough to show. Partners get theirs together.
func (h *household) planCustoms() {
	const fewestThings, branchesAnHour = 3, 2.5
	branches := min(max(int(branchesAnHour*h.Hours()), 3), 20)
	varieties := lists.Shuffled(h.rng, []Variety{Plain, Changed, Changed, Excepted, Excepted, Personal, Personal})
	made := 0
	for _, first := range lists.Shuffled(h.rng, h.sets) {
		for _, s := range []*set{first, first.partner} {
			suits := s.partner != s && s.custom == nil && s.size >= fewestThings && s.alike < 2 && !h.isContainer(s.things[0])
			suits = suits && h.isConspicuous(s.category) && h.isConspicuous(s.partner.category)
			suits = suits && s.size <= min(len(h.looksOf(s.category)), len(h.looksOf(s.partner.category)))
			variety := varieties[made%len(varieties)]
			if branches == 1 || variety == Personal && len(h.bound) < 2 {
				variety = Plain
			}
			if suits && branches > 0 && h.addCustom(s, variety) {
				made++
				branches -= len(h.Customs[made-1].branches())
			}
		}
	}
}

// isConspicuous tells whether a thing can be made out in a person's hand from across a table.
func (h *household) isConspicuous(category string) bool {
	size := h.catalog.Object(category).Size
	return max(size.X(), size.Y())*size.Z() >= 0.009
}

func (c *Custom) branches() []int {
	if c.Variety == Plain {
		return []int{0}
	}
	return []int{0, 1}
}

func (h *household) addCustom(s *set, variety Variety) bool {
	places := h.roomyPlaces(s.things[0])
	if len(places) < 3 {
		return false
	}
	people := lists.Shuffled(h.rng, lists.Indices(len(h.bound)))
	s.custom = &Custom{
		Variety: variety, Things: s.things, Pieces: [2]int{places[0].Piece, places[1].Piece},
		Since: h.frames() * h.between(35, 50) / 100, Exception: s.things[0], People: [2]int{people[0], people[len(people)-1]},
		lapses: map[int]int{},
	}
	h.Customs = append(h.Customs, s.custom)
	return true
}

// roomyPlaces lists, in a random order, a thing's places in the open where several fit and a person can be watched.
func (h *household) roomyPlaces(thing int) []world.Target {
	return lists.Where(lists.Shuffled(h.rng, h.things[thing].places), func(place world.Target) bool {
		return !place.Inside && h.w.Area(place.Piece) >= max(0.16, 3*h.footprint(thing)) && slices.Contains(h.sociable, place.Piece)
	})
}

// putAway has a person keep to the custom that has been kept to least, or lapse from it.
func (h *household) putAway() chore {
	const lapses = 0.17
	type option struct {
		*Custom
		branch int
	}
	var options []option
	for _, c := range h.Customs {
		for _, branch := range c.branches() {
			if c.Variety != Changed || c.branch(0, 0, h.w.Frame()) == branch {
				options = append(options, option{c, branch})
			}
		}
		if c.Variety == Changed {
			c.effort[1] = max(c.effort[1], c.effort[0]-6) // or the new custom would be made up for all at once
		}
	}
	if len(options) == 0 {
		return h.patrol()
	}
	o := slices.MinFunc(lists.Shuffled(h.rng, options), func(a, b option) int { return a.effort[a.branch] - b.effort[b.branch] })
	to := world.Target{Piece: o.Pieces[o.branch]}
	o.effort[o.branch]++
	if h.chance(lapses) {
		to = h.lapse(o.Custom, to)
	}
	h.clear(to, o.Things[0])
	c := h.by(to.Piece, func(person int) error {
		if o.Variety == Personal {
			person = o.People[o.branch]
		}
		if h.w.Holds(person) != world.None {
			return errNothing
		}
		err := h.deliver(person, to.Piece, to, o.Things, func(thing int) float64 {
			if o.Custom.branch(person, thing, h.w.Frame()) != o.branch {
				return 0
			}
			return 1
		})
		if err == nil && to.Piece == o.Pieces[o.branch] {
			o.effort[o.branch] += 2
			o.puts[o.branch] = append(o.puts[o.branch], h.w.Frame())
		}
		return err
	})
	c.tries = 3
	return c
}

// lapse draws another place than a custom's own. It uses none so often as to make a custom of it.
func (h *household) lapse(c *Custom, usual world.Target) world.Target {
	const most = 2
	for _, place := range lists.Shuffled(h.rng, h.things[c.Things[0]].places) {
		if onTop(place) && !slices.Contains(c.Pieces[:], place.Piece) && c.lapses[place.Piece] < most {
			c.lapses[place.Piece]++
			return place
		}
	}
	return usual
}

// clear has somebody, out of sight, use what lies at a place, so that there is room for a thing and such things to put away.
func (h *household) clear(place world.Target, thing int) {
	if !h.unseen(place.Piece) {
		return
	}
	for _, other := range lists.Shuffled(h.rng, h.at(place)) {
		inTheWay := h.things[other].set == h.things[thing].set || !h.hasRoom(thing, place, 1)
		if !inTheWay || h.mobility(other) == 0 || h.things[other].identical {
			continue
		}
		if to, ok := h.nextPlace(other, func(to world.Target) bool { return h.unseen(to.Piece) }); ok {
			_ = h.w.Shift(h.somebody(), other, to) // if it does not fit, it stays
		}
	}
}
