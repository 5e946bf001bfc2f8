package task

import (
	_ "embed"
	"strings"

	"rrbench/internal/core/prompt"
	"rrbench/internal/model"
)

// Form is what a reader is told to answer, by the name of a prompt, and the shape of its answer.
type Form struct {
	Prompt string
	Schema *model.Schema
}

// Householder is a family that asks in another form in lived-in homes.
type Householder interface{ HouseholdForm() Form }

// FormOf gives the form in which a family asks.
func FormOf(f Family, livedIn bool) Form {
	if h, ok := f.(Householder); ok && livedIn {
		return h.HouseholdForm()
	}
	return Form{f.Prompt(), f.Schema()}
}

//go:embed household.txt
var householdRules string

// DefineHouseholdPrompt defines a family's prompt, with the rules that all share in place of "{household}".
func DefineHouseholdPrompt(family, file string) string {
	return prompt.Define(family+"-household", strings.Replace(file, "{household}", strings.TrimSpace(householdRules), 1))
}
