package pages

import (
	"fmt"
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/table"
)

// thingPage is one thing's true history beside what the memories believed, at each moment when queries are asked.
type thingPage struct {
	Name, Trouble string
	Context       link
	// Alike counts the other things with the same look, which no note can tell from it.
	Alike   int
	Days    []thingDay
	Pending bool
}

type thingDay struct {
	At      event
	Place   string
	Events  []event
	Beliefs []belief
}

type belief struct {
	Label seriesLabel
	// Outcome is "right", "wrong" or "no note".
	Outcome, Place, Line string
}

// thingsIn lists the things that some queries rest on.
func thingsIn(queries ...*task.Query) (things []int) {
	for _, q := range queries {
		for _, e := range q.Evidence {
			things = append(things, e.Thing)
		}
	}
	return lists.Where(lists.Distinct(things), func(thing int) bool { return thing != world.None })
}

func (d *draft) thingLinks(rec recording.Recording, queries ...*task.Query) (links []link) {
	scene, err := rec.Scene()
	for _, thing := range thingsIn(queries...) {
		if err == nil && thing >= 0 && thing < len(scene.Things) {
			links = append(links, link{Text: scene.Things[thing].String(), Href: d.href(thingPath(queries[0].Context, thing))})
		}
	}
	return links
}

func (d *draft) thing(c *shownContext, thing int) (any, error) {
	p := &thingPage{Name: fmt.Sprint("thing ", thing), Context: d.contextLink(c.id), Pending: !d.examined}
	if err := d.addHistory(p, c, thing); err != nil {
		p.Trouble = err.Error()
	}
	d.template, d.title, d.tab = "thing", p.Name+" in "+c.id, contextsPage
	return p, nil
}

func (d *draft) addHistory(p *thingPage, c *shownContext, thing int) error {
	rec, err := d.recording(c.id)
	if err != nil {
		return err
	}
	scene, err := rec.Scene()
	if err != nil {
		return err
	}
	if thing < 0 || thing >= len(scene.Things) {
		return fmt.Errorf("the recording has only %d things", len(scene.Things))
	}
	j, look := rec.Journal(), scene.Things[thing]
	p.Name, p.Alike = look.String(), len(lists.Where(scene.Things, func(other journal.Thing) bool { return other == look }))-1
	moves, from := movesOfThing(rec, scene, thing), -1
	for _, frame := range lists.Distinct(lists.Map(c.queries, func(q *task.Query) int { return q.Frame })) {
		state, err := rec.State(frame)
		if err != nil {
			return err
		}
		rest := scene.Rest(state, thing)
		day := thingDay{At: eventAt(j, frame, "", ""), Place: restWords(scene, state, thing), Beliefs: d.beliefs(c, frame, look, scene.Spot(rest))}
		for _, e := range lists.Where(moves, func(e journal.Event) bool { return from < e.Frame && e.Frame <= frame }) {
			day.Events = append(day.Events, eventOf(j, e))
		}
		p.Days, from = append(p.Days, day), frame
	}
	return nil
}

// movesOfThing goes by ids where the recording has them, and otherwise by look.
func movesOfThing(rec recording.Recording, scene *world.Scene, thing int) []journal.Event {
	if drawn, ok := rec.(*recording.Drawn); ok && drawn.Timeline().Events != nil {
		return scene.Describe(lists.Where(drawn.Timeline().Events, func(e world.Event) bool { return e.Thing == thing }))
	}
	return lists.Where(rec.Journal().Events, func(e journal.Event) bool { return e.Thing == scene.Things[thing] })
}

func restWords(scene *world.Scene, state world.State, thing int) string {
	rest := scene.Rest(state, thing)
	switch {
	case rest.Away:
		return "out of the house"
	case rest.Held:
		return "being carried"
	}
	where := scene.Spot(rest)
	words := where.Preposition() + " " + placeWords(where)
	if container := state.Container(thing); container != world.None {
		return "in the " + scene.Things[container].String() + " " + words
	}
	return words
}

func (d *draft) beliefs(c *shownContext, frame int, look journal.Thing, truth journal.Spot) (beliefs []belief) {
	const longest = 300
	for _, e := range c.memories {
		held := e.series.run.explained.Beliefs(c.id, e.Memory, frame)
		if len(held) == 0 {
			continue
		}
		b := belief{Label: e.series.label(), Outcome: "no note"}
		if note, ok := held[look]; ok {
			b.Outcome, b.Place, b.Line = "wrong", placeWords(note.Where), table.Clip(note.Line, longest)
			if note.Where.Surface == truth.Surface && slices.Contains([]string{truth.Room, ""}, note.Where.Room) {
				b.Outcome = "right"
			}
		}
		beliefs = append(beliefs, b)
	}
	return beliefs
}
