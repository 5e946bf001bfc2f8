package captions

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/prompt"
	"rrbench/internal/core/reply"
	"rrbench/internal/memory/index"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
)

var (
	//go:embed search.txt
	searchFile string
	//go:embed search-turn.txt
	turnFile string

	searchGuide = prompt.Define("search-guide", searchFile)
	turnPrompt  = prompt.Define("search-turn", turnFile)
)

const (
	turns        = 4
	mostSearches = 6 // a turn
	// usualTokens is what it allows itself where there is no budget.
	usualTokens = 16_000
)

type search struct{ log }

// Search lets the reader search the log by words, place and time, and look again at pictures, over several turns.
func Search(kit method.Kit) method.Method { return search{log{kit}} }

// wishes is the reader's reply in a turn.
type wishes struct {
	Explanation reply.Text             `json:"explanation"`
	Searches    reply.List[wish]       `json:"searches"`
	Look        reply.List[reply.Text] `json:"look" jsonschema:"times of pictures to see"`
}

type wish struct {
	Words reply.Text `json:"words"`
	Place reply.Text `json:"place" jsonschema:"a surface, a room, both, or empty"`
	From  reply.Text `json:"from" jsonschema:"a day or a time, or empty"`
	To    reply.Text `json:"to"`
}

var wishSchema = model.SchemaFor[wishes]("search")

// inquiry is the work on one question.
type inquiry struct {
	indexed
	found index.Selection
	seen  []model.Picture
	// tokens and pictures are what is left to spend.
	tokens, pictures int
}

// Recall opens with a search by the question's words, and then does what the reader asks until it asks for nothing.
func (m search) Recall(ctx context.Context, states []method.State, q method.Query) (method.Recollection, error) {
	in := &inquiry{indexed: method.Last[indexed](states), tokens: cmp.Or(m.Budget, usualTokens), pictures: m.Pictures}
	in.found.Line = in.Line
	opening := in.found.More(in.Search(in.Query(q.Question)), in.tokens*model.BytesPerToken/(turns+1))
	results := method.Recollection{Text: method.Section("Lines that match the question", opening)}
	for left := turns; left > 0; left-- {
		in.tokens -= results.Tokens()
		results.Guide = m.Prompts.Text(turnPrompt, "turns", strconv.Itoa(left), "tokens", strconv.Itoa(in.tokens),
			"searches", strconv.Itoa(mostSearches), "picture", strconv.Itoa(model.TokensPerPicture))
		var w wishes
		ok, err := q.Ask(ctx, method.Turn{Recollection: results, Schema: wishSchema}, &w)
		if !ok || len(w.Searches)+len(w.Look) == 0 {
			return method.Recollection{Guide: m.Prompts.Text(searchGuide)}, err
		}
		results = in.grant(w, in.tokens/min(left, 2))
	}
	results.Guide = m.Prompts.Text(searchGuide)
	return results, nil
}

// grant spends up to some tokens on a turn's wishes: pictures first, then each search in equal shares of what remains.
func (in *inquiry) grant(w wishes, tokens int) method.Recollection {
	var r method.Recollection
	var sections []string
	for _, when := range w.Look {
		p, refusal := in.pictureAt(string(when))
		if refusal == "" && (in.pictures == 0 || r.Tokens()+p.Tokens() > tokens*3/4) {
			refusal = "there is no room for it"
		}
		if refusal != "" {
			sections = append(sections, fmt.Sprintf("No picture for %q: %s.", method.OneLine(string(when), maxWish), refusal))
			continue
		}
		in.pictures--
		in.seen = append(in.seen, p)
		r.Pictures = append(r.Pictures, method.CaptionedPicture{Picture: p})
	}
	size := (tokens - r.Tokens()) * model.BytesPerToken
	searches := w.Searches[:min(len(w.Searches), mostSearches)]
	for i, wanted := range searches {
		share := (size - len(method.Sections(sections...))) / (len(searches) - i)
		sections = append(sections, in.find(wanted, share))
	}
	r.Text = method.Sections(sections...)
	if r.Tokens() > tokens { // even the headings do not fit
		r.Text = ""
	}
	return r
}

const maxWish = 80 // bytes of a reader's words that are repeated to it

func (in *inquiry) find(w wish, size int) string {
	const more = "(More lines match. Narrow the search, or repeat it for the next ones.)"
	title := "Search for " + method.OneLine(strings.Join([]string{string(w.Words), string(w.Place), string(w.From), string(w.To)}, " "), maxWish)
	from, fromOK := period(string(w.From))
	to, toOK := period(string(w.To))
	if !fromOK || !toOK {
		return title + ": its times cannot be read."
	}
	hits := in.Find(index.Filter{Words: string(w.Words), Place: string(w.Place), During: journal.Period{From: from.From, To: to.To}})
	lines := in.found.More(hits, size-len(title+more+":\n\n\n"))
	for number := range hits {
		if !in.found.Has(number) {
			return method.Section(title, append(lines, more))
		}
	}
	return cmp.Or(method.Section(title, lines), title+": no line that you have not had.")
}

// pictureAt finds the picture nearest to a time, or says why not.
func (in *inquiry) pictureAt(when string) (_ model.Picture, refusal string) {
	p, ok := period(when)
	if !ok || len(in.indexed.pictures) == 0 {
		return model.Picture{}, "the time cannot be read"
	}
	t := (p.From + p.To) / 2
	nearest := slices.MinFunc(in.indexed.pictures, func(a, b model.Picture) int { return cmp.Compare(math.Abs(a.T-t), math.Abs(b.T-t)) })
	if slices.Contains(in.seen, nearest) {
		return nearest, "you have had it"
	}
	return nearest, ""
}
