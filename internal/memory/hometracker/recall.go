package hometracker

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/memory/index"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
	"rrbench/internal/sys/lists"
)

const (
	// usualTokens is what it allows itself where there is no budget.
	usualTokens = 16_000
	// secondLooks is the most pictures, which go to the things that bear most on the question.
	secondLooks = 3
)

// briefing is the stories for one question.
type briefing struct {
	*account
	query index.Query
	// called gives the question's name for a look that the writer always named otherwise.
	called map[journal.Thing]journal.Thing
	// neighbours says that the question speaks of what lay beside what.
	neighbours bool
	told       []*story
	sections   []string
	room       int
}

// Recall tells the stories of the things whose facts best match the question, as many as fit.
func (m Method) Recall(_ context.Context, states []method.State, q method.Query) (method.Recollection, error) {
	a := method.Last[*account](states)
	tokens := cmp.Or(m.Budget, usualTokens)
	pictures := min(secondLooks, m.Pictures/4)
	b := &briefing{account: a, called: a.misnamed(m.Vocab, q.Text), room: (tokens - pictures*(model.TokensPerPicture+maxCaption)) * model.BytesPerToken}
	b.query = a.index.Query(a.focused(q.Question))
	b.neighbours = slices.ContainsFunc(method.Split(q.Text), func(word string) bool { return slices.Contains([]string{"next", "beside", "near", "by"}, word) })
	b.say(a.habits(m.Vocab.Mentioned(vocab.Object, q.Text)))
	for _, look := range a.looks {
		if b.called[look].Category != "" {
			b.tell(look)
		}
	}
	for number := range a.index.Search(b.query) {
		if !b.tell(a.facts[number].Thing) || !b.tell(a.facts[number].Other) {
			break
		}
	}
	if len(b.told) == 0 {
		_ = slices.ContainsFunc(a.looks, func(look journal.Thing) bool { return !b.tell(look) })
	}
	text := method.Sections(append(b.sections, b.footer())...)
	return method.Recollection{Guide: m.Prompts.Text(guide), Text: text, Pictures: b.secondLooks(pictures)}, nil
}

// focused keeps, of the commands, those given at the time that the question names.
func (a *account) focused(q journal.Question) journal.Question {
	query := a.index.Query(journal.Question{Text: q.Text})
	if then := lists.Where(q.Commands, func(c journal.Utterance) bool { return query.AsksAbout(c.T) }); len(then) > 0 {
		q.Commands = then
	}
	return q
}

// misnamed finds, for each look that the question names and the writer hardly saw, a look-alike that it often did.
func (a *account) misnamed(v *vocab.Vocabulary, question string) map[journal.Thing]journal.Thing {
	const hardly = 2
	sightings := func(look journal.Thing) int { return len(cmp.Or(a.stories[look], &story{}).events) }
	called := map[journal.Thing]journal.Thing{}
	for _, asked := range method.Looks(v, question) {
		if asked.Colour == "" || slices.ContainsFunc(a.looks, func(look journal.Thing) bool { return method.Fits(look, asked) && sightings(look) > hardly }) {
			continue
		}
		for _, name := range v.LookAlikes(asked.Category) {
			alike := journal.Thing{Category: name, Colour: asked.Colour, Pattern: asked.Pattern}
			if sightings(alike) > hardly {
				called[alike] = asked
				break
			}
		}
	}
	return called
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
	for _, f := range b.stories[look].marks {
		timeless := f
		timeless.T = index.Midnight(f.T)
		if b.query.AsksAbout(f.T) && !noted[timeless] && (f.Verb == fact.See || f.Verb == fact.Beside && b.neighbours) {
			facts, noted[timeless] = append(facts, f), true
		}
	}
	return facts
}

// maxCaption is the most tokens of a picture's caption.
const maxCaption = 40

// secondLooks shows the pictures from which a thing near the top of the list may or may not be gone.
func (b *briefing) secondLooks(limit int) (pictures []method.CaptionedPicture) {
	for _, s := range b.told[:min(len(b.told), limit)] {
		if s.doubtful != nil {
			caption := method.OneLine(fmt.Sprintf("Is the %s here? The notes do not settle it.", s.look), maxCaption*model.BytesPerToken)
			pictures = append(pictures, method.CaptionedPicture{Picture: s.doubtful.At, Caption: caption})
		}
	}
	slices.SortStableFunc(pictures, func(a, b method.CaptionedPicture) int { return a.Frame - b.Frame })
	return pictures
}

// habits counts, for things of some names, where each person put them down.
func (a *account) habits(names []string) string {
	var heads []string
	puts := map[string][]fact.Fact{}
	for _, look := range a.looks {
		if !slices.Contains(names, look.Category) {
			continue
		}
		for _, put := range a.stories[look].puts() {
			head := fmt.Sprintf("- %s, %s in the %s, by the person in %s", look.Category, put.Where.Surface, put.Where.Room, put.Who)
			if puts[head] == nil {
				heads = append(heads, head)
			}
			puts[head] = append(puts[head], put)
		}
	}
	slices.Sort(heads)
	return method.Section("Where people put such things down", lists.Map(heads, func(head string) string {
		all := fact.Ordered(puts[head])
		looks := method.Counted(lists.Map(all, func(f fact.Fact) string { return f.Thing.String() }))
		return fmt.Sprintf("%s: %s, from %s to %s", head, strings.Join(looks, ", "), fact.Stamp(all[0].T), fact.Stamp(all[len(all)-1].T))
	}))
}
