package life

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/route"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

var outOfTheHouse = world.Target{Piece: world.None, Away: true}

func (h *household) findPieces() error {
	const fewest = 8
	told := map[int]bool{}
	for i, piece := range h.house.Furniture {
		told[piece.Room] = told[piece.Room] || h.house.Tells(i)
	}
	for i, piece := range h.house.Furniture {
		if h.house.Unique(i) && told[piece.Room] && h.w.Clone().Survey(i, false) == nil {
			h.pieces = append(h.pieces, i)
		}
	}
	h.sociable = lists.Where(h.pieces, h.isSociable)
	if len(h.pieces) < fewest || len(h.sociable) < fewest/2 {
		return errors.New("too little furniture has a name of its own")
	}
	return nil
}

func (h *household) isSociable(piece int) bool {
	const tries, enough = 4, 2
	w, successes := h.w.Clone(), 0
	for range tries {
		if w.Survey(piece, true) == nil && w.Pass(0, piece, 0) == nil {
			successes++
		}
	}
	return successes >= enough
}

// setOut gives each thing its places and puts it at home. What finds no room starts out of the house.
func (h *household) setOut() {
	for _, s := range h.sets {
		h.w.Pool(slices.Concat(s.things, s.partner.things)...)
	}
	order := lists.Shuffled(h.rng, h.allThings())
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(h.urgency(b), h.urgency(a)) })
	for _, i := range order {
		t := &h.things[i]
		t.places, t.home = h.placesFor(i), outOfTheHouse
		for _, place := range lists.Shuffled(h.rng, t.places) {
			if h.hasRoom(i, place, 0.85) && h.w.Try(func() error { return h.w.Put(i, place) }, h.pressable(i)) == nil {
				t.home = place
				break
			}
		}
	}
}

// pressable refuses an appliance that cannot be worked from the front.
func (h *household) pressable(thing int) func() error {
	return func() error {
		if h.catalog.Object(h.things[thing].category).Button == nil {
			return nil
		}
		w := h.w.Clone()
		return cmp.Or(w.GoToThing(thing), inFront(w, thing))
	}
}

func inFront(w *world.World, thing int) error {
	const widest = 1.0 // radians
	pose := w.State().Things[thing]
	if math.Abs(route.Turn(pose.Yaw, route.Bearing(pose.Ground(), w.Robot().At))) > widest {
		return errors.New("the button is out of sight")
	}
	return nil
}

// urgency puts first the things that must be there, and then the large ones.
func (h *household) urgency(thing int) int {
	switch s := h.things[thing].set; {
	case s.forJobs || h.isContainer(thing):
		return 2
	case h.footprint(thing) > 0.08:
		return 1
	}
	return 0
}

func (h *household) placesFor(thing int) (places []world.Target) {
	t := h.things[thing]
	for _, piece := range h.pieces {
		name := h.house.Furniture[piece].Name
		if slices.Contains(t.never, h.house.Rooms[h.house.Furniture[piece].Room].Type) {
			continue
		}
		for _, place := range []world.Target{{Piece: piece}, {Piece: piece, Inside: true}} {
			believable := slices.Contains(t.on, name) && !place.Inside || slices.Contains(t.inside, name) && place.Inside
			if believable && (!place.Inside || !t.identical && !t.forJobs && h.w.Fits(thing, place)) {
				places = append(places, place)
			}
		}
	}
	return places
}

func (h *household) footprint(thing int) float64 {
	const margin = 0.04
	size := h.w.Size(thing)
	return (size.X() + margin) * (size.Y() + margin)
}

// at lists the things that lie loose at a place.
func (h *household) at(place world.Target) []int {
	return lists.Where(h.allThings(), func(thing int) bool { return h.isAt(thing, place) && h.w.Container(thing) == world.None })
}

func (h *household) isAt(thing int, place world.Target) bool {
	rest := h.w.Rest(thing)
	return rest.Piece == place.Piece && rest.Inside == place.Inside && rest.Away == place.Away && !rest.Held
}

// hasRoom tells whether a place, with the thing, would be at most so full. Things that look the same are never together.
func (h *household) hasRoom(thing int, place world.Target, fullness float64) bool {
	const mostOnTop, mostInside, covered = 9, 3.6, 0.66
	there, used := h.at(place), h.footprint(thing)
	for _, other := range there {
		used += h.footprint(other)
		if h.Scenes[0].Things[other] == h.Scenes[0].Things[thing] && h.things[thing].identical {
			return false
		}
	}
	if place.Inside {
		return float64(len(there)+1) <= fullness*mostInside
	}
	return float64(len(there)+1) <= fullness*mostOnTop && (len(there) == 0 || used <= fullness*covered*h.w.Area(place.Piece))
}

// nextPlace draws where a thing goes: often home, and otherwise evenly among its places that have room.
func (h *household) nextPlace(thing int, suits func(world.Target) bool) (world.Target, bool) {
	const homing = 0.6
	t := h.things[thing]
	places := lists.Shuffled(h.rng, t.places)
	if h.chance(homing) && !t.home.Away {
		places = slices.Insert(places, 0, t.home)
	}
	for _, place := range places {
		if suits(place) && h.w.Rest(thing).Piece != place.Piece && h.hasRoom(thing, place, 1) {
			return place, true
		}
	}
	return world.Target{}, false
}

func onTop(place world.Target) bool { return !place.Inside }

func (h *household) isContainer(thing int) bool {
	return h.catalog.Object(h.things[thing].category).Floor > 0
}

// mobility is a thing's weight in the draw of what is moved next.
func (h *household) mobility(thing int) float64 {
	t := h.things[thing]
	switch rest := h.w.Rest(thing); {
	case rest.Held || t.busy || h.catalog.Object(t.category).Button != nil:
		return 0
	case h.w.Container(thing) != world.None:
		return 0.6
	case h.isContainer(thing):
		return 1 + 4*float64(len(h.w.Contents(thing)))
	case t.identical:
		return 2
	case t.home.Away || h.isAt(thing, t.home):
		return t.restless
	}
	return 2.5 * t.restless // what was left about is soon tidied
}

// unseen tells whether no camera can see a place now.
func (h *household) unseen(piece int) bool {
	if piece == world.None || !h.w.OutOfSight(piece) {
		return piece == world.None
	}
	// Lines of sight can miss what a doorway shows.
	if robot := h.w.Robot(); robot != h.viewpoint {
		h.viewpoint, h.view = robot, h.renderer.Coverage(h.w.State(), journal.Exo1)
	}
	return h.view.Pieces[piece].Pixels == 0
}

// Describe names a piece as people do: "the desk in the blue bedroom".
func Describe(h *house.House, piece int) string {
	p := h.Furniture[piece]
	return journal.Spot{Room: h.Rooms[p.Room].Name(), Surface: p.Name}.Name()
}
