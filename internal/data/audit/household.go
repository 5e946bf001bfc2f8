package audit

import (
	"cmp"
	"errors"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/sim/render"
	"rrbench/internal/sys/lists"
)

// householdChecks are the checks of a dataset of lived-in homes.
func householdChecks(queries []*Asked) []Check {
	watching := []Need{Positions, Pixels, watched}
	// read gives a check that reports what the query's family found for it, and then does more.
	read := func(name, finds string, more func(*Case, *Reading)) Check {
		return Check{Name: name, Finds: finds, Needs: watching, Query: func(c *Case) {
			r := c.reading()
			if r == nil {
				return
			}
			c.result.Findings = append(c.result.Findings, r.As(name).result.Findings...)
			if more != nil {
				more(c, r)
			}
		}}
	}
	named := func(name string) Check {
		return shared[slices.IndexFunc(shared, func(c Check) bool { return c.Name == name })]
	}
	extend := func(name string, more func(*Case, *Reading)) Check { return read(name, named(name).Finds, more) }

	unseen, wording := extend("unseen", unseenSights), extend("wording-leak", nil)
	unseen.recording = briefHandlings
	wording.Query = both(wording.Query, givesAway(queries))
	integrity := named("integrity")
	integrity.Query = both(integrity.Query, commandsAreHeard)
	return []Check{
		extend("truth-place", nil),
		read("truth-hidden", "hidden set for a thing in the open, or the reverse", nil),
		read("same-place", "Restore with equal words for now and original", nil),
		read("truth-progress", "a Resume count that the state contradicts", nil),
		read("rule-evidence", "a custom that too few puts show", nil),
		read("rule-counterexample", "another place with as good a claim to be the custom", nil),
		extend("meaning", nil),
		named("vocabulary"),
		extend("look-alike", func(c *Case, r *Reading) { c.checkLookAlikes(r.stays()) }),
		extend("room-cue", untoldRooms),
		{Name: "leak", Finds: "anything movable in view at the query", Needs: watching, Query: movableInView},
		extend("ambiguous", nil),
		read("last-seen", "a thing that is not where it was last seen, with no frame to tell", nil),
		unseen,
		read("evidence", "stored evidence that does not show the answer, or a wrong age", storedEvidence),
		{Name: "teleport", Finds: named("teleport").Finds, Needs: watching, recording: func(c *Case) {
			for thing := range c.Scene.Things {
				c.checkOffScreen(thing, math.MaxInt)
			}
		}},
		{Name: "twin", Finds: "twins that differ in words, speech or view, or share an answer", Needs: watching, Query: twin},
		wording,
		integrity,
	}
}

func both(first, second func(*Case)) func(*Case) {
	return func(c *Case) {
		first(c)
		second(c)
	}
}

// watched looks through the sampled frames up to the last query, once.
func watched(r *Replay) error {
	if _, drawn := r.Recording.(*recording.Drawn); !drawn {
		return errors.New("a lived-in home can be checked only as a timeline, and not as a film")
	}
	if r.seenAt != nil {
		return nil
	}
	seenAt := make([][]int, len(r.Scene.Things))
	for _, frame := range (Span{0, r.lastAsked}).Of(r.sampled) {
		if err := r.ctx.Err(); err != nil {
			return err
		}
		for thing := range r.view(frame).things {
			if r.Visible(thing, frame) {
				seenAt[thing] = append(seenAt[thing], frame)
			}
		}
	}
	r.household = household{map[*Asked]*Reading{}, seenAt, render.New(r.Scene), map[twinFrame]bool{}}
	return nil
}

// evidenceFrames are those of the stored evidence that writers got, in order.
func (c *Case) evidenceFrames() []int {
	return lists.Where(lists.Distinct(lists.Map(c.Evidence, func(e task.Evidence) int { return e.Frame })), func(frame int) bool {
		_, sampled := slices.BinarySearch(c.Sampled(), frame)
		return sampled
	})
}

func (r *Reading) stays() []Stay {
	return Ordered(lists.Map(r.sights, func(s sight) Stay { return s.Stay }))
}

func (r *Reading) rooms() []int {
	placed := lists.Where(r.stays(), func(s Stay) bool { return !s.Held && !s.Away && s.Room != None })
	return lists.Distinct(lists.Map(placed, func(s Stay) int { return s.Room }))
}

// The stored evidence is tried first only because it is short.
func unseenSights(c *Case, r *Reading) {
	for _, s := range r.sights {
		if !s.in(c.evidenceFrames()) && !s.in(c.Sampled()) {
			c.Report(s.From, s.Thing, "no sampled frame shows %s", s.what)
		}
	}
}

func untoldRooms(c *Case, r *Reading) {
	for _, room := range r.rooms() {
		if !c.told(room, c.evidenceFrames()) && !c.told(room, c.Sampled()) {
			c.Report(None, None, "no sampled frame shows furniture that tells the %s", c.RoomName(room))
		}
	}
}

// storedEvidence asks none of a query that somebody wrote by hand.
func storedEvidence(c *Case, r *Reading) {
	if len(c.Evidence) == 0 && !c.HasMeaning() {
		return
	}
	j, frames, oldest := c.Recording.Journal(), c.evidenceFrames(), c.Frame
	for _, e := range c.Evidence {
		oldest = min(oldest, e.Frame)
		switch {
		case !slices.Contains(frames, e.Frame):
			c.Report(None, None, "its evidence has frame %d, which is not sampled before the query", e.Frame)
		case e.Thing != None && !c.Visible(e.Thing, e.Frame):
			c.Report(e.Frame, None, "its evidence has thing %d at frame %d, which does not show it", e.Thing, e.Frame)
		}
	}
	if age := j.Clock(c.Frame) - j.Clock(oldest); math.Abs(age-c.EvidenceAge) > 1 {
		c.Report(None, None, "its evidence is %.0f s old, but evidence_age is %.0f", age, c.EvidenceAge)
	}
	for _, s := range r.sights {
		if !s.in(frames) {
			c.Report(s.From, s.Thing, "its evidence does not show %s", s.what)
		}
	}
	for _, room := range r.rooms() {
		if !c.told(room, frames) {
			c.Report(None, None, "nothing in its evidence tells the %s", c.RoomName(room))
		}
	}
}

func movableInView(c *Case) {
	view := c.view(c.Frame)
	for thing := range c.Scene.Things {
		if view.things[thing] > 0 {
			c.Report(c.Frame, thing, "%s is in view at the query", c.Name(thing))
			return
		}
	}
	if len(view.people) > 0 {
		c.Report(c.Frame, None, "a person is in view at the query")
	}
}

// briefHandlings finds what is done in sight, but between two sampled frames.
func briefHandlings(c *Case) {
	for thing := range c.Scene.Things {
		for _, h := range c.History.Handlings(thing, Span{0, math.MaxInt}) {
			frames := h.Held.Span().Of(c.sampled)
			if h.Held.Person != None { // who may keep it for long, out of sight
				frames = c.overPlace(frames, h)
			}
			if len(frames) == 0 {
				c.Report(h.Frame, thing, "%s is handled %s at frame %d, between sampled frames", c.Name(thing), c.Where(h.Lying.Rest), h.Frame)
			}
		}
	}
	for _, p := range c.History.Presses {
		if len(p.Of(c.sampled)) == 0 {
			c.Report(p.From, p.Thing, "%s is pressed at frame %d, between sampled frames", c.Name(p.Thing), p.From)
		}
	}
}

func commandsAreHeard(c *Case) {
	if len(c.Commands) == 0 || !c.Has(c.Frame) {
		return
	}
	if !slices.Equal(c.Commands, c.Heard()) {
		c.Report(None, None, `its "commands" are not what was said before it`)
	}
}

type twinFrame struct {
	context string
	frame   int
}

// twin passes over a query whose twin has been taken out of the file.
func twin(c *Case) {
	other, ok := c.set.byID[c.Twin]
	if !ok {
		return
	}
	rec, err := c.set.data.Recording(other.Context)
	if err != nil {
		c.skip(err)
		return
	}
	at := twinFrame{other.Context, c.Frame}
	if _, known := c.sameAsTwin[at]; !known {
		camera := c.Recording.Journal().MainCamera()
		own, err := c.Recording.Image(c.ctx, camera, c.Frame)
		theirs, err2 := rec.Image(c.ctx, camera, c.Frame)
		c.sameAsTwin[at] = cmp.Or(err, err2) == nil && reflect.DeepEqual(own, theirs)
	}
	switch {
	case other.Twin != c.ID || other.Family != c.Family:
		c.Report(None, None, "its twin %s is not linked back to it", c.Twin)
	case other.Text != c.Text || other.Frame != c.Frame || !slices.Equal(other.Rooms, c.Rooms):
		c.Report(None, None, "its twin %s has other words, or another frame", c.Twin)
	case !slices.Equal(rec.Journal().Utterances, c.Recording.Journal().Utterances):
		c.Report(None, None, "its twin %s hears other speech", c.Twin)
	case !c.sameAsTwin[at]:
		c.Report(c.Frame, None, "its twin %s has another view at the query", c.Twin)
	case c.Expected.Grade(other.Expected.Answer(), task.Rules{})["correct"] == 1:
		c.Report(None, None, "the answer of its twin %s is right for it too", c.Twin)
	}
}

var saysConcealed = regexp.MustCompile(`(?i)\b(gone|vanished|disappeared|no longer|hidden|inside|drawer)\b`)

// givesAway finds words that say that a thing is gone or shut away, or that go with it too often for chance.
func givesAway(queries []*Asked) func(*Case) {
	const chance = 1e-6
	type use struct{ family, word, state string }
	wordsOf := func(q *Asked) []string { return lists.Distinct(token.FindAllString(strings.ToLower(q.Text), -1)) }
	counts := map[use]float64{}
	for _, q := range queries {
		for _, word := range append(wordsOf(q), "") {
			counts[use{q.Family, word, "any"}]++
			counts[use{q.Family, word, q.concealed()}]++
		}
	}
	return func(c *Case) {
		state := c.concealed()
		if state == "" {
			return
		}
		share := counts[use{c.Family, "", state}] / counts[use{c.Family, "", "any"}]
		for _, word := range wordsOf(c.Asked) {
			// Twins repeat a wording, so only every second use is a new draw.
			if n := counts[use{c.Family, word, "any"}]; n == counts[use{c.Family, word, state}] && math.Pow(share, n/2) < chance {
				c.Report(None, None, "%q is used only of things that are %s", word, state)
			}
		}
		if words := saysConcealed.FindString(c.Text); words != "" {
			c.Report(None, None, "%q tells that the thing is %s", words, state)
		}
	}
}

func (a *Asked) concealed() string {
	answer, _ := a.Expected.Answer().(task.Selections)
	if slices.ContainsFunc(answer.Selections, func(s task.Selection) bool { return bool(s.Gone) }) {
		return "gone"
	}
	if h, ok := a.Expected.(task.Hider); ok && h.Hides() {
		return "hidden"
	}
	return ""
}
