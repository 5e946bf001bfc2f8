// Package controller holds what a controlling model is sent, and the simulated observers' way of
// answering it. Like them, it cannot reach the truth.
package controller

import (
	"cmp"
	_ "embed"
	"slices"
	"strings"

	"rrbench/internal/act/skill"
	"rrbench/internal/core/prompt"
	"rrbench/internal/model"
)

//go:embed controller.txt
var promptFile string

// Prompt names the instructions of a controller that has a plan.
var Prompt = prompt.Define("controller", promptFile)

// Live comes between a camera's name and a view's key, in a picture that is not of the recording.
const Live = "@"

// Brief is what stays the same through a cell.
type Brief struct {
	// Instructions is the text of Prompt, or what OpenInstructions gives.
	Instructions string
	// Given are the names, the memory and the like.
	Given []model.Part
}

// Planned is the part that gives the request and its plan.
func Planned(query, plan string) model.Part {
	return model.Part{Kind: model.Query, Text: "The user asks: " + query + "\n\nThe plan:\n" + plan}
}

// Request asks for the next command.
func (b Brief) Request(turns []skill.Turn, views []model.Picture) model.Request {
	parts := slices.Concat([]model.Part{{Kind: model.Instruction, Text: b.Instructions + "\n\nThe skills:\n" + skill.List()}}, b.Given)
	shared := len(parts)
	parts = append(parts, model.Part{Kind: model.Query, Text: "Your turns so far:\n" + cmp.Or(skill.History(turns), "None.")})
	for _, view := range views {
		camera, _, _ := strings.Cut(view.Camera, Live)
		parts = append(parts, model.Part{Kind: model.Frame, Text: "Now, from the " + camera + " camera", Picture: &view})
	}
	parts = append(parts, model.Part{Kind: model.Query, Text: "Choose the next skill."})
	return model.Request{Parts: parts, Schema: skill.Schema, Shared: shared}
}
