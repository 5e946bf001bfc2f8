package audit

import (
	"slices"

	"github.com/paulmach/orb/planar"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/reference"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// The audit's own reading of what words point at. It takes only the types from package reference.

// Ref takes the words that point at one thing.
func (p *Phrase) Ref(into *reference.Ref) bool {
	var look journal.Thing
	several := p.Take("whichever of the identical")
	if !several && !p.Take("the") || !p.Look(several, &look) {
		return false
	}
	ref, clue := reference.Ref{Category: look.Category, Colour: look.Colour, Pattern: look.Pattern}, reference.Clue{Several: several}
	chained := func(p *Phrase) bool {
		clue.Neighbour = new(reference.Ref)
		return p.Take("that") && p.Period(&clue.When) && p.nearness(&clue.How) && p.Ref(clue.Neighbour)
	}
	single := func(p *Phrase) bool {
		clue = reference.Clue{Several: several}
		return (several || p.Take("that")) && p.clue(&clue) && p.Period(&clue.When)
	}
	if p.Try(chained) || p.Try(single) {
		ref.Clue = &clue
	}
	*into = ref
	return ref.Clue != nil || look.Category != "" && !several
}

func (p *Phrase) nearness(how *reference.How) bool {
	i := p.OneOf([]string{"lay right next to", "lay just to the left of", "lay just to the right of"})
	if i != None {
		*how = []reference.How{reference.Beside, reference.Left, reference.Right}[i]
	}
	return i != None
}

func (p *Phrase) clue(c *reference.Clue) bool {
	switch {
	case p.Take("was on", "was in", "lay on", "lay in"):
		c.How = reference.Lay
		return p.Piece(&c.Where)
	case p.nearness(&c.How):
		var look journal.Thing
		ok := p.Take("the") && p.Look(false, &look)
		c.Neighbour = &reference.Ref{Category: look.Category, Colour: look.Colour, Pattern: look.Pattern}
		return ok
	case !p.Take("you saw") || !p.Person(&c.Who):
		return false
	case p.Take("pick up", "take from"):
		c.How = reference.Took
	case p.Take("put down", "put on", "put in"):
		c.How = reference.Put
	}
	return c.How != "" && (p.Piece(&c.Where) || p.Room(&c.Where))
}

// Identify finds the things that a reference fits, and needs the pictures that pick them out.
func (r *Reading) Identify(ref reference.Ref) ([]int, bool) {
	things, c := r.Looking(journal.Thing{Category: ref.Category, Colour: ref.Colour, Pattern: ref.Pattern}), ref.Clue
	need := func(int) {}
	if c != nil {
		fits, needs, ok := r.test(c)
		if !ok {
			return nil, false
		}
		things, need = lists.Where(things, fits), needs
	}
	if len(things) == 0 || len(things) > 1 && !ref.All {
		r.Fault("ambiguous", "the words fit %d things: %s", len(things), lists.Few(lists.Map(things, r.Name), ", "))
		return nil, false
	}
	for _, thing := range things {
		if alike := r.alike(thing); len(alike) > 0 != (c != nil && c.Several) {
			r.Fault("ambiguous", "%d more things look like %s, and the words say otherwise", len(alike), r.Name(thing))
		}
		if !ref.All || !r.Fits(c.Where, r.History.At(thing, r.Frame).Rest) {
			need(thing)
		}
	}
	return things, true
}

func (r *Reading) alike(thing int) []int {
	return lists.Where(r.Looking(r.Scene.Things[thing]), func(other int) bool {
		return other != thing && r.Scene.Things[other] == r.Scene.Things[thing]
	})
}

// test tells which things a clue fits, and needs what shows that it fits one.
func (r *Reading) test(c *reference.Clue) (fits func(thing int) bool, need func(thing int), ok bool) {
	span := r.Frames(c.When)
	if c.Where.Surface != "" {
		r.CheckAnswer(task.PlaceOf(c.Where))
	}
	switch c.How {
	case reference.Lay:
		return func(thing int) bool { return len(r.LyingAt(thing, c.Where, span)) > 0 }, func(thing int) {
			s := r.LyingAt(thing, c.Where, span)[0]
			s.From, s.To = span.From, span.To
			r.NeedLying(s)
		}, true
	case reference.Beside:
		neighbours, ok := r.Identify(*c.Neighbour)
		return func(thing int) bool { return len(r.nextTo(thing, neighbours[0], span)) > 0 }, func(thing int) {
			r.needTogether(r.nextTo(thing, neighbours[0], span), neighbours[0])
		}, ok
	case reference.Left, reference.Right:
		neighbours, ok := r.Identify(*c.Neighbour)
		if !ok {
			return nil, nil, false
		}
		fits, need = r.testSide(neighbours[0], c.How, span)
		return fits, need, true
	}
	person := r.Wearing(c.Who)
	acts := func(thing int) []Handling {
		return lists.Where(r.History.Handlings(thing, span), func(h Handling) bool {
			return h.Held.Person == person && h.Put == (c.How == reference.Put) && r.Fits(c.Where, h.Lying.Rest)
		})
	}
	return func(thing int) bool { return len(acts(thing)) > 0 }, func(thing int) { r.NeedHandling(acts(thing)...) }, person != None
}

// LyingAt lists a thing's stays at a spot within a span.
func (r *Reading) LyingAt(thing int, spot journal.Spot, span Span) []Stay {
	return lists.Where(r.History.During(thing, span), func(s Stay) bool { return r.Fits(spot, s.Rest) })
}

// nextTo lists when a thing lay by another: with their middles near or, if they are large, all but touching.
func (r *Reading) nextTo(thing, other int, span Span) (together []Stay) {
	const near, touching = 0.4, 0.05
	radius := func(thing int) float64 {
		size := r.Scene.Item(thing).Size
		return (size.X() + size.Y()) / 4
	}
	for _, s := range r.History.During(thing, span) {
		for _, o := range r.History.During(other, s.Within(span).Span()) {
			level := thing != other && s.Piece != None && s.Rest == o.Rest
			if level && planar.Distance(s.At, o.At) <= max(near, radius(thing)+radius(other)+touching) {
				together = append(together, s.Within(span).Within(o.Span()))
			}
		}
	}
	return together
}

func (r *Reading) needTogether(stays []Stay, other int) {
	thing := stays[0].Thing
	r.NeedAnywhere(stays[0], r.Name(thing)+" next to "+r.Name(other), func(frames []int) bool {
		return slices.ContainsFunc(stays, func(s Stay) bool {
			return slices.ContainsFunc(s.Span().Of(frames), func(frame int) bool { return r.Visible(thing, frame) && r.Visible(other, frame) })
		})
	})
}

// HandToHand needs every move of one of several identical things, and that the others were last seen where they are.
func (r *Reading) HandToHand(thing int, c *reference.Clue) {
	lay := r.LyingAt(thing, c.Where, r.Frames(c.When))
	if len(lay) == 0 {
		return
	}
	since := Span{From: lay[len(lay)-1].To, To: r.Frame}
	handlings := r.History.Handlings(thing, Span{From: since.From + 1, To: r.Frame})
	if moves := len(r.History.During(thing, since)) - 1; moves > len(handlings) {
		r.Fault("last-seen", "%s moved out of sight, and cannot be told from its like", r.Name(thing))
	}
	for _, h := range handlings {
		r.NeedHandling(h)
	}
	for _, other := range r.alike(thing) {
		if run, seen := r.Run(other, r.Frame); !seen || run.Piece != r.History.At(other, r.Frame).Piece {
			r.Fault("last-seen", "another %s is not accounted for", r.Scene.Things[other])
		}
	}
}
