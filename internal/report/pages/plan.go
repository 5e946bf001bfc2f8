package pages

import (
	"fmt"
	"html/template"
	"slices"

	"github.com/paulmach/orb"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/recording"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/world"
)

// planOf draws as much as the recording knows: nothing, the house, or the house and all that moved.
func planOf(rec recording.Recording) template.HTML {
	scene, err := rec.Scene()
	if err != nil {
		return ""
	}
	var over house.Overlay
	j := rec.Journal()
	if drawn, ok := rec.(*recording.Drawn); ok {
		over.Path = drawn.Timeline().Path()
	} else {
		for t := 0.0; j.Frame(t) < j.Frames; t++ {
			if state, err := rec.State(j.Frame(t)); err == nil {
				over.Path = append(over.Path, state.Robot.At)
			}
		}
	}
	if len(over.Path) > 0 {
		over.Robot, over.Moves = &over.Path[0], movesOf(rec, scene)
	}
	return template.HTML(scene.House.PlanSVG(over)) // which escapes all its text
}

// movesOf draws an arrow to wherever a thing came to rest, from where it last lay.
func movesOf(rec recording.Recording, scene *world.Scene) []house.Move {
	j := rec.Journal()
	first, err := rec.State(0)
	if err != nil {
		return nil
	}
	var moves []house.Move
	lay := slices.Clone(first.Things)
	for _, e := range j.Events {
		if !slices.Contains([]journal.Action{journal.Place, journal.Drop, journal.Knock, journal.Shift}, e.Action) {
			continue
		}
		state, err := rec.State(e.Frame)
		if err != nil {
			continue
		}
		for i, thing := range scene.Things {
			if from, to := lay[i].At, state.Things[i].At; thing == e.Thing && from != to && state.Robot.Holding != i {
				moves = append(moves, house.Move{From: orb.Point{from[0], from[1]}, To: orb.Point{to[0], to[1]},
					Label: fmt.Sprintf("%s %s", clock(j.Time(e.Frame)), describe(e)), Other: e.Action == journal.Shift})
				lay[i] = state.Things[i]
			}
		}
	}
	return moves
}
