package hometracker

import (
	"cmp"
	"context"
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
	"rrbench/internal/sys/lists"
)

const (
	// usualTokens is what it allows itself where there is no budget.
	usualTokens = 16_000
	// secondLooks is the most pictures, which go to the things that bear most on the question.
	secondLooks = 3
	// sideLooks is how many more there may be if the question asks how things lay.
	sideLooks = 9
)

// Recall tells the stories of the things whose facts best match the question, as many as fit.
func (m Method) Recall(_ context.Context, states []method.State, q method.Query) (method.Recollection, error) {
	a := method.Last[*account](states)
	tokens := cmp.Or(m.Budget, usualTokens)
	pictures, sides, asksSide := min(secondLooks, m.Pictures/4), 0, saysSide.MatchString(q.Text)
	if asksSide {
		sides = min(sideLooks, m.Pictures/3)
	}
	b := &briefing{account: a, sides: asksSide, called: a.misnamed(m.Vocab, q.Text), room: (tokens - (pictures+sides)*(model.TokensPerPicture+maxCaption)) * model.BytesPerToken}
	b.query = a.index.Query(a.focused(q.Question))
	says := func(words ...string) bool {
		return slices.ContainsFunc(method.Split(q.Text), func(word string) bool { return slices.Contains(words, word) })
	}
	b.neighbours, b.customs = saysNear.MatchString(q.Text), says("away", "would", "belong", "belongs", "kept")
	for _, look := range a.looks {
		if b.called[look].Category != "" {
			b.tell(look)
		}
	}
	b.followNeighbours(q.Text)
	for number := range a.index.Search(b.query) {
		if !b.follow(a.marks[number].fact().Thing) {
			break
		}
	}
	if len(b.told) == 0 {
		b.tellAll(a.looks)
	}
	text := method.Sections(append(b.sections, b.footer())...)
	shown := append(b.sideLooks[:min(len(b.sideLooks), sides)], b.secondLooks(pictures)...)
	slices.SortStableFunc(shown, func(a, b method.CaptionedPicture) int { return a.Frame - b.Frame })
	shown = slices.CompactFunc(shown, func(a, b method.CaptionedPicture) bool { return a.Frame == b.Frame })
	return method.Recollection{Guide: m.Prompts.Text(guide), Text: text, Pictures: shown}, nil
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
		if asked.Colour == "" || slices.ContainsFunc(a.looks, func(look journal.Thing) bool { return look.Fits(asked) && sightings(look) > hardly }) {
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
