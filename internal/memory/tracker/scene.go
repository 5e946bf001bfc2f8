package tracker

import (
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
)

// scene is the reports taken apart, and the best explanation of them so far.
type scene struct {
	vocab  *vocab.Vocabulary
	frames []frame
	// views and sightings are in the order of their frames.
	views     []view
	sightings []sighting

	roomNames, surfaceNames, objectNames, colours *naming
	floor                                         int

	// roomChances gives, for each frame, the chance of each type of room.
	roomChances [][]float64
	// pieces group the views of one piece of furniture, and tracks the sightings of one thing.
	pieces, tracks [][]int
	// inView lists the pieces of each frame.
	inView [][]int
	// clash is the score for two items of one frame in one group.
	clash float64
	// shifted is the log odds that somebody else moves a thing.
	shifted float64
}

// view is a surface as reported in one frame.
type view struct {
	frame, name, room int
	open              bool
	// here means in the room of the camera, and not beyond a doorway.
	here      bool
	sightings []int

	// chances are those of each type of room, and likeliest is the best of them.
	chances   []float64
	likeliest int
	piece     int
	// before and after weigh the piece's other views: how surely they would have shown a
	// thing on it (0) or inside it (1).
	before, after [2]float64
}

// sighting is a thing as reported in one frame.
type sighting struct {
	frame, name, colour int
	view                int // or inHand
	depth               int // 1 if inside the furniture
	pressed             bool

	previous, next int // sightings of the same thing, or -1
}

const inHand = -1

// Scores for two items of one frame in one group. Both are finite, so that sums stay numbers.
const (
	crowded    = -3.0
	impossible = -1e6
)

// explain works out which reports concern the same furniture and the same things. Rooms,
// pieces and tracks each lean on the others, so they are refined in turn.
func explain(v *vocab.Vocabulary, frames []frame, shifted float64) *scene {
	s := newScene(v, frames)
	s.shifted = shifted
	s.guessTracks()
	s.calibrate()
	s.locate()
	s.guessPieces()
	// At first a group may hold two items of one frame, so that the better can oust the worse.
	for _, clash := range []float64{crowded, impossible} {
		s.clash = clash
		s.settlePieces()
		s.settleTracks()
		s.calibrate()
		s.locate()
	}
	return s
}

func newScene(v *vocab.Vocabulary, frames []frame) *scene {
	s := &scene{vocab: v, frames: frames, roomNames: newNaming(v.Names(vocab.Room)), surfaceNames: newNaming(v.Names(vocab.Surface)),
		objectNames: newNaming(v.Names(vocab.Object)), colours: newNaming(journal.Colours)}
	s.floor = s.surfaceNames.number(vocab.Floor)
	for i, f := range frames {
		s.roomNames.number(f.Room)
		first := len(s.sightings)
		for _, surface := range f.Surfaces {
			s.views = append(s.views, view{frame: i, name: s.surfaceNames.number(surface.Name), room: s.roomNames.number(surface.Room),
				open: surface.Open || len(surface.Inside) > 0, here: surface.Room == f.Room})
			for depth, things := range [][]journal.Thing{surface.On, surface.Inside} {
				for _, thing := range things {
					s.sight(i, thing, len(s.views)-1, depth)
				}
			}
		}
		if f.Pressing.Category != "" {
			s.notePress(i, f.Pressing, first)
		}
		if f.Holding.Category != "" {
			s.sight(i, f.Holding, inHand, 0)
		}
	}
	return s
}

func (s *scene) sight(frame int, thing journal.Thing, at, depth int) {
	if at != inHand {
		s.views[at].sightings = append(s.views[at].sightings, len(s.sightings))
	}
	name := s.objectNames.number(thing.Category)
	if _, known := s.objectNames.alike[name]; !known {
		s.objectNames.alike[name] = nil
		for _, other := range s.vocab.LookAlikes(thing.Category) {
			s.objectNames.alike[name] = append(s.objectNames.alike[name], s.objectNames.number(other))
		}
	}
	s.sightings = append(s.sightings, sighting{frame: frame, name: name, colour: s.colours.number(thing.Colour), view: at, depth: depth})
}

// notePress marks the pressed appliance among a frame's sightings, which begin at first.
// If it was not listed, it is taken to stand on the frame's last surface.
func (s *scene) notePress(frame int, thing journal.Thing, first int) {
	i := slices.IndexFunc(s.sightings[first:], func(seen sighting) bool { return s.objectNames.word(seen.name) == thing.Category })
	if i < 0 {
		if len(s.frames[frame].Surfaces) == 0 {
			s.views = append(s.views, view{frame: frame, name: missing, room: s.roomNames.number(s.frames[frame].Room), here: true})
		}
		i = len(s.sightings) - first
		s.sight(frame, thing, len(s.views)-1, 0)
	}
	s.sightings[first+i].pressed = true
}

func (s *scene) time(frame int) float64 { return s.frames[frame].At.T }
