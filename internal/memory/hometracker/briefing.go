package hometracker

import (
	"cmp"
	"fmt"
	"slices"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/memory/index"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
	"rrbench/internal/sys/lists"
)

// briefing is the stories for one question.
type briefing struct {
	*account
	query index.Query
	// called gives the question's name for a look that the writer always named otherwise.
	called map[journal.Thing]journal.Thing
	// neighbours, sides and customs say that the question speaks of what lay beside what, on which side, and where things are put.
	neighbours, sides, customs bool
	// sideLooks are the pictures that may show on which side, the likeliest first.
	sideLooks []method.CaptionedPicture
	// kinds lists the names whose customs have been told.
	kinds    []string
	told     []*story
	sections []string
	room     int
}

func (b *briefing) footer() string {
	if len(b.told) == len(b.looks) {
		return ""
	}
	return fmt.Sprintf("%d other looks were seen.", len(b.looks)-len(b.told))
}

// say adds a section, if there is room for it and the footer.
func (b *briefing) say(section string) bool {
	const footer = 40 // bytes
	if len(section)+2+footer > b.room {
		return false
	}
	b.room -= len(section) + 2
	b.sections = append(b.sections, section)
	return true
}

// follow tells of a look and, where customs matter, of how all things with its name were put down.
func (b *briefing) follow(look journal.Thing) bool {
	if !b.tell(look) {
		return false
	}
	const mostKinds = 5
	if !b.customs || b.stories[look] == nil || len(b.kinds) == mostKinds || slices.Contains(b.kinds, look.Category) {
		return true
	}
	b.kinds = append(b.kinds, look.Category)
	mates := lists.Where(b.looks, func(other journal.Thing) bool {
		return other.Category == look.Category && len(b.stories[other].puts()) > 0
	})
	b.say(b.habits(mates))
	return b.tellAll(mates)
}

func (b *briefing) tellAll(looks []journal.Thing) bool {
	for _, look := range looks {
		if !b.tell(look) {
			return false
		}
	}
	return true
}

// tell adds a look's story and that of its container, and says whether there was room.
func (b *briefing) tell(look journal.Thing) bool {
	s := b.stories[look]
	if s == nil || slices.Contains(b.told, s) {
		return true
	}
	title, facts := fmt.Sprintf("%s (%s)", look, s.remark), append(b.landmarksOf(look), s.facts...)
	if asked := b.called[look]; asked.Category != "" {
		title = fmt.Sprintf("%s (always reported as %s, %s)", asked, look, s.remark)
	}
	for i := range facts {
		facts[i].Thing, facts[i].Other = cmp.Or(b.called[facts[i].Thing], facts[i].Thing), cmp.Or(b.called[facts[i].Other], facts[i].Other)
	}
	lines := method.Strings(fact.Ordered(facts))
	for !b.say(method.Section(title, lines)) {
		if len(b.told) > 0 || len(lines) <= 1 {
			return false
		}
		lines = lines[(len(lines)+1)/2:] // the latest part of the first story is better than none
	}
	b.told = append(b.told, s)
	return b.tell(s.container)
}

// landmarksOf adds to a story one sighting at each place in the time asked about, and its neighbours then if they matter.
func (b *briefing) landmarksOf(look journal.Thing) (facts []fact.Fact) {
	noted := map[fact.Fact]bool{}
	for _, m := range b.stories[look].marks {
		f := m.fact()
		if b.query.AsksAbout(f.T) && !noted[onItsDay(f)] && (f.Verb == fact.See || f.Verb == fact.Beside && b.neighbours) {
			facts, noted[onItsDay(f)] = append(facts, f), true
		}
	}
	return facts
}

func onItsDay(f fact.Fact) fact.Fact {
	f.T = index.Midnight(f.T)
	return f
}

// maxCaption is the most tokens of a picture's caption.
const maxCaption = 40

func captioned(f *frame, caption string) method.CaptionedPicture {
	return method.CaptionedPicture{Picture: f.At, Caption: method.OneLine(caption, maxCaption*model.BytesPerToken)}
}

// secondLooks shows the pictures from which a thing near the top of the list may or may not be gone.
func (b *briefing) secondLooks(limit int) (pictures []method.CaptionedPicture) {
	for _, s := range b.told[:min(len(b.told), limit)] {
		if s.doubtful != nil {
			pictures = append(pictures, captioned(s.doubtful, fmt.Sprintf("Is the %s here? The notes do not settle it.", s.look)))
		}
	}
	return pictures
}
