package explain

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/table"
)

// Cause is why a row is wrong.
type Cause string

// The causes. Those up to Cut follow the evidence from the camera to the reader.
const (
	NeverSampled Cause = "never-sampled"
	NotWritten   Cause = "not-written"
	Lost         Cause = "lost"
	Fabricated   Cause = "invented"
	Renamed      Cause = "renamed"
	NotRetrieved Cause = "not-retrieved"
	Cut          Cause = "cut"
	MixedUp      Cause = "mixed-up"
	OutOfDate    Cause = "out-of-date"
	Misread      Cause = "misread"
	WrongRoom    Cause = "wrong-room"
	NeverMoved   Cause = "never-moved"
	Abstained    Cause = "abstained"
	Unparsed     Cause = "unparsed"
	Unknown      Cause = "unknown"
)

// Causes lists them in that order.
var Causes = []Cause{NeverSampled, NotWritten, Lost, Fabricated, Renamed, NotRetrieved, Cut, MixedUp, OutOfDate, Misread, WrongRoom, NeverMoved, Abstained, Unparsed, Unknown}

var meanings = map[Cause]string{
	NeverSampled: "the evidence was in no frame that the method looked at",
	NotWritten:   "sampled, but not written",
	Lost:         "written, then lost",
	Fabricated:   "written, and never happened",
	Cut:          "in the memory, but not in what was left when the budget had cut it",
	MixedUp:      "given to the reader, who took another thing for it",
	OutOfDate:    "given to the reader, who answered with an earlier place",
	Renamed:      "written under another name",
	NotRetrieved: "in the memory, but not given to the reader",
	Misread:      "given to the reader, and misread",
	WrongRoom:    "the right furniture in the wrong room",
	NeverMoved:   "given to the reader, who said that it never moved",
	Abstained:    "given to the reader, who abstained",
	Unparsed:     "the reply could not be read",
	Unknown:      "the data does not tell",
}

// Meaning says it in words.
func (c Cause) Meaning() string { return meanings[c] }

// ofMemory is false for the faults of names, rooms and format.
func (c Cause) ofMemory() bool { return c != Renamed && c != WrongRoom && c != Unparsed }

// Verdict is the cause of a wrong row, with the particulars.
type Verdict struct {
	Cause Cause  `json:"cause"`
	Why   string `json:"why"`
	// LostAt is the last frame of the window in which a memory lost what was needed.
	LostAt *int `json:"lost_at,omitempty"`
}

// judge follows each missed piece of evidence on its way to the reader, and blames the
// earliest step at which one went astray. If all arrived, the answer tells the rest.
func (e *inspection) judge(t scoredRow) Verdict {
	if t.answer == nil {
		return Verdict{Cause: Unparsed, Why: "The reply held no answer that could be read, even when asked again."}
	}
	if t.row.Memory == "" {
		return Verdict{Cause: Unknown, Why: "The answer was made elsewhere, so its memory is not known."}
	}
	if e.livedIn {
		return e.judgeHousehold(t)
	}
	needs, given := e.missed(t), e.given(t.row, t.query.Frame)
	verdict := e.symptom(t, needs)
	if i := slices.IndexFunc(given.notes, func(n note) bool { return e.misleads(n, t) }); i >= 0 {
		verdict = Verdict{Cause: Renamed, Why: "The answer follows a note that the recording does not bear out: " + given.notes[i].quote()}
	}
	for _, n := range needs {
		v, missing := e.trace(n, t, given)
		if missing && rank(v.Cause) < rank(verdict.Cause) {
			verdict = v
		}
	}
	if rank(verdict.Cause) >= rank(Renamed) && e.misnamesRoom(t) {
		return Verdict{Cause: WrongRoom, Why: "Every piece of furniture is right, and a room is not. " + verdict.Why}
	}
	return verdict
}

// rank puts a step that cannot be seen before anything that the reader did.
func rank(c Cause) int {
	if c == Unknown {
		return 2*slices.Index(Causes, MixedUp) - 1
	}
	return 2 * slices.Index(Causes, c)
}

func (e *inspection) trace(n need, t scoredRow, given contents) (v Verdict, missing bool) {
	verdict := func(cause Cause, format string, args ...any) (Verdict, bool) {
		return Verdict{Cause: cause, Why: fmt.Sprintf(format, args...)}, true
	}
	if e.holds(given, n) {
		return Verdict{}, false
	}
	m := e.memory(t.row, t.query.Frame)
	final, held := narrowed(m.final, n)
	ever, onceHeld := narrowed(m.ever, n)
	if !m.watched {
		final.pictures, ever.pictures = given.pictures, given.pictures
	}
	if e.holds(final, n) && t.row.CutTokens > 0 {
		return verdict(Cut, "The memory held %s, but the reader was not given it, and %d tokens were cut to fit the budget.%s", n, t.row.CutTokens, held)
	}
	if e.holds(final, n) {
		return verdict(NotRetrieved, "The memory held %s, but the reader was not given it.%s", n, held)
	}
	if c, counted := n.(*count); counted && c.invention(final) != "" {
		return verdict(Fabricated, "%s", c.invention(final))
	}
	misnamed := n.misnamedIn(final.notes)
	if misnamed == nil {
		if e.holds(ever, n) {
			v, _ = verdict(Lost, "The memory once held %s, and no longer did at the query.%s", n, onceHeld)
			v.LostAt = e.lostAt(m, ever, n)
			return v, true
		}
		misnamed = n.misnamedIn(ever.notes)
	}
	if misnamed != nil {
		return verdict(Renamed, "The memory needed %s, and has: %s", n, misnamed[0].quote())
	}
	switch {
	case e.pixelsLack != nil && len(given.pictures) > 0 && len(ever.notes) == 0:
		return verdict(Unknown, "There is no record of whether the pictures show %s.", n)
	case e.pixelsLack != nil && m.watched:
		return verdict(NotWritten, "The memory never held %s. There is no record of whether a sampled frame shows it.", n)
	case m.watched && e.writerSaw(m, n):
		return verdict(NotWritten, "The writer's frames show %s, but the memory never held it.", n)
	}
	return verdict(NeverSampled, "Nothing that this method was given shows %s.", n)
}

// lostAt finds the first window whose lines, with those of all later ones, no longer hold a need.
func (e *inspection) lostAt(m *memory, ever contents, n need) *int {
	i := sort.Search(len(m.windows), func(i int) bool { return !e.holds(m.since(i, ever), n) })
	return new(m.windows[min(i, len(m.windows)-1)].End)
}

func (e *inspection) holds(c contents, n need) bool {
	if n.heldBy(c) {
		return true
	}
	seen := e.seen(lists.Where(c.pictures, func(p model.Picture) bool { return n.during(p.T) }))
	return len(seen) > 0 && n.heldBy(contents{lines: c.lines, notes: slices.Concat(c.notes, seen)})
}

// writerSaw looks first at the windows of any certified evidence, which need not be drawn.
func (e *inspection) writerSaw(m *memory, n need) bool {
	if key, certified := n.(*keySighting); certified {
		for _, w := range m.windows {
			within := func(frame int) bool { return w.Start <= frame && frame <= w.End }
			if slices.ContainsFunc(key.frames, within) && n.heldBy(contents{pictures: e.shown(w)}) {
				return true
			}
		}
	}
	return e.holds(contents{pictures: e.sampled(m, n)}, n)
}

// sampled lists the pictures that a writer saw in the windows that matter.
func (e *inspection) sampled(m *memory, n need) []model.Picture {
	var pictures []model.Picture
	for _, w := range m.windows {
		for t := e.time(w.Start); t <= e.time(w.End); t++ {
			if n.during(t) {
				pictures = append(pictures, e.shown(w)...)
				break
			}
		}
	}
	return pictures
}

// symptom describes a wrong answer from a reader that had all it needed.
func (e *inspection) symptom(t scoredRow, needs []need) Verdict {
	names := make([]string, len(needs))
	for i, n := range needs {
		names[i] = n.String()
	}
	had := "The reader was given " + strings.Join(names, " and ")
	switch {
	case t.answer.Abstained() && len(needs) == 0:
		return Verdict{Cause: Abstained, Why: "The reader abstained."}
	case t.answer.Abstained():
		return Verdict{Cause: Abstained, Why: had + ", and abstained."}
	case len(needs) == 0 && t.needs.Untraced != "":
		return Verdict{Cause: Unknown, Why: t.needs.Untraced}
	case len(needs) == 0:
		return Verdict{Cause: Misread, Why: "The answer names more than was asked for."}
	case e.deniesMove(t):
		return Verdict{Cause: NeverMoved, Why: had + ", and answered as if it had not moved."}
	}
	return Verdict{Cause: Misread, Why: had + ", and answered otherwise."}
}

// deniesMove tells whether an answer has a thing still where it began, or began where it is.
func (e *inspection) deniesMove(t scoredRow) bool {
	claims := t.answer.Claims()
	return slices.ContainsFunc(claims, func(now task.Claim) bool {
		unmoved := func(c task.Claim) bool {
			return c.Role == task.Original && c.Category == now.Category && c.Place.Accepts(now.Place, task.Rules{})
		}
		left := func(s stay) bool {
			return s.from == 0 && s.to < e.time(t.query.Frame) && s.thing.Category == now.Category &&
				s.where.Surface == now.Place.Surface && s.where.Room == now.Place.Room
		}
		return now.Role == task.Now && (slices.ContainsFunc(claims, unmoved) || slices.ContainsFunc(e.stays, left))
	})
}

// misleads tells whether a wrong part of an answer comes from a note with a false name in it.
func (e *inspection) misleads(n note, t scoredRow) bool {
	if n.Where.Surface == "" || len(e.stays) == 0 {
		return false
	}
	return slices.ContainsFunc(t.answer.Claims(), func(c task.Claim) bool {
		if c.Place.Surface != n.Where.Surface || !agree(c.Place.Room, n.Where.Room) {
			return false
		}
		mate := c.Role == task.Store && e.vocab.Class(c.Category) != "" && e.vocab.Class(c.Category) == e.vocab.Class(n.Thing.Category)
		right := func(truth task.Claim) bool {
			return truth.Role == c.Role && truth.Category == c.Category && truth.Place.Accepts(c.Place, task.Rules{})
		}
		return (mate || c.Category == n.Thing.Category) && !slices.ContainsFunc(t.needs.Places, right) && !e.supports(n)
	})
}

// quote gives the memory's own words, never our reading of them.
func (n note) quote() string { return quoted(n.words) }

func quoted(words string) string {
	const longest = 400 // bytes
	return "“" + table.Clip(words, longest) + "”"
}
