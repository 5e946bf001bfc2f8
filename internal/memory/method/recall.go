package method

import (
	"context"

	"rrbench/internal/core/journal"
	"rrbench/internal/model"
	"rrbench/internal/sys/lists"
)

// Query is a question, with the means to talk to the reader before handing over.
type Query struct {
	journal.Question
	Now float64
	// Memory is that of the windows.
	Memory int64
	// View is the current view, or nil if readers get none.
	View *model.Picture
	// PictureSource gives the pixels of that and of kept pictures. It may be nil.
	PictureSource model.PictureSource
	// Task and Schema say what an answer looks like. Task is empty where only a reader may answer.
	Task   string
	Schema *model.Schema
	// Left gives the tokens of the budget that are still unspent, or 0 with no budget.
	Left func() int
	// Ask is one more turn of a conversation with the reader, which has been given the task, the transcript,
	// the view and the question. It decodes as Window.Ask does. What a turn shows is spent from the budget,
	// and is shown again, at no further charge, when the reader is asked for its answer.
	Ask func(ctx context.Context, turn Turn, out any) (ok bool, err error)
}

// Turn shows the reader some memory. Its Guide says what to reply.
type Turn struct {
	Recollection
	Schema *model.Schema
}

// Recollection is a method's share of a reader's request.
type Recollection struct {
	// Guide says how to read this kind of memory. It does not depend on the question.
	Guide    string
	Text     string
	Pictures []CaptionedPicture
	// SameForAll says that the question's words did not shape it, so providers may cache it.
	SameForAll bool
	// Answer, if set, is the method's own reply to the task, and no reader is asked.
	Answer string
}

// Tokens is what it counts for in a budget.
func (r Recollection) Tokens() int {
	tokens := model.Tokens(r.Text)
	for _, p := range r.Pictures {
		tokens += p.Tokens() + model.Tokens(p.Caption)
	}
	return tokens
}

// CaptionedPicture is a picture for the reader. The harness puts its time before the caption.
type CaptionedPicture struct {
	model.Picture
	Caption string
}

// Uncaptioned shows pictures without captions.
func Uncaptioned(pictures []model.Picture) []CaptionedPicture {
	return lists.Map(pictures, func(p model.Picture) CaptionedPicture { return CaptionedPicture{Picture: p} })
}
