// Package stills holds the methods that keep pictures without looking at them: uniform, segments, full and oracle.
package stills

import (
	"context"
	_ "embed"
	"slices"

	"rrbench/internal/core/prompt"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
)

var (
	//go:embed uniform.txt
	uniformFile string
	//go:embed segments.txt
	segmentsFile string
	//go:embed full.txt
	fullFile string
	//go:embed oracle.txt
	oracleFile string

	uniformGuide  = prompt.Define("uniform-guide", uniformFile)
	segmentsGuide = prompt.Define("segments-guide", segmentsFile)
	fullGuide     = prompt.Define("full-guide", fullFile)
	oracleGuide   = prompt.Define("oracle-guide", oracleFile)
)

// SegmentPictures is the cap of the method segments where there is no budget.
const SegmentPictures = 16

const fullPictures = 600

// Method keeps some pictures of each window, and recalls an even spread of them.
type Method struct {
	guide string
	limit int
	keep  func(method.Window) []model.Picture
	// chosen says that each question has its own pictures.
	chosen bool
}

func sampled(w method.Window) []model.Picture { return w.Pictures }

// Uniform spreads its pictures evenly over time.
func Uniform(kit method.Kit) Method {
	return Method{guide: kit.Prompts.Text(uniformGuide), limit: kit.Pictures, keep: sampled}
}

// Full is Uniform with room for as many pictures as a model takes.
func Full(kit method.Kit) Method {
	return Method{guide: kit.Prompts.Text(fullGuide), limit: fullPictures, keep: sampled}
}

// Segments keeps the picture at the end of each action segment.
func Segments(kit method.Kit) Method {
	m := Method{guide: kit.Prompts.Text(segmentsGuide), limit: SegmentPictures, keep: func(w method.Window) []model.Picture { return w.SegmentEnds }}
	if kit.Budget > 0 {
		m.limit = kit.Pictures
	}
	return m
}

// Oracle passes on the pictures that the trait Evidence gives it.
func Oracle(kit method.Kit) Method {
	return Method{guide: kit.Prompts.Text(oracleGuide), limit: fullPictures, keep: sampled, chosen: true}
}

// Write keeps pictures.
func (m Method) Write(_ context.Context, _ []method.State, w method.Window) (method.State, error) {
	return append([]model.Picture{}, m.keep(w)...), nil
}

// Recall leaves out the query frame, which the reader gets anyway.
func (m Method) Recall(_ context.Context, states []method.State, q method.Query) (method.Recollection, error) {
	earlier := slices.DeleteFunc(kept(states), func(p model.Picture) bool { return p.Frame == q.Frame })
	return method.Recollection{Guide: m.guide, Pictures: method.Uncaptioned(method.Spread(earlier, m.limit)), SameForAll: !m.chosen}, nil
}

// Text lists the pictures that a reader would get.
func (m Method) Text(states []method.State) string {
	return method.ListPictures(method.Spread(kept(states), m.limit))
}

func kept(states []method.State) []model.Picture {
	return slices.Compact(slices.Concat(method.States[[]model.Picture](states)...))
}
