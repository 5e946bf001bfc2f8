package pages

import (
	"cmp"
	"slices"
	"strings"

	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/report/explain"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// roleWords say what a frame is evidence of, beside any thing in it.
var roleWords = map[task.Role]string{task.Now: "where it is now", task.Original: "where it was", task.Store: "where such things are kept",
	task.Seen: "seen", task.Handled: "handled", task.Surveyed: "a whole piece in view", task.Room: "shows which room this is"}

// evidence shows the frames that a query's answer rests on, in the order of time. Things in one frame share a figure.
func (d *draft) evidence(rec recording.Recording, q *task.Query) []figure {
	var figures []figure
	scene, err := rec.Scene()
	if err != nil {
		scene = new(world.Scene)
	}
	livedIn := len(rec.Journal().Days) > 0
	for _, frame := range lists.Distinct(lists.Map(q.Evidence, func(e task.Evidence) int { return e.Frame })) {
		shown := lists.Where(q.Evidence, func(e task.Evidence) bool { return e.Frame == frame })
		things := lists.Map(shown, func(e task.Evidence) int { return e.Thing })
		captions := lists.Map(shown, func(e task.Evidence) string { return caption(scene, e, livedIn || len(q.Commands) == 0) })
		figures = append(figures, d.boxed(rec, frame, strings.Join(slices.Compact(captions), "; "), things...))
	}
	if livedIn { // where the evidence has the units too
		return figures
	}
	return append(figures, d.units(rec, scene, q)...)
}

func caption(scene *world.Scene, e task.Evidence, withRole bool) string {
	var words []string
	if e.Thing >= 0 && e.Thing < len(scene.Things) {
		words = append(words, scene.Things[e.Thing].String())
	}
	if withRole && roleWords[e.Role] != "" {
		words = append(words, roleWords[e.Role])
	}
	return cmp.Or(strings.Join(words, ": "), "Evidence")
}

// units shows the first sampled frame after each unit of a pending task.
func (d *draft) units(rec recording.Recording, scene *world.Scene, q *task.Query) []figure {
	const most = 12
	family, _ := d.Grading.Families.Get(q.Family)
	explainer, ok := family.(task.Explainer)
	truth := d.truthOf(q)
	if !ok || truth == nil {
		return nil
	}
	var figures []figure
	j := rec.Journal()
	sampled := j.Sampled(min(q.Frame, j.Frames-1))
	for _, unit := range explain.Units(d.vocab(), rec, q, truth, explainer.Needs(d.vocab(), q, truth)) {
		if i, _ := slices.BinarySearch(sampled, j.Frame(unit.T)); i < len(sampled) && len(figures) < most {
			figures = append(figures, d.boxed(rec, sampled[i], "after "+unit.String(), slices.Index(scene.Things, unit.Thing)))
		}
	}
	return figures
}
