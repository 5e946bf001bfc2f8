package resume

import (
	"rrbench/internal/core/journal"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/task"
	"rrbench/internal/sim/shape"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// job is a counted task as the script plays it.
type job struct {
	s     *generate.Stage
	kind  Kind
	count int
	// things are the appliance, or what is to be moved with one to spare.
	things   []int
	from, to world.Target
	said     journal.Utterance
	// done counts the units that the first twin has done, which steers both.
	done int
}

func newJob(s *generate.Stage, kind Kind) *job {
	j := &job{s: s, kind: kind}
	switch kind {
	case Press:
		appliance := func(c string) bool { return shape.Object(c).Button != nil }
		j.count, j.things = s.Between(3, 6), s.AddThings(s.Categories(1, appliance)[0], 1)
	case Move, Basket:
		j.count = lists.OneOf(s.Rand, []int{3, 3, 4, 4, 5})
		span := 0.3
		if kind == Basket {
			j.count, span = min(j.count, 4), 0.2
		}
		n := j.count + 1 // or a robot that overcounts would run out of things, and be right by luck
		several := func(c string) bool { return s.Varied(c, n) && generate.Portable(c) && s.Span(c) < span }
		j.things = s.AddThings(s.Categories(1, several)[0], n)
	}
	return j
}

func (j *job) setOut() {
	s := j.s
	if j.kind == Visit {
		return
	}
	taken := basket
	if j.kind != Press {
		j.to = s.Claim(j.things[:j.count], func(name string) bool { return (name == basket) == (j.kind == Basket) })
		taken = s.Spot(j.to.Piece).Surface
	}
	j.from = s.Claim(j.things, func(name string) bool { return name != taken && name != basket })
	s.Put(j.from, j.things...)
}

// order gives the command, and has the robot look the work over.
func (j *job) order() {
	s := j.s
	var text string
	switch j.kind {
	case Visit:
		text = lists.OneOf(s.Rand, visitOrders)
	case Press:
		text = s.Phrase(pressOrders, s.Category(j.things[0]), numbers[j.count])
	default:
		text = s.Phrase(moveOrders, numbers[j.count], s.Vocab.Plural(s.Category(j.things[0])),
			name(s, j.from.Piece), generate.Preposition(s.Spot(j.to.Piece).Surface, false), name(s, j.to.Piece))
	}
	j.said = say(s, text)
	if j.kind == Visit {
		s.NoteRooms()
	} else {
		s.Show(j.things...)
	}
}

// command is what the job's order means.
func (j *job) command() Command {
	c := Command{Kind: j.kind, Count: j.count}
	if j.kind != Visit {
		c.Category = j.s.Category(j.things[0])
	}
	if j.kind == Move || j.kind == Basket {
		c.From, c.To = named(j.s, j.from.Piece), named(j.s, j.to.Piece)
	}
	return c
}

// named is how a piece is spoken of: with its room if the house has another of its kind.
func named(s *generate.Stage, piece int) journal.Spot {
	spot := s.Spot(piece)
	if len(s.Instances(spot.Surface)) > 1 {
		return journal.Spot{Room: spot.Room, Surface: spot.Surface}
	}
	return journal.Spot{Surface: spot.Surface}
}

func name(s *generate.Stage, piece int) string {
	return named(s, piece).Name()
}

// left is how many units the script still has to play.
func (j *job) left() int {
	if j.kind == Visit {
		return j.remaining()
	}
	return j.count - j.done
}

// allowance draws about as many seconds as all the counted units take.
func (j *job) allowance() float64 {
	unit := 35
	if j.kind == Press {
		unit = 18
	}
	return float64(j.count*unit + j.s.Between(0, 40))
}

// work attempts one unit. A thing that falls is the next one to be picked up.
func (j *job) work() {
	switch j.kind {
	case Visit:
		j.s.Visit()
	case Press:
		j.s.Press(j.things[0])
		j.done++
	default:
		j.s.Carry(j.things[j.done], j.to)
		if j.delivered(j.things[j.done]) {
			j.done++
		}
	}
}

// diverge plays the one unit that the second twin leaves out. It waits instead, at the next word or cut.
func (j *job) diverge() {
	switch {
	case j.s.Twin:
	case j.kind == Press:
		j.s.Press(j.things[0])
	default:
		j.s.CarrySafely(j.things[j.done], j.to)
	}
	j.done++
}

func (j *job) delivered(thing int) bool { return j.s.Rest(thing).Piece == j.to.Piece }

// remaining measures what is left to do from what has really happened.
func (j *job) remaining() int {
	switch j.kind {
	case Visit:
		return j.s.Unvisited(j.said.T)
	case Press:
		return j.count - j.s.Did(journal.Press, j.things[0])
	}
	return j.count - len(lists.Where(j.things, j.delivered))
}

func (j *job) evidence() (evidence []task.Evidence) {
	for _, thing := range j.things {
		evidence = append(evidence, j.s.Cite(thing, task.Now, j.s.Now(thing)))
	}
	return evidence
}
