package generate

import (
	"math/rand/v2"
	"slices"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/life"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/reference"
	"rrbench/internal/data/task"
	"rrbench/internal/sim/render"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// Moment is a household as it stands when queries are asked: what truly happened, by ids, and
// apart from that what the ideal observer knows, by looks.
type Moment struct {
	*life.Life
	Scene *world.Scene
	Vocab *vocab.Vocabulary
	Rand  *rand.Rand
	Frame int
	// Past lists the periods so far.
	Past []life.Period

	played
	renderer *render.Renderer
	log      *fact.Log
	// glimpses are the sampled frames so far, and unwatched those to come.
	glimpses  []glimpse
	unwatched []int
	// lastSeen is the latest of them in which each thing lay in view, or None.
	lastSeen []int
	clear    map[fact.Fact]bool
	// clues lists for each thing the ways of pointing at it by what happened.
	clues map[int][]reference.Ref
}

func newMoment(context string, l *life.Life, scene *world.Scene, v *vocab.Vocabulary, r *rand.Rand) *Moment {
	m := &Moment{
		Life: l, Scene: scene, Vocab: v, Rand: r, played: played{journal: l.Journal, scene: *scene, timeline: l.Timeline},
		renderer: render.New(scene), log: fact.NewLog(nil), clear: map[fact.Fact]bool{}, clues: map[int][]reference.Ref{},
		lastSeen: slices.Repeat([]int{world.None}, len(scene.Things)),
	}
	m.journal.Context, m.journal.Events = context, scene.Describe(l.Timeline.Events)
	m.unwatched, m.log.Clear = m.journal.Sampled(m.journal.Frames-1), m.isClear
	return m
}

// advance watches the sampled frames up to the end of a period. It tells whether nothing movable is then in view.
func (m *Moment) advance(period int) bool {
	fresh := m.Periods[len(m.Past) : period+1]
	m.Past, m.Frame = m.Periods[:period+1], m.Periods[period].Last
	for ; len(m.unwatched) > 0 && m.unwatched[0] <= m.Frame; m.unwatched = m.unwatched[1:] {
		m.watch(m.unwatched[0])
	}
	for _, p := range fresh {
		m.gatherClues(p)
	}
	view := m.renderer.Coverage(m.Timeline.At(m.Frame), journal.Exo1)
	return !slices.ContainsFunc(slices.Concat(view.Things, view.People), func(p world.Patch) bool { return p.Pixels > 0 })
}

func (m *Moment) watch(frame int) {
	state := m.Timeline.At(frame)
	view := m.renderer.Coverage(state, journal.Exo1)
	g := newGlimpse(m.Scene, state, view)
	g.frame, g.clock, g.robot = frame, m.Clock(frame), state.Robot
	g.sight = recording.SightOf(m.Scene, state, view)
	m.glimpses = append(m.glimpses, g)
	m.log.Add(g.sight.Facts(g.clock))
	for _, surface := range g.sight.Surfaces {
		for _, seen := range slices.Concat(surface.On, surface.Inside) {
			m.lastSeen[seen.Instance] = frame
		}
	}
}

// Clock is the time of a frame.
func (m *Moment) Clock(frame int) float64 { return m.journal.Clock(frame) }

// Chance is true with probability p.
func (m *Moment) Chance(p float64) bool { return m.Rand.Float64() < p }

// Things lists the things whose looks fit.
func (m *Moment) Things(fits func(journal.Thing) bool) []int {
	return lists.Where(lists.Indices(len(m.Scene.Things)), func(thing int) bool { return fits(m.Scene.Things[thing]) })
}

// Alike lists the things that have a look.
func (m *Moment) Alike(look journal.Thing) []int {
	return m.Things(func(t journal.Thing) bool { return t == look })
}

// Person finds who wears a colour.
func (m *Moment) Person(colour string) int {
	return slices.IndexFunc(m.Scene.People, func(p world.Person) bool { return p.Colour == colour })
}

// Period finds the frames and the name of a period.
func (m *Moment) Period(p journal.Period) life.Period {
	return m.Past[slices.IndexFunc(m.Past, func(past life.Period) bool { return past.Period == p })]
}

// LastSeen is the stay in which a thing last lay in a sampled frame, and that frame.
func (m *Moment) LastSeen(thing int) (life.Stay, int) {
	frame := m.lastSeen[thing]
	Require(frame != world.None, "a thing was never seen")
	return m.Stay(thing, frame), frame
}

// Spot puts a piece into words.
func (m *Moment) Spot(piece int) journal.Spot { return m.Scene.Spot(m.Scene.On(piece)) }

// Place is a piece as a truth names it.
func (m *Moment) Place(piece int) task.Place {
	Require(piece != world.None, "a thing is on no furniture")
	return placeOf(m.Scene, m.Scene.On(piece))
}

// Any draws one of the choices, and gives the query up if there are none.
func Any[T any](m *Moment, choices []T) T {
	Require(len(choices) > 0, "there is nothing to ask about")
	return lists.OneOf(m.Rand, choices)
}
