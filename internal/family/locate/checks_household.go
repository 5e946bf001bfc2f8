package locate

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/audit"
	"rrbench/internal/data/reference"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// reading audits a query of a lived-in home. It shares only the types of meanings and truths with what made the query.
type reading struct{ *audit.Reading }

// Read implements audit.Householder.
func (common) Read(base *audit.Reading) error {
	r := reading{base}
	m, err := r.hear()
	if err != nil {
		return err
	}
	r.Means(m, "periods")
	var expected []shown
	for _, ref := range m.Things {
		things, ok := r.Identify(ref)
		if !ok {
			return nil
		}
		for _, thing := range things {
			if s, ok := r.answer(m, ref, thing); ok {
				expected = append(expected, s)
			}
		}
	}
	r.compare(m, expected)
	return nil
}

const requestWords = `a all and as at back before bring can collect did do everything fetch find for get go had i is it its lay latest lie make me
	missing most move need normally of place please previous put remember return take tell that the there think time to usual was whatever where
	am wondering about you in on pick up`

// hear works out what the words ask.
func (r reading) hear() (Meaning, error) {
	m := Meaning{LivedIn: true}
	var pieces []journal.Spot
	var periods []journal.Period
	p, err := r.Scan(r.Text, requestWords, audit.Collect(&m.Things, (*audit.Phrase).Ref),
		audit.Collect(&pieces, (*audit.Phrase).Piece), audit.Collect(&periods, (*audit.Phrase).Period))
	if err != nil {
		return m, err
	}
	if len(periods) > 0 {
		m.When = &periods[0]
	}
	restores := r.Family == Restore{}.Name()
	if restores && len(pieces) == 1 && len(m.Things) == 0 && m.When != nil {
		m.Things, pieces = []Ref{{All: true, Clue: &reference.Clue{How: reference.Lay, When: *m.When, Where: pieces[0]}}}, nil
	}
	switch {
	case restores && m.When != nil:
		m.Back = AsOf
	case p.Has("usual", "normally", "most"):
		m.Back = Usual
	case p.Has("previous", "before"):
		m.Back = Previous
	}
	if len(m.Things) == 0 || len(pieces) > 0 || len(periods) > 1 || restores != (m.Back != "") || m.When != nil && p.Has("before") {
		return m, errors.New("its words are not understood")
	}
	return m, nil
}

// shown is what the recording says of a thing, with the stays that prove its two places.
type shown struct {
	Displaced
	gone          bool
	now, original audit.Stay
}

// answer is what the rules say of one thing. There is none for a thing that is still on a surface asked about.
func (r reading) answer(m Meaning, ref Ref, thing int) (d shown, ok bool) {
	place := func(s audit.Stay) task.Place { return task.PlaceOf(r.Spot(s.Rest)) }
	d.Category = r.Scene.Things[thing].Category
	now := r.History.At(thing, r.Frame)
	switch {
	case m.Back == "" && m.When != nil:
		d.now = r.then(thing, r.Frames(*m.When))
		d.Now = place(d.now)
		return d, true
	case ref.All && r.Fits(ref.Clue.Where, now.Rest):
		if _, seen := r.Run(thing, r.Frame); seen && r.Glance(thing).Gone {
			r.Fault("last-seen", "%s has come back unseen", r.Name(thing))
		}
		return d, false
	case ref.Clue != nil && ref.Clue.Several:
		r.HandToHand(thing, ref.Clue)
	}
	last := r.Follow(thing)
	// A tray hides nothing.
	shut := now.Inside || now.Container != audit.None && r.Scene.Things[now.Container].Category != "tray"
	d.now, d.Now, d.gone, d.Hidden = last.Stay, place(last.Stay), last.Gone, shut && !last.Gone
	switch {
	case m.Back == "":
		return d, true
	case ref.All:
		d.original = r.LyingAt(thing, ref.Clue.Where, r.Frames(*m.When))[0]
	case m.Back == AsOf:
		d.original = r.then(thing, r.Frames(*m.When))
	case m.Back == Usual:
		d.original = r.usual(thing)
	case m.Back == Previous:
		d.original = r.previous(thing)
	}
	d.Original = place(d.original)
	return d, true
}

// then is where a thing lay all through a span.
func (r reading) then(thing int, span audit.Span) audit.Stay {
	stays := r.History.During(thing, span)
	if len(stays) == 0 || slices.ContainsFunc(stays, func(s audit.Stay) bool { return !s.Held && s.Piece != stays[0].Piece }) {
		r.Fault("ambiguous", "%s was not in one place at that time", r.Name(thing))
		return r.History.At(thing, span.To)
	}
	s := stays[0]
	s.From, s.To = span.From, span.To
	r.NeedLying(s)
	return s
}

func (r reading) previous(thing int) audit.Stay {
	stays := r.History.Until(thing, r.Frame)
	previous := stays[max(len(stays)-2, 0)]
	last, _ := r.Run(thing, r.Frame)
	if before, seen := r.Run(thing, last.From-1); seen && before.Piece == previous.Piece {
		r.NeedLying(before)
	} else {
		r.Fault("last-seen", "%s was %s before its latest move, but was not last seen there", r.Name(thing), r.Where(previous.Rest))
	}
	return previous
}

// usual is where a thing was on most days, or for most of the only day.
func (r reading) usual(thing int) audit.Stay {
	days := r.Days()
	mostly := func(day audit.Span) (audit.Stay, bool) {
		frames := map[int]int{}
		for _, s := range r.History.During(thing, day) {
			s = s.Within(day)
			frames[s.Piece] += s.To - s.From + 1
			if 2*frames[s.Piece] > day.To-day.From+1 {
				return s, true
			}
		}
		return audit.Stay{}, false
	}
	votes := map[int]int{}
	for _, day := range days {
		if s, ok := mostly(day); ok {
			votes[s.Piece]++
			if 2*votes[s.Piece] > len(days) {
				r.needUsual(s, days)
				return s
			}
		}
	}
	r.Fault("ambiguous", "%s was at no one place for most of the time", r.Name(thing))
	return r.History.At(thing, 0)
}

// needUsual needs a thing seen at a place on more days, or in more parts of the only day, than at any other.
func (r reading) needUsual(usual audit.Stay, days []audit.Span) {
	const parts = 12
	if len(days) == 1 {
		days = lists.Map(lists.Indices(parts), func(i int) audit.Span {
			return audit.Span{From: i * (r.Frame + 1) / parts, To: (i+1)*(r.Frame+1)/parts - 1}
		})
	}
	r.Need(usual, fmt.Sprintf("that %s is usually %s", r.Name(usual.Thing), r.Where(usual.Rest)), func(frames []int) bool {
		seen, rival := map[int]int{}, 0
		for _, day := range days {
			stays := lists.Where(r.History.During(usual.Thing, day), func(s audit.Stay) bool { return !s.Held && r.ShowLying(frames, s.Within(day)) })
			for _, piece := range lists.Distinct(lists.Map(stays, func(s audit.Stay) int { return s.Piece })) {
				seen[piece]++
				if piece != usual.Piece {
					rival = max(rival, seen[piece])
				}
			}
		}
		return seen[usual.Piece] > rival
	})
}

// compare holds the truth to what the rules say.
func (r reading) compare(m Meaning, expected []shown) {
	words := func(d Displaced, gone bool) string {
		text := d.Category + " at " + d.Now.String()
		if m.Back != "" {
			text += ", back to " + d.Original.String()
		}
		if gone {
			text += ", gone"
		}
		return text
	}
	want, have := lists.Map(expected, func(s shown) string { return words(s.Displaced, s.gone) }), []string{}
	targets, _ := r.Expected.(FindTruth)
	for i, it := range itemsOf(r.Expected) {
		said := words(it.Displaced, targets != nil && targets[i].Gone != nil && *targets[i].Gone)
		have = append(append(have, said), lists.Map(it.Alts, func(alt Displaced) string { return words(alt, false) })...)
		alike := lists.Where(lists.Indices(len(want)), func(n int) bool { return want[n] == said })
		if len(alike) > 0 && !slices.ContainsFunc(alike, func(n int) bool { return expected[n].Hidden == it.Hidden }) {
			r.Fault("truth-hidden", "hidden is %t for the %s, and should be %t", it.Hidden, it.Category, !it.Hidden)
		}
		r.CheckAnswer(it.Now, m.Things...)
		if it.returns && !m.Things[0].All {
			r.CheckAnswer(it.Original, m.Things...)
		}
	}
	var missing []int
	for n, said := range want {
		if i := slices.Index(have, said); i >= 0 {
			have = slices.Delete(have, i, i+1)
		} else {
			missing = append(missing, n)
		}
	}
	said := "lacks an item"
	if len(have) > 0 {
		said = "says " + strings.Join(have, "; ")
	}
	for _, n := range missing {
		proof := expected[n].now
		if m.Back != "" && strings.Contains(said, expected[n].Now.String()+", back") {
			proof = expected[n].original
		}
		r.As("truth-place").Report(r.PictureOf(proof), proof.Thing, "the truth %s, but the recording shows %s", said, want[n])
	}
	if len(missing) == 0 && len(have) > 0 {
		r.Fault("truth-place", "the truth %s, which the recording does not show", said)
	}
	samePlace(&auditCase{Case: r.As("same-place"), items: itemsOf(r.Expected)})
}
