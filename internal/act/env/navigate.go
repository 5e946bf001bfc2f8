package env

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"rrbench/internal/act/skill"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/recording"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

func (k *Kinematic) navigate(c skill.Command) skill.Outcome {
	h := k.world.Scene().House
	rooms := k.rooms(c.Room)
	switch {
	case len(rooms) == 0:
		return outcome(skill.Unknown, "This house has no %s. Its rooms are: %s.", c.Room, strings.Join(lists.Distinct(h.RoomNames()), ", "))
	case c.Surface == "" || c.Surface == vocab.Floor:
		return k.toRoom(c, rooms)
	}
	pieces := k.named(c.Surface, rooms...)
	if len(pieces) == 0 {
		return outcome(skill.Unknown, "There is no %s there. %s", c.Surface, Holds(k.furniture(), h.Rooms[rooms[0]].Name()))
	}
	return k.toPiece(c, pieces)
}

// rooms lists the rooms that some words can mean. The only room of its type may be called by any colour, as in answers.
func (k *Kinematic) rooms(words string) []int {
	all := k.world.Scene().House.Rooms
	return lists.Where(lists.Indices(len(all)), func(i int) bool {
		return words == all[i].Name() || words == all[i].Type || journal.ParseThing(words).Category == all[i].Name()
	})
}

// named lists the pieces in some rooms that a word can mean.
func (k *Kinematic) named(surface string, rooms ...int) (pieces []int) {
	h := k.world.Scene().House
	for i, p := range h.Furniture {
		if !p.Fixture && slices.Contains(rooms, p.Room) && (p.Name == surface || slices.Contains(h.Aliases(i), surface)) {
			pieces = append(pieces, i)
		}
	}
	return pieces
}

// next is the least used of some things, rooms or pieces, and of those the nearest.
func (k *Kinematic) next(among, uses []int, position func(int) orb.Point) int {
	robot := k.world.Robot().At
	return slices.MinFunc(among, func(a, b int) int {
		return cmp.Or(cmp.Compare(uses[a], uses[b]), cmp.Compare(planar.Distance(robot, position(a)), planar.Distance(robot, position(b))))
	})
}

// find chooses among the things that some words mean, that are not shut in, and that keep accepts.
func (k *Kinematic) find(words string, keep func(thing int, rest world.Rest) bool) (int, bool) {
	scene, state := k.world.Scene(), k.world.State()
	var things []int
	for i, thing := range scene.Things {
		if !skill.Means(words, thing) || !k.exposed(i) {
			continue
		}
		if rest := scene.Rest(state, i); !rest.Held && (!rest.Inside || state.Open[rest.Piece] == 1) && keep(i, rest) {
			things = append(things, i)
		}
	}
	if len(things) == 0 {
		return world.None, false
	}
	return k.next(things, k.lifts, func(i int) orb.Point { return state.Things[i].Ground() }), true
}

// exposed tells whether a thing is in the house, and under no lid.
func (k *Kinematic) exposed(thing int) bool {
	return !k.world.Rest(thing).Away && !k.world.Shut(k.world.Container(thing))
}

// toRoom finds an object only on the floor or in view: to look over all the furniture would do
// the remembering for the controller.
func (k *Kinematic) toRoom(c skill.Command, rooms []int) skill.Outcome {
	w := k.world
	room := k.next(rooms, k.roomVisits, func(i int) orb.Point { return w.Scene().House.Rooms[i].Floor.Bound().Center() })
	noticed := func(in int) (int, bool) {
		return k.find(c.Object, func(thing int, rest world.Rest) bool {
			if rest.Room != in || c.Surface == vocab.Floor {
				return rest.Room == in && rest.Piece == world.None
			}
			return k.renderer.Coverage(w.State(), journal.Exo1).Things[thing].Pixels >= recording.Visible
		})
	}
	if thing, ok := noticed(w.Room()); ok && slices.Contains(rooms, w.Room()) {
		return k.toThing(thing)
	}
	if err := w.GoToRoom(room); err != nil {
		return outcome(skill.Blocked, "You cannot get to the %s: %v.", c.Room, err)
	}
	k.at = world.None
	k.roomVisits[room]++
	if thing, ok := noticed(room); ok {
		return k.toThing(thing)
	}
	name := w.Scene().House.Rooms[room].Name()
	o := outcome(skill.OK, "You are in the %s. %s", name, Holds(k.furniture(), name))
	if c.Object != "" {
		o = outcome(skill.Absent, "%s You see no %s on the floor.", o.Message, c.Object)
	}
	return arrived(o, "room", room, len(rooms))
}

// toPiece chooses the piece first, and only then looks at what lies on it.
func (k *Kinematic) toPiece(c skill.Command, pieces []int) skill.Outcome {
	w := k.world
	on := func(piece int) (int, bool) {
		return k.find(c.Object, func(_ int, rest world.Rest) bool { return rest.Piece == piece })
	}
	if thing, ok := on(k.at); ok && slices.Contains(pieces, k.at) && k.lifts[thing] == 0 {
		return k.toThing(thing)
	}
	piece := k.next(pieces, k.pieceVisits, func(i int) orb.Point { return w.Scene().House.Furniture[i].Blocks[0].Centre })
	k.pieceVisits[piece]++
	if thing, ok := on(piece); ok {
		return k.toThing(thing)
	}
	name := w.Scene().House.Furniture[piece].Name
	if err := w.ViewPiece(piece); err != nil {
		return outcome(skill.Blocked, "You cannot get to the %s: %v.", name, err)
	}
	k.at = piece
	o := outcome(skill.OK, "You stand at the %s in the %s.", name, w.Scene().Spot(w.Scene().On(piece)).Room)
	if c.Object != "" {
		o = k.mayHide(outcome(skill.Absent, "%s You see no %s there.", o.Message, c.Object), piece)
	}
	return arrived(o, "piece", piece, len(pieces))
}

// mayHide tells what there is to open at a piece.
func (k *Kinematic) mayHide(o skill.Outcome, piece int) skill.Outcome {
	w := k.world
	if w.Opens(piece) && w.State().Open[piece] < 1 {
		o = outcome(skill.Shut, "%s %s", o.Message, skill.PieceShut)
	}
	for i, thing := range w.Scene().Things {
		if w.Shut(i) && w.Rest(i) == w.Scene().On(piece) {
			o = outcome(skill.Shut, "%s %s", o.Message, skill.LidShut(thing))
		}
	}
	return o
}

// arrived says which of the places of one name an outcome is at.
func arrived(o skill.Outcome, kind string, index, alike int) skill.Outcome {
	o.At = fmt.Sprint(kind, " ", index)
	if alike > 1 {
		o.Message += fmt.Sprintf(" There are %d of that name; %s.", alike, skill.TryNext)
	}
	return o
}

func (k *Kinematic) toThing(thing int) skill.Outcome {
	w := k.world
	rest, name := w.Rest(thing), w.Scene().Things[thing]
	err := w.GoToThing(thing)
	if container := w.Container(thing); err != nil && container != world.None {
		err = w.GoToThing(container)
	}
	if err != nil {
		return outcome(skill.Blocked, "You cannot get to the %s: %v.", name, err)
	}
	k.at, k.beside = rest.Piece, thing
	spot := w.Scene().Spot(rest)
	return outcome(skill.OK, "The %s is within reach, at the %s in the %s.", name, spot.Surface, spot.Room)
}
