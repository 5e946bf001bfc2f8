package recording

import (
	"cmp"
	"slices"

	"rrbench/internal/core/fact"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// Sight tells what a frame shows: whatever is visible in it, and nothing else.
// Given several cameras, it tells what any of them shows.
func Sight(r Recording, camera string, frame int, others ...string) (fact.Sight, error) {
	scene, err := r.Scene()
	if err != nil {
		return fact.Sight{}, err
	}
	state, err := r.State(frame)
	if err != nil {
		return fact.Sight{}, err
	}
	var views []world.Coverage
	for _, camera := range append([]string{camera}, others...) {
		view, err := r.Coverage(camera, frame)
		if err != nil {
			return fact.Sight{}, err
		}
		views = append(views, view)
	}
	next, err := r.State(min(frame+1, r.Journal().Frames-1))
	if err != nil {
		return fact.Sight{}, err
	}
	sight := SightOf(scene, state, views...)
	// A falling thing does not rest on the furniture that it passes over.
	falls := func(seen fact.Seen) bool {
		const stillness = 0.005 // metres a frame
		return next.Things[seen.Instance].At.Sub(state.Things[seen.Instance].At).Len() > stillness
	}
	for i := range sight.Surfaces {
		sight.Surfaces[i].On = slices.DeleteFunc(sight.Surfaces[i].On, falls)
	}
	return sight, nil
}

// SightOf tells what views of a state show.
func SightOf(scene *world.Scene, state world.State, views ...world.Coverage) fact.Sight {
	var sight fact.Sight
	rooms := scene.House.Rooms
	if room := scene.House.RoomAt(state.Robot.At); room >= 0 {
		sight.Room = rooms[room].Name()
	}
	surface := func(rest world.Rest) *fact.Surface {
		instance := rest.Piece
		if rest.Piece == world.None {
			instance = -1 - rest.Room
		}
		at := slices.IndexFunc(sight.Surfaces, func(s fact.Surface) bool { return s.Instance == instance })
		if at < 0 {
			at = len(sight.Surfaces)
			spot := scene.Spot(rest)
			open := rest.Piece != world.None && state.Open[rest.Piece] > 0.5
			sight.Surfaces = append(sight.Surfaces, fact.Surface{Instance: instance, Name: spot.Surface, Room: spot.Room, Open: open})
		}
		return &sight.Surfaces[at]
	}
	for i, piece := range scene.House.Furniture {
		if !piece.Fixture && slices.ContainsFunc(views, func(v world.Coverage) bool { return v.Pieces[i].Pixels >= Visible }) {
			surface(scene.On(i))
		}
	}
	visible := visibleThings(scene, views)
	for _, i := range visible {
		seen := fact.Seen{Thing: scene.Things[i], Instance: i}
		if i == state.Robot.Pressing {
			sight.Touching = &seen
		}
		switch rest := scene.Rest(state, i); {
		case i == state.Robot.Holding:
			sight.Holding = &seen
		case rest.Held: // by a person, or in a container that is
		case rest.Inside:
			s := surface(rest)
			s.Inside = append(s.Inside, seen)
		default:
			s := surface(rest)
			s.On = append(s.On, seen)
		}
	}
	if scene.House.LivedIn {
		addHousehold(&sight, scene, state, views[0], visible)
	}
	return sight
}

// visibleThings are in alphabetical order, since their own order tells of their roles in the script.
func visibleThings(scene *world.Scene, views []world.Coverage) []int {
	visible := lists.Where(lists.Indices(len(scene.Things)), func(thing int) bool {
		return slices.ContainsFunc(views, func(v world.Coverage) bool { return v.Things[thing].Pixels >= Visible })
	})
	slices.SortStableFunc(visible, func(i, j int) int {
		a, b := scene.Things[i], scene.Things[j]
		return cmp.Or(cmp.Compare(a.Category, b.Category), cmp.Compare(a.Colour, b.Colour), cmp.Compare(a.Pattern, b.Pattern))
	})
	return visible
}
