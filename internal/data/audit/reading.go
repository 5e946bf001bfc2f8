package audit

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"rrbench/internal/data/recording"
	"rrbench/internal/data/reference"
	"rrbench/internal/data/task"
	"rrbench/internal/sim/render"
	"rrbench/internal/sim/world"
)

// Householder is a Family that can be audited in lived-in homes.
type Householder interface {
	// Read answers a query by the rules that readers are told, and notes what is amiss and what had
	// to be seen. It fails if it does not understand the words, and the query is then skipped.
	Read(*Reading) error
}

// Reading is one query of a lived-in home, worked out afresh.
type Reading struct {
	*Case
	faults map[string]*Result
	sights []sight
	err    error
}

// sight is something that pictures must show.
type sight struct {
	// Stay says what it is about, and where.
	Stay
	what string
	// in tells whether some ordered frames show it.
	in func(frames []int) bool
}

// household is what is kept of a lived-in recording.
type household struct {
	readings map[*Asked]*Reading
	// seenAt lists, for each thing, the sampled frames that show it.
	seenAt   [][]int
	renderer *render.Renderer
	// sameAsTwin tells, by frame, whether the twin's picture is this one's.
	sameAsTwin map[twinFrame]bool
}

// reading is nil for a query that is not understood, and the running check is then skipped.
func (c *Case) reading() *Reading {
	r := c.readings[c.Asked]
	if r == nil {
		r = &Reading{Case: c, faults: map[string]*Result{}, err: fmt.Errorf("the %s family has no checks for lived-in homes", c.Family)}
		if f, ok := c.family.(Householder); ok {
			r.err = f.Read(r)
		}
		c.readings[c.Asked] = r
	}
	if r.err != nil {
		c.result.Unchecked = append(c.result.Unchecked, Finding{ID: c.ID, Context: c.id, Message: r.err.Error()})
		return nil
	}
	return r
}

// As gives a case whose reports go to the check of that name.
func (r *Reading) As(check string) *Case {
	if r.faults[check] == nil {
		r.faults[check] = &Result{}
	}
	c := *r.Case
	c.result = r.faults[check]
	return &c
}

// Fault reports to a check something that no one picture shows.
func (r *Reading) Fault(check, format string, args ...any) {
	r.As(check).Report(None, None, format, args...)
}

// Means holds a stored meaning to the one that the words have, but for some fields that no words say.
func (r *Reading) Means(meaning any, unsaid ...string) {
	var stored, said map[string]any
	text, _ := json.Marshal(meaning)                                       // plain data
	_, _ = json.Unmarshal(text, &said), json.Unmarshal(r.Meaning, &stored) // what cannot be read differs
	for _, field := range unsaid {
		delete(stored, field)
	}
	if r.HasMeaning() && !reflect.DeepEqual(stored, said) {
		r.Fault("meaning", `its "meaning" is %s, but the words say %s`, r.Meaning, text)
	}
}

// Past is the whole recording up to the query.
func (c *Case) Past() Span { return Span{0, c.Frame} }

// Sampled lists the frames that writers have had by the query, which itself shows nothing movable.
func (c *Case) Sampled() []int { return c.Past().Of(c.sampled) }

// Need notes what pictures must show of a stay.
func (r *Reading) Need(s Stay, what string, in func(frames []int) bool) {
	r.sights = append(r.sights, sight{s, what, in})
}

// NeedAnywhere does the same where it does not matter which room that is.
func (r *Reading) NeedAnywhere(s Stay, what string, in func(frames []int) bool) {
	s.Room = None
	r.Need(s, what, in)
}

// Name words a thing by its look.
func (r *Replay) Name(thing int) string { return "the " + r.Scene.Things[thing].String() }

// ShowLying tells whether one of some frames shows a stay's thing on its piece, within its span.
func (r *Replay) ShowLying(frames []int, s Stay) bool {
	return slices.ContainsFunc(s.Span().Of(frames), func(frame int) bool {
		return r.Visible(s.Thing, frame) && r.History.At(s.Thing, frame).Piece == s.Piece
	})
}

// NeedLying needs a picture of a stay.
func (r *Reading) NeedLying(s Stay) {
	r.Need(s, r.Name(s.Thing)+" "+r.Where(s.Rest), func(frames []int) bool { return r.ShowLying(frames, s) })
}

// Run gives a thing's latest sightings in a row at one place, up to a frame: its stay at the last
// of them, with the span of them all.
func (r *Replay) Run(thing, until int) (run Stay, ok bool) {
	for _, s := range slices.Backward(r.History.During(thing, Span{0, until})) {
		seen := s.Within(Span{0, until}).Span().Of(r.seenAt[thing])
		switch {
		case s.Held || len(seen) == 0:
			continue
		case !ok:
			run, ok = s, true
			run.To = seen[len(seen)-1]
		case s.Piece != run.Piece:
			return run, true
		}
		run.From = seen[0]
	}
	return run, ok
}

// overPlace lists those of some frames at which a handled thing is held over its place.
func (r *Replay) overPlace(frames []int, h Handling) []int {
	const longest = 30 // seconds
	reach := int(longest * r.Recording.Journal().FPS)
	return slices.DeleteFunc(slices.Clone(h.Held.Within(Span{h.Frame - reach, h.Frame + reach}).Span().Of(frames)), func(frame int) bool {
		state := r.State(frame)
		return r.below(state.Things[h.Held.Thing].At, state.Open).Piece != h.Lying.Piece
	})
}

// ShowHandling tells whether some frames show a person with a thing over its place, and the thing lying there before or after.
func (c *Case) ShowHandling(frames []int, h Handling) bool {
	lying := h.Lying.Within(c.Past())
	if before, ok := c.Run(lying.Thing, h.Frame); ok && !h.Put && before.Piece == lying.Piece {
		lying.From = min(lying.From, before.From)
	}
	return slices.ContainsFunc(c.overPlace(frames, h), func(frame int) bool {
		return c.Visible(lying.Thing, frame) && c.view(frame).people[h.Held.Person] >= recording.Visible
	}) && c.ShowLying(frames, lying)
}

// NeedHandling needs pictures of any one of some handlings.
func (r *Reading) NeedHandling(either ...Handling) {
	shown := func(frames []int) int {
		return slices.IndexFunc(either, func(h Handling) bool { return r.ShowHandling(frames, h) })
	}
	h := either[max(shown(r.evidenceFrames()), 0)]
	what := fmt.Sprintf("who handles %s %s at frame %d", r.Name(h.Lying.Thing), r.Where(h.Lying.Rest), h.Frame)
	r.Need(h.Lying, what, func(frames []int) bool { return shown(frames) != None })
}

// ShowEmpty tells whether one of some frames shows a stay's place after its thing has left.
func (c *Case) ShowEmpty(frames []int, s Stay) bool { return c.showEmpty(frames, s, recording.Visible) }

// showEmpty tells whether one of some frames, after a run, would have shown its thing by so many pixels had it stayed.
func (c *Case) showEmpty(frames []int, run Stay, pixels int) bool {
	left := Span{c.History.At(run.Thing, run.To).To + 1, c.Frame}
	return slices.ContainsFunc(left.Of(frames), func(frame int) bool {
		if c.view(frame).pieces[run.Piece] < recording.Visible || c.Visible(run.Thing, frame) {
			return false
		}
		state, then := c.State(frame), c.State(run.To)
		if run.Inside && state.Open[run.Piece] < then.Open[run.Piece] {
			return false
		}
		state.Things[run.Thing], state.Within = then.Things[run.Thing], slices.Clone(state.Within)
		if len(state.Within) > 0 {
			state.Within[run.Thing] = None
		}
		return c.renderer.Coverage(state, c.Recording.Journal().MainCamera()).Things[run.Thing].Pixels >= pixels
	})
}

// Whereabouts is where a thing, or its container, was last seen, and whether it has truly left.
type Whereabouts struct {
	Stay
	Gone bool
}

// Follow holds a thing to the rule that it stays where it was last seen, and goes where its container goes.
func (r *Reading) Follow(thing int) Whereabouts {
	w, sights := r.follow(thing)
	r.sights = append(r.sights, sights...)
	return w
}

// Glance does the same for a thing of which the evidence need show nothing.
func (r *Reading) Glance(thing int) Whereabouts {
	w, _ := r.follow(thing)
	return w
}

func (r *Reading) follow(thing int) (Whereabouts, []sight) {
	// Beyond doubt takes more pixels than at all.
	const plainly = 3 * recording.Visible
	own := &Reading{Case: r.Case}
	now := r.History.At(thing, r.Frame)
	run, seen := r.Run(thing, r.Frame)
	if !seen {
		own.NeedLying(now.Within(r.Past()))
		return Whereabouts{Stay: now}, own.sights
	}
	if container := run.Container; container != None {
		if now.Container != container {
			r.As("last-seen").Report(run.To, thing, "%s was last seen in %s, and has left it unseen", r.Name(thing), r.Name(container))
		}
		within := run
		own.Need(run, r.Name(thing)+" in "+r.Name(container), func(frames []int) bool {
			return slices.ContainsFunc(within.Span().Of(frames), func(frame int) bool {
				return r.Visible(thing, frame) && r.Visible(container, frame) && r.History.At(thing, frame).Container == container
			})
		})
		if carried, ok := r.Run(container, r.Frame); ok {
			run = carried
		}
	}
	own.NeedLying(run)
	gone := now.Piece != run.Piece
	empty := func(frames []int) bool { return r.ShowEmpty(frames, run) }
	switch {
	case gone && (empty(r.evidenceFrames()) || empty(r.Sampled())):
		own.Need(run, "the place of "+r.Name(run.Thing)+" without it", empty)
	case gone:
		r.As("last-seen").Report(run.To, thing, "%s was last seen %s and is %s, but no frame shows that it left", r.Name(thing), r.Where(run.Rest), r.Where(now.Rest))
	case r.showEmpty(r.Sampled(), run, plainly):
		r.As("last-seen").Report(run.To, thing, "%s is %s, but that place was last seen without it", r.Name(thing), r.Where(now.Rest))
	}
	return Whereabouts{run, gone}, own.sights
}

// CheckAnswer tells whether a place's words fit just one piece. It reports it if not, or if a clue names that piece.
func (r *Reading) CheckAnswer(place task.Place, refs ...reference.Ref) bool {
	if slices.ContainsFunc(refs, func(ref reference.Ref) bool { return names(&ref, place) }) {
		r.Fault("wording-leak", "the query names %s, which is the answer", place)
	}
	r.As("truth-place").CheckAliases(place)
	pieces := r.Pieces(place.Spot())
	if len(pieces) != 1 {
		r.Fault("ambiguous", "%s fits %d pieces of furniture", place, len(pieces))
	}
	return len(pieces) == 1
}

func names(ref *reference.Ref, place task.Place) bool {
	return ref != nil && ref.Clue != nil && (ref.Clue.Where == place.Spot() || names(ref.Clue.Neighbour, place))
}

// Wearing finds the person who wears a colour, and reports it if there is not just one.
func (r *Reading) Wearing(colour string) int {
	wears := func(p world.Person) bool { return p.Colour == colour }
	person := slices.IndexFunc(r.Scene.People, wears)
	if person == None || slices.ContainsFunc(r.Scene.People[person+1:], wears) {
		r.Fault("ambiguous", "not just one person wears %s", colour)
	}
	return person
}
