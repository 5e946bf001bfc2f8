package audit

import (
	"slices"

	"rrbench/internal/data/reference"
	"rrbench/internal/sys/lists"
)

// testSide is test for the thing that sampled frames show next to one side of another.
func (r *Reading) testSide(other int, side reference.How, span Span) (fits func(thing int) bool, need func(thing int)) {
	frames := span.Of(r.seenAt[other])
	next := func(side reference.How) []int {
		return lists.Map(frames, func(frame int) int { return r.nextAside(other, side, frame) })
	}
	meant := next(side)
	return func(thing int) bool { return slices.Contains(meant, thing) }, func(thing int) {
		if slices.Contains(next(reference.Left), thing) && slices.Contains(next(reference.Right), thing) {
			r.Fault("ambiguous", "%s was seen on both sides of %s", r.Name(thing), r.Name(other))
		}
		stay := r.History.At(thing, frames[slices.Index(meant, thing)]).Within(span)
		r.NeedAnywhere(stay, r.Name(thing)+" to the "+string(side)+" of "+r.Name(other), func(shown []int) bool {
			return slices.ContainsFunc(span.Of(shown), func(frame int) bool {
				return r.Visible(thing, frame) && r.Visible(other, frame) && r.nextAside(other, side, frame) == thing
			})
		})
	}
}

// nextAside is the nearest loose thing on a piece that lies to one side of another, as the robot sees them, or None.
func (r *Reading) nextAside(other int, side reference.How, frame int) int {
	// Sines of the angle from the line of sight. A thing between the two is doubtful, and so is any beyond it.
	const slightly, plainly = 0.3, 0.5
	state, rest := r.State(frame), r.History.At(other, frame).Rest
	if rest.Piece == None {
		return None
	}
	middle := state.Things[other].At.Vec2()
	next, nearest, squarely := None, 0.0, false
	for thing := range r.Scene.Things {
		if s := r.History.At(thing, frame); thing == other || s.Rest != rest || s.Container != None {
			continue
		}
		towards := state.Things[thing].At.Vec2().Sub(middle)
		ahead := middle.Add(towards.Mul(0.5)).Sub(state.Robot.Eye().Vec2()).Normalize()
		aside := (ahead[0]*towards[1] - ahead[1]*towards[0]) / towards.Len()
		if side == reference.Right {
			aside = -aside
		}
		if aside > slightly && (next == None || towards.Len() < nearest) {
			next, nearest, squarely = thing, towards.Len(), aside > plainly
		}
	}
	if !squarely {
		return None
	}
	return next
}
