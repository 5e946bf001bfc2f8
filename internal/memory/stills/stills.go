// Package stills holds the methods that keep pictures without looking at them: uniform and segments.
package stills

import (
	"context"
	_ "embed"
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/prompt"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
)

var (
	//go:embed uniform.txt
	uniformFile string
	//go:embed segments.txt
	segmentsFile string

	uniformGuide  = prompt.Define("uniform-guide", uniformFile)
	segmentsGuide = prompt.Define("segments-guide", segmentsFile)
)

// SegmentPictures is the cap of the method segments.
const SegmentPictures = 16

// Method keeps some pictures of each window, and recalls an even spread of them.
type Method struct {
	guide string
	limit int
	keep  func(method.Window) []model.Picture
}

// Uniform spreads its pictures evenly over time.
func Uniform(kit method.Kit) Method {
	return Method{kit.Prompts.Text(uniformGuide), kit.Pictures, func(w method.Window) []model.Picture { return w.Pictures }}
}

// Segments keeps the picture at the end of each action segment.
func Segments(kit method.Kit) Method {
	return Method{kit.Prompts.Text(segmentsGuide), SegmentPictures, func(w method.Window) []model.Picture { return w.SegmentEnds }}
}

// Write keeps pictures.
func (m Method) Write(_ context.Context, _ []method.State, w method.Window) (method.State, error) {
	return append([]model.Picture{}, m.keep(w)...), nil
}

// Recall leaves out the query frame, which the reader gets anyway.
func (m Method) Recall(_ context.Context, states []method.State, q journal.Question) (method.Recollection, error) {
	earlier := slices.DeleteFunc(kept(states), func(p model.Picture) bool { return p.Frame == q.Frame })
	return method.Recollection{Guide: m.guide, Pictures: method.Uncaptioned(method.Spread(earlier, m.limit))}, nil
}

// Text lists the pictures that a reader would get.
func (m Method) Text(states []method.State) string {
	return method.ListPictures(method.Spread(kept(states), m.limit))
}

func kept(states []method.State) []model.Picture {
	return slices.Compact(slices.Concat(method.States[[]model.Picture](states)...))
}
