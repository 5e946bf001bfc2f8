package audit

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/task"
	"rrbench/internal/family/locate"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

var (
	saysMoved    = regexp.MustCompile(`(?i)\b(moved|carried|carrying|handled|took|dropped|put down)\b`)
	saysAll      = regexp.MustCompile(`(?i)\b(all|every|each|both)\b`)
	saysFirst    = regexp.MustCompile(`(?i)\b(first|originally|start(ed)?|beginning)\b`)
	saysPrevious = regexp.MustCompile(`(?i)\b(before|previous(ly)?|last)\b`)
)

// meant lists the things of a category that the words of a Finding or Restore query fit.
func (in *inquiry) meant(category string) []int {
	things := in.things(func(c string) bool { return c == category })
	narrow := func(keep func(thing int) bool) {
		if kept := lists.Where(things, keep); len(kept) > 0 {
			things = kept
		}
	}
	narrow(func(thing int) bool {
		named := in.scene.Things[thing]
		return named.Colour != "" && strings.Contains(strings.ToLower(in.Text), named.String())
	})
	if _, restore := in.truth.(locate.RestoreTruth); restore || saysMoved.MatchString(in.Text) {
		narrow(func(thing int) bool { return len(in.past.until(thing, in.Frame)) > 1 })
	}
	return things
}

// origins lists the stays that a Restore query's words can mean a thing to go back to.
func (in *inquiry) origins(thing int) []stay {
	stays := in.past.until(thing, in.Frame)
	first, previous := stays[0], stays[max(len(stays)-2, 0)]
	switch asksFirst, asksPrevious := saysFirst.MatchString(in.Text), saysPrevious.MatchString(in.Text); {
	case asksFirst && !asksPrevious, first.Rest == previous.Rest:
		return []stay{first}
	case asksPrevious && !asksFirst:
		return []stay{previous}
	}
	return []stay{first, previous}
}

// is tells whether a place of the truth has the words of a measured one.
func (t *take) is(place task.Place, rest world.Rest) bool {
	spot := t.scene.Spot(rest)
	return !rest.Held && place.Surface == spot.Surface && (place.Room == "" || place.Room == spot.Room)
}

// fits tells whether a thing is, and was, where an item says.
func (in *inquiry) fits(it item, thing int) bool {
	return in.scene.Things[thing].Category == it.Category && in.is(it.Now, in.past.at(thing, in.Frame).Rest) &&
		(!it.returns || slices.ContainsFunc(in.origins(thing), func(s stay) bool { return in.is(it.Original, s.Rest) }))
}

// subjects lists the things that an item stands for: those that fit it, or else all that are meant.
func (in *inquiry) subjects(it item) []int {
	meant := in.meant(it.Category)
	if fitting := lists.Where(meant, func(thing int) bool { return in.fits(it, thing) }); len(fitting) > 0 {
		return fitting
	}
	return meant
}

// evidence lists the stays that one must have seen to answer.
func (in *inquiry) evidence() []stay {
	var stays []stay
	for _, it := range in.items() {
		for _, thing := range in.subjects(it) {
			stays = append(stays, in.past.at(thing, in.Frame))
			if it.returns {
				stays = append(stays, in.origins(thing)...)
			}
		}
	}
	for _, rule := range in.rules() {
		stays = append(stays, rule.kept...)
	}
	slices.SortFunc(stays, func(a, b stay) int { return cmp.Or(a.thing-b.thing, a.from-b.from) })
	return slices.Compact(stays)
}

// pieces lists the furniture that a spot's words fit.
func (t *take) pieces(spot journal.Spot) []int {
	var pieces []int
	for i, piece := range t.scene.House.Furniture {
		if piece.Name == spot.Surface && (spot.Room == "" || spot.Room == t.scene.House.Rooms[piece.Room].Type) {
			pieces = append(pieces, i)
		}
	}
	return pieces
}
