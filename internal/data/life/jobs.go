package life

import (
	"cmp"
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/shape"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// Job is a counted task that the robot was given: to bring things to a piece, or to press a button.
type Job struct {
	// Things are those that it may be done with, or the appliance.
	Things []int
	// Terms are the order and then its amendments.
	Terms []Terms
	// Helped is the first frame at which a person did a unit or undid one, or 0.
	Helped int
	// Until is the frame from which its things are free for other uses.
	Until int
}

// Terms are what a job asks for from a frame on. One that is called off has a count of 0.
type Terms struct {
	Frame, Count int
	// Piece is None for presses.
	Piece int
	Said  journal.Utterance
}

// TermsAt lists the terms that have been spoken by a frame. The last of them hold.
func (j *Job) TermsAt(frame int) []Terms {
	return lists.Where(j.Terms, func(t Terms) bool { return t.Frame <= frame })
}

func (j *Job) terms() Terms { return j.Terms[len(j.Terms)-1] }

// planJobs spreads the orders over the recording.
func (h *household) planJobs() {
	const jobsAnHour = 2.4
	n := max(int(jobsAnHour*h.Hours()), 4)
	for i := range n {
		due := int((float64(i) + h.rng.Float64()) / float64(n) * 0.88 * float64(h.frames()))
		h.planned = append(h.planned, chore{piece: world.None, do: h.order, due: due, tries: 3})
	}
}

// period is the length of a period, in frames.
func (h *household) period() int { return h.Periods[0].Last + 1 }

// work is a job under way.
type work struct {
	*household
	*Job
	set     *set
	presses int
}

// order gives the robot a job with things that are free, and plans how it goes.
func (h *household) order() error {
	const lifespan = 4 // periods
	if err := h.perform(); err != nil {
		return err
	}
	for _, s := range lists.Shuffled(h.rng, h.sets) {
		w := &work{household: h, set: s, Job: &Job{Things: s.things, Until: h.w.Frame() + lifespan*h.period()}}
		if !s.forJobs || s.busy || slices.ContainsFunc(s.things, func(thing int) bool { return h.w.Rest(thing).Held }) {
			continue
		}
		terms, ok := w.firstTerms()
		if !ok {
			continue
		}
		s.busy = true
		w.agree(terms, w.orderWords(terms))
		h.Jobs = append(h.Jobs, w.Job)
		w.plan()
		return nil
	}
	return errNothing
}

func (w *work) pressing() bool { return shape.Object(w.set.category).Button != nil }

func (w *work) firstTerms() (Terms, bool) {
	if w.pressing() {
		return Terms{Count: w.between(3, 7), Piece: world.None}, w.w.Rest(w.Things[0]).Piece != world.None
	}
	piece, ok := w.freePiece()
	return Terms{Count: w.between(3, len(w.Things)), Piece: piece}, ok
}

// freePiece draws a place for the job's things on which none of them lies.
func (w *work) freePiece() (int, bool) {
	for _, place := range w.roomyPlaces(w.Things[0]) {
		if len(w.on(place.Piece)) == 0 && (len(w.Terms) == 0 || w.terms().Piece != place.Piece) {
			return place.Piece, true
		}
	}
	return world.None, false
}

func (w *work) on(piece int) []int {
	return lists.Where(w.Things, func(thing int) bool { return w.w.Rest(thing).Piece == piece })
}

func (w *work) agree(terms Terms, words string) {
	w.w.Wait(1)
	terms.Frame, terms.Said = w.w.Frame(), w.say(words)
	w.Terms = append(w.Terms, terms)
}

func (w *work) done() int {
	if w.pressing() {
		return w.presses
	}
	return len(w.on(w.terms().Piece))
}

func (w *work) open() bool { return w.done() < w.terms().Count && w.w.Frame() < w.Until }

// plan spreads some of the units over the next periods, with perhaps a turn of events among them.
func (w *work) plan() {
	steps := slices.Repeat([]func() error{w.unit}, w.between(1, w.terms().Count))
	turns := []func() error{nil, nil, nil, nil, w.recount, w.recount, w.recount, w.callOff, w.help, w.help, w.help, w.help, w.help}
	if !w.pressing() {
		turns = append(turns, w.redirect, w.redirect, w.undo, w.undo)
	}
	if turn := lists.OneOf(w.rng, turns); turn != nil {
		steps = slices.Insert(steps, w.between(1, max(len(steps)-1, 1)), turn)
	}
	due := w.w.Frame()
	for _, step := range steps {
		w.planned = append(w.planned, chore{piece: world.None, do: step, due: due, tries: 5})
		due += minute + w.rng.IntN(3*w.period()/len(steps))
	}
	w.planned = append(w.planned, chore{piece: world.None, do: w.expire, due: w.Until, tries: 1})
}

// unit has the robot press the button once, or bring one thing.
func (w *work) unit() error {
	if !w.open() {
		return nil
	}
	if w.pressing() {
		thing := w.Things[0]
		hold := func() error {
			w.w.Wait(handling)
			w.w.Release()
			return nil
		}
		return w.counted(w.perform(func() error { return w.w.GoToThing(thing) }, func() error { return w.w.Press(thing) }, hold, w.scan(handling)))
	}
	to := world.Target{Piece: w.terms().Piece}
	w.clearFor(to)
	loose := lists.Where(w.Things, func(thing int) bool {
		piece := w.w.Rest(thing).Piece
		return piece != world.None && piece != to.Piece && w.w.Container(thing) == world.None
	})
	if len(loose) == 0 {
		return errNothing
	}
	return w.carry(lists.OneOf(w.rng, loose), to)
}

func (w *work) clearFor(to world.Target) { w.clear(to, w.Things[0]) }

func (w *work) counted(err error) error {
	if err == nil {
		w.presses++
	}
	return err
}

// help has a person do a unit.
func (w *work) help() error {
	if !w.open() {
		return nil
	}
	return w.byHand(func(person int) error {
		if thing := w.Things[0]; w.pressing() {
			push := func() error { return cmp.Or(inFront(w.w, thing), w.w.Push(person, thing, handling)) }
			return w.counted(w.perform(w.standBack(w.w.Rest(thing).Piece), push, w.scan(handling/2)))
		}
		to := world.Target{Piece: w.terms().Piece}
		w.clearFor(to)
		return w.deliver(person, to.Piece, to, w.Things, func(int) float64 { return 1 })
	})
}

// undo has a person take back a thing that was brought.
func (w *work) undo() error {
	brought := w.on(w.terms().Piece)
	if len(brought) == 0 || w.w.Frame() >= w.Until {
		return errNothing
	}
	return w.byHand(func(person int) error { return w.takeAway(person, lists.OneOf(w.rng, brought)) })
}

func (w *work) byHand(do func(person int) error) error {
	err := w.by(world.None, do).do()
	if err == nil && w.Helped == 0 {
		w.Helped = w.w.Frame()
	}
	return err
}

func (w *work) recount() error {
	counts := lists.Where([]int{2, 3, 4, 5, 6, 7, 8}, func(n int) bool {
		return n != w.terms().Count && n >= w.done() && (w.pressing() || n <= len(w.Things))
	})
	terms := w.terms()
	terms.Count = lists.OneOf(w.rng, append(counts, terms.Count)[:max(len(counts), 1)])
	return w.amend(terms, w.recountWords(terms))
}

func (w *work) redirect() error {
	piece, ok := w.freePiece()
	if !ok {
		return errNothing
	}
	terms := w.terms()
	terms.Piece = piece
	return w.amend(terms, w.redirectWords(terms))
}

func (w *work) callOff() error {
	terms := w.terms()
	terms.Count = 0
	return w.amend(terms, w.callOffWords())
}

func (w *work) amend(terms Terms, words string) error {
	err := w.perform()
	if err == nil && w.open() && terms != w.terms() {
		w.agree(terms, words)
	}
	return err
}

// expire frees the job's things. If it was never finished, the user calls it off.
func (w *work) expire() error {
	if err := w.perform(); err != nil {
		return err
	}
	if terms := w.terms(); w.done() < terms.Count {
		terms.Count = 0
		w.agree(terms, w.callOffWords())
	}
	w.set.busy = false
	return nil
}
