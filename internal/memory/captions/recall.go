package captions

import (
	"cmp"
	"context"
	_ "embed"
	"math"
	"slices"

	"rrbench/internal/core/prompt"
	"rrbench/internal/core/vocab"
	"rrbench/internal/memory/index"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
)

var (
	//go:embed keyword.txt
	keywordFile string
	//go:embed lastseen.txt
	lastSeenFile string

	keywordGuide  = prompt.Define("keyword-guide", keywordFile)
	lastSeenGuide = prompt.Define("lastseen-guide", lastSeenFile)
)

type keyword struct{ log }

// Keyword searches the log once, by the words of the question.
func Keyword(kit method.Kit) method.Method { return keyword{log{kit}} }

// Recall gives as many of the best lines as the budget holds.
func (m keyword) Recall(_ context.Context, states []method.State, q method.Query) (method.Recollection, error) {
	x := method.Last[indexed](states)
	found := index.Selection{Line: x.Line}
	found.Take(x.Search(x.Query(q.Question)), cmp.Or(m.Budget*model.BytesPerToken, math.MaxInt))
	return method.Recollection{Guide: m.Prompts.Text(keywordGuide), Text: found.String()}, nil
}

type lastSeen struct{ log }

// LastSeen hands over one line for each thing that the question names.
func LastSeen(kit method.Kit) method.Method { return lastSeen{log{kit}} }

// Recall gives the last line that has such a thing and a surface.
func (m lastSeen) Recall(_ context.Context, states []method.State, q method.Query) (method.Recollection, error) {
	x := method.Last[indexed](states)
	var numbers []int
	for _, asked := range method.Looks(m.Vocab, q.Text) {
		last, ok := x.Last(asked.Category, func(text string) bool {
			named := method.Looks(m.Vocab, text)
			return len(named) > 0 && named[0].Fits(asked) && len(m.Vocab.Mentioned(vocab.Surface, text)) > 0
		})
		if ok {
			numbers = append(numbers, last)
		}
	}
	found := index.Selection{Line: x.Line}
	found.Take(slices.Values(numbers), math.MaxInt)
	return method.Recollection{Guide: m.Prompts.Text(lastSeenGuide), Text: found.String()}, nil
}
