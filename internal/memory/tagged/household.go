package tagged

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/reply"
	"rrbench/internal/core/vocab"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
	"rrbench/internal/sys/lists"
)

// Household is the method for lived-in homes, where people act too and many things share a name.
// A state is one window's sheet.
type Household struct {
	method.Kit
	Settings
}

type sheet struct {
	Entries []*entry `json:"entries"`
	// Corrections replace the text and objects of the earlier entries with their ids.
	Corrections []correction `json:"corrections,omitempty"`

	after reminder
}

type correction struct {
	ID   int      `json:"id"`
	Text string   `json:"text"`
	Obj  []string `json:"obj,omitempty"`
}

type householdDrafts struct {
	Entries     reply.List[householdDraft] `json:"entries"`
	Corrections reply.List[struct {
		Entry reply.Text   `json:"entry" jsonschema:"id of an earlier entry, such as e12"`
		Text  reply.Text   `json:"text"`
		Obj   method.Words `json:"obj"`
	}] `json:"corrections"`
}

type householdDraft struct {
	Picture reply.Int    `json:"picture" jsonschema:"number of the picture that shows it"`
	Text    reply.Text   `json:"text"`
	Obj     method.Words `json:"obj" jsonschema:"pattern, colour and name of each thing"`
	Act     reply.Text   `json:"act" jsonschema:"look, gone, pick, carry, place, drop, open, close, press or navigate"`
	Who     reply.Text   `json:"who" jsonschema:"the person who did it, or empty for the robot"`
	Room    reply.Text   `json:"room"`
	Surf    reply.Text   `json:"surf"`
	N       reply.Int    `json:"n" jsonschema:"running count of a repeated action, otherwise 0"`
	Image   reply.Bool   `json:"image" jsonschema:"whether to store the picture too"`
}

var householdSchema = model.SchemaFor[householdDrafts]("tagged")

func (d *householdDrafts) check() error {
	if d.Entries == nil {
		return errors.New(`it has no list named "entries"`)
	}
	return nil
}

// longText leaves room to list a crowded surface.
const longText = 3 * maxText

func (d householdDraft) entry(v *vocab.Vocabulary, shown []model.Picture) *entry {
	e, _ := draft{Picture: d.Picture, Act: d.Act, Room: d.Room, Surf: d.Surf, N: d.N, Image: d.Image}.entry(v, shown)
	e.Text = method.OneLine(string(d.Text), longText)
	e.Obj = looks(v, d.Obj, e.Text)
	switch act := vocab.Fold(string(d.Act)); act {
	case gone, carry:
		e.Act = act
	}
	if who := strings.ToLower(method.OneLine(string(d.Who), maxTag)); !slices.Contains([]string{"i", "me", "robot", "null"}, vocab.Fold(who)) {
		e.Who = who
	}
	return e.worded()
}

// looks puts the things in the vocabulary's words. With no tags, they are those that the text names.
func looks(v *vocab.Vocabulary, tags []string, text string) []string {
	var things []string
	for _, tag := range tags {
		known := method.Strings(method.Looks(v, tag))
		if own := strings.ToLower(method.OneLine(tag, maxTag)); len(known) == 0 && own != "" && own != "null" {
			known = []string{own}
		}
		things = append(things, known...)
	}
	if len(things) == 0 {
		things = method.Strings(method.Looks(v, text))
	}
	return lists.Distinct(things)
}

// Write appends the writer's entries.
func (m Household) Write(ctx context.Context, past []method.State, w method.Window) (method.State, error) {
	before := cmp.Or(method.Last[*sheet](past), &sheet{}).after
	var d householdDrafts
	ok, err := w.Ask(ctx, method.Call{Instruction: m.Prompts.Text(write), Memory: before.String(), Schema: householdSchema, Check: d.check}, &d)
	next := &sheet{Entries: []*entry{}}
	if ok {
		next = m.sheet(d, w.Pictures, before.entries)
	}
	next.after = before.with(next, w.Utterances)
	return next, err
}

// sheet numbers the new entries after the earlier ones.
func (m Household) sheet(d householdDrafts, shown []model.Picture, earlier int) *sheet {
	s := &sheet{Entries: []*entry{}}
	for _, draft := range d.Entries[:min(len(d.Entries), maxPerPicture*len(shown))] {
		if e := draft.entry(m.Vocab, shown); e.Text != "" || len(e.Obj) > 0 {
			s.Entries = append(s.Entries, e)
		}
	}
	slices.SortStableFunc(s.Entries, func(a, b *entry) int { return a.At.Frame - b.At.Frame })
	for i, e := range s.Entries {
		e.ID = earlier + i + 1
	}
	for _, draft := range d.Corrections {
		c := correction{Text: method.OneLine(string(draft.Text), longText)}
		_, err := fmt.Sscan(strings.Trim(string(draft.Entry), "eE "), &c.ID)
		if err == nil && 1 <= c.ID && c.ID <= earlier && c.Text != "" {
			c.Obj = looks(m.Vocab, draft.Obj, c.Text)
			s.Corrections = append(s.Corrections, c)
		}
	}
	return s
}

func (c correction) of(e *entry) *entry {
	corrected := *e
	corrected.Text, corrected.Obj = c.Text, c.Obj
	return corrected.worded()
}

// worded gives an entry its words: its text, and those of its tags that the text does not give.
func (e entry) worded() *entry {
	text := strings.ToLower(e.Text)
	var tags []string
	for _, tag := range slices.Concat([]string{e.Who}, e.Obj, []string{e.Surf, e.Room}) {
		if !strings.Contains(text, tag) {
			tags = append(tags, tag)
		}
	}
	if e.Act == gone && !strings.Contains(text, gone) {
		tags = append(tags, gone)
	}
	if e.N > 0 {
		tags = append(tags, fmt.Sprintf("n=%d", e.N))
	}
	e.words = e.Text
	if len(tags) > 0 {
		e.words += " (" + strings.Join(tags, ", ") + ")"
	}
	return &e
}

func (e *entry) line() string { return fmt.Sprintf("e%d %s %s", e.ID, fact.Stamp(e.At.T), e.words) }

func category(look string) string { return journal.ParseThing(look).Category }

// Text lists every entry and correction.
func (Household) Text(states []method.State) string {
	var lines []string
	for _, s := range method.States[*sheet](states) {
		for _, c := range s.Corrections {
			lines = append(lines, fmt.Sprintf("e%d is corrected: %s", c.ID, c.Text))
		}
		lines = append(lines, lists.Map(s.Entries, (*entry).line)...)
	}
	return method.Lines(lines)
}
