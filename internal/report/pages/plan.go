package pages

import (
	"html/template"
	"slices"

	"github.com/paulmach/orb"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/recording"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/world"
)

// planOf draws as much as the recording knows: nothing, the house, or the house and all that moved.
// It also gives the time of each arrow.
func planOf(rec recording.Recording) (template.HTML, []float64) {
	scene, err := rec.Scene()
	if err != nil {
		return "", nil
	}
	var times []float64
	over := house.Overlay{Path: pathOf(rec)}
	if len(over.Path) > 0 {
		over.Robot = &over.Path[0]
		over.Moves, times = movesOf(rec, scene)
	}
	if len(rec.Journal().Days) > 0 {
		over.Path = nil // hours of patrols would cover the floor
	}
	return template.HTML(scene.House.PlanSVG(over)), times // which escapes all its text
}

func pathOf(rec recording.Recording) (path []orb.Point) {
	if drawn, ok := rec.(*recording.Drawn); ok {
		return drawn.Timeline().Path()
	}
	j := rec.Journal()
	for t := 0.0; j.Frame(t) < j.Frames; t++ {
		if state, err := rec.State(j.Frame(t)); err == nil {
			path = append(path, state.Robot.At)
		}
	}
	return path
}

// movesOf draws an arrow to wherever a thing came to rest, from where it last lay. One that enters the house gets a dot.
func movesOf(rec recording.Recording, scene *world.Scene) (moves []house.Move, times []float64) {
	j := rec.Journal()
	first, err := rec.State(0)
	if err != nil {
		return nil, nil
	}
	lay := slices.Repeat([]world.State{first}, len(scene.Things))
	for _, e := range j.Events {
		if !slices.Contains([]journal.Action{journal.Place, journal.Drop, journal.Knock, journal.Shift}, e.Action) {
			continue
		}
		state, err := rec.State(e.Frame)
		if err != nil {
			continue
		}
		for i, thing := range scene.Things {
			if thing != e.Thing || lay[i].Things[i].At == state.Things[i].At || scene.Rest(state, i).Held {
				continue
			}
			move := house.Move{From: lay[i].Things[i].Ground(), To: state.Things[i].Ground(), Label: clock(j.Clock(e.Frame)) + " " + describe(e), Other: !e.Own()}
			if scene.Rest(lay[i], i).Away {
				move.From = move.To
			}
			if !scene.Rest(state, i).Away {
				moves, times = append(moves, move), append(times, seconds(j, e.Frame))
			}
			lay[i] = state
		}
	}
	return moves, times
}
