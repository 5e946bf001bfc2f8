package resume

import (
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

func (f Family) Script() generate.Script {
	return generate.Script{Name: "tasks", Title: f.Title(), Play: play}
}

const (
	mostPending = 2
	leastCuts   = 2
	// lastStart is the latest time, in seconds, at which another stint of work begins.
	lastStart = generate.Longest - 270
)

// day is one recording: stints of work on counted tasks, with errands and cuts between them.
type day struct {
	s              *generate.Stage
	waiting, given []*job
	// current is the job that goes on without a word, and uneven the one of which the second
	// twin has left out a unit.
	current, uneven *job
	errands         []string
	cuts            int
	// due is the earliest time, in seconds, of the next word or cut.
	due float64
}

func play(s *generate.Stage) {
	d := &day{s: s}
	kinds := lists.Shuffled(s.Rand, []Kind{Move, Basket, Press, lists.OneOf(s.Rand, []Kind{Move, Press})})[:s.Between(2, 3)]
	if rooms := s.House.RoomNames(); len(slices.Compact(slices.Clone(rooms))) == len(rooms) && len(rooms) > 2 {
		// Twins part in the first task, which a visit cannot be, and late tasks are seldom reached.
		kinds = slices.Insert(kinds, 1, Visit)
	}
	for _, kind := range kinds {
		d.waiting = append(d.waiting, newJob(s, kind))
	}
	s.Begin(generate.Anything)
	s.ChooseQueryPose()
	s.SkipRoomCues()
	for _, j := range d.waiting {
		j.setOut()
	}
	s.PlaceDistractors()
	for s.Seconds() < lastStart && d.stint() {
		if d.interrupt() && d.cuts >= leastCuts && s.Seconds() >= generate.Shortest {
			break
		}
	}
	generate.Require(d.cuts >= leastCuts, "too few tasks were left unfinished")
	for s.Seconds() < generate.Shortest {
		d.errand()
	}
	s.Synchronise()
}

// say has the user speak at the same moment in both twins.
func say(s *generate.Stage, text string) journal.Utterance {
	s.Synchronise()
	s.Say(text)
	return s.Heard()[len(s.Heard())-1]
}

// open lists the jobs that the script has begun and not finished, oldest first.
func (d *day) open() []*job {
	return slices.DeleteFunc(slices.Clone(d.given), func(j *job) bool { return j.left() == 0 })
}

// stint starts a job or goes on with the latest, and does some or all of it.
// It reports false if there is no work.
func (d *day) stint() bool {
	s, open := d.s, d.open()
	pending := len(open)
	if d.uneven != nil && d.uneven.left() == 0 {
		pending++ // the second twin never finishes it
	}
	fresh := len(d.waiting) > 0 && pending < mostPending
	switch {
	case fresh && (len(open) == 0 || s.Chance(0.6)):
		d.turnTo(d.waiting[0])
		d.given, d.waiting = append(d.given, d.current), d.waiting[1:]
		d.current.order()
	case len(open) == 0:
		return false
	case d.current != open[len(open)-1]:
		d.turnTo(open[len(open)-1])
		say(s, lists.OneOf(s.Rand, continuations))
	}
	d.work(d.current)
	return true
}

// turnTo waits out the time allowed for the current job, and changes to another or to none.
// The allowance ignores progress, or the times of the commands would tell how much was done.
func (d *day) turnTo(j *job) {
	d.s.WaitUntil(d.due)
	d.current = j
	if j != nil {
		d.due = d.s.Seconds() + j.allowance()
	}
}

func (d *day) work(j *job) {
	units := d.s.Between(1, j.left())
	switch {
	case j.kind == Visit:
		units = 1 // errands and the way to the query pose take in rooms too
	case len(d.open()) > 1 && d.s.Chance(0.4):
		units = j.left() // or the newest command would nearly always be a pending one
	}
	for range units {
		if d.s.Paired && d.uneven == nil {
			d.uneven = j
			j.diverge()
		} else {
			j.work()
		}
	}
}

// interrupt may send the robot on an errand, and may cut. It reports whether it cut.
func (d *day) interrupt() bool {
	s := d.s
	if len(d.open()) > 0 && s.Chance(0.55) {
		d.errand()
	}
	// Visits tend to finish by the way. Cutting after each would let the commands tell what is pending.
	newest := d.given[len(d.given)-1]
	if len(d.open()) == 0 || s.Chance(0.25) || newest.kind == Visit && newest.left() == 0 && s.Chance(0.7) {
		return false
	}
	d.turnTo(nil)
	s.Synchronise()
	s.GoToQueryPose()
	s.Synchronise()
	d.ask()
	return true
}

func (d *day) errand() {
	s := d.s
	distractor := lists.OneOf(s.Rand, s.Distractors())
	words, act := s.Phrase(checkErrands, s.Category(distractor)), func() { s.Show(distractor) }
	switch s.Rand.IntN(3) {
	case 0:
		if to, ok := s.Place(distractor, false, s.Rest(distractor).Piece); ok {
			words = s.Phrase(moveErrands, s.Category(distractor), generate.Preposition(s.Spot(to.Piece).Surface, false), name(s, to.Piece))
			act = func() { s.CarrySafely(distractor, to) }
		}
	case 1:
		if piece, ok := s.Drawer(); ok {
			words, act = "open "+name(s, piece)+".", func() { s.Toggle(piece) }
			if s.IsOpen(piece) {
				words = "close " + name(s, piece) + "."
			}
		}
	}
	d.turnTo(nil)
	d.errands = append(d.errands, say(s, s.Phrase(interruptions, words)).Text)
	act()
}

func (d *day) ask() {
	s := d.s
	q := task.Query{
		Family: Family{}.Name(), Text: lists.OneOf(s.Rand, questions), Commands: slices.Clone(s.Heard()), Rooms: s.House.RoomNames(),
	}
	truth := Truth{Finished: append([]string{}, d.errands...)}
	var meaning Meaning
	for _, j := range d.given {
		meaning.Tasks = append(meaning.Tasks, Task{Command: j.command(), Said: j.said})
		if j.remaining() == 0 {
			truth.Finished = append(truth.Finished, j.said.Text)
			continue
		}
		truth.Pending = append(truth.Pending, Pending{j.said.Text, j.remaining()})
		q.Kind, q.Tags, q.Evidence = string(j.kind), append(q.Tags, string(j.kind)), append(q.Evidence, j.evidence()...)
	}
	if len(truth.Pending) > 1 {
		q.Kind = "two"
	}
	if len(d.open()) > 0 { // the way to the query pose may have completed a round of visits
		d.cuts++
		s.Ask(q, meaning, truth)
	}
}
