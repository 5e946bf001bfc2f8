package generate

import (
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/sim/world"
)

// Stay is a place where a thing was shown at rest, measured from the state.
type Stay struct {
	world.Rest
	Place task.Place
	// Frame is a sampled frame in which it is visible there.
	Frame int
}

type view struct {
	state    world.State
	coverage world.Coverage
}

// cover tells what exo1 shows of a state. All frames of a dwell share one render.
func (s *Stage) cover(state world.State) world.Coverage {
	v := s.views[state.Robot]
	if !slices.Equal(v.state.Things, state.Things) || !slices.Equal(v.state.Open, state.Open) {
		v = view{state, s.renderer.Coverage(state, journal.Exo1)}
		s.views[state.Robot] = v
	}
	return v.coverage
}

// dwell keeps everything still, and gives a frame of that stretch which writers will see.
func (s *Stage) dwell() (sampled int) {
	start := s.world.Frame()
	s.world.Wait(dwell * world.FPS)
	s.unseen = slices.DeleteFunc(s.unseen, func(room int) bool { return room == s.world.Room() })
	frames := s.journal.Sampled(s.world.Frame())
	i, _ := slices.BinarySearch(frames, start)
	return frames[i]
}

// Show dwells on things that lie on one piece, in one view if they are close enough.
func (s *Stage) Show(things ...int) {
	s.show(things)
	s.label("Look at the " + s.scene.Spot(s.Rest(things[0])).Surface)
}

func (s *Stage) show(things []int) {
	s.showRoomCue(s.Rest(things[0]))
	s.drive(func(w *world.World) error { return w.View(things...) })
	frame, view := s.dwell(), s.cover(s.world.State())
	for _, thing := range things {
		switch {
		case s.recognisable(thing, view):
			if !s.shown(thing) {
				s.stays[thing] = append(s.stays[thing], Stay{s.Rest(thing), placeOf(&s.scene, s.Rest(thing)), frame})
			}
		case len(things) > 1:
			s.show([]int{thing})
		default:
			Require(false, "a thing cannot be seen where it lies")
		}
	}
	for piece, patch := range view.Pieces {
		if patch.Pixels >= cuePixels && s.House.Tells(piece) {
			s.known[s.House.Furniture[piece].Room] = true
		}
	}
}

// recognisable tells whether the present view shows enough of a thing to name it.
func (s *Stage) recognisable(thing int, view world.Coverage) bool {
	pixels := view.Things[thing].Pixels
	return pixels >= recording.Visible && isUnhidden(s.renderer, s.world.State(), thing, pixels)
}

// cuePixels is how many pixels of a piece it takes to be sure what it is.
const cuePixels = 20 * recording.Visible

func (s *Stage) shown(thing int) bool {
	stays := s.stays[thing]
	return len(stays) > 0 && stays[len(stays)-1].Rest == s.Rest(thing)
}

// showRoomCue shows what tells the type of a room, unless the work ahead will.
func (s *Stage) showRoomCue(ahead world.Rest) {
	cues := s.cues(ahead.Room)
	if s.known[ahead.Room] || slices.Contains(cues, ahead.Piece) {
		return
	}
	for _, cue := range cues {
		w := s.world.Clone()
		if w.ViewPiece(cue) == nil && s.cover(w.State()).Pieces[cue].Pixels >= cuePixels {
			s.drive(func(w *world.World) error { return w.ViewPiece(cue) })
			s.dwell()
			s.known[ahead.Room] = true
			return
		}
	}
}

// SkipRoomCues is for recordings whose answers name no room.
func (s *Stage) SkipRoomCues() {
	for room := range s.House.Rooms {
		s.known[room] = true
	}
}

func (s *Stage) cues(room int) []int {
	var cues []int
	for i, piece := range s.House.Furniture {
		if piece.Room == room && s.House.Tells(i) {
			cues = append(cues, i)
		}
	}
	return cues
}

// Reveal shows a thing, and opens and shuts its drawer or the fridge if it lies inside.
func (s *Stage) Reveal(thing int) {
	rest := s.Rest(thing)
	if rest.Inside {
		s.Open(rest.Piece)
		defer s.Close(rest.Piece)
	}
	s.Show(thing)
}
