package controller

import (
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rrbench/internal/act/skill"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/prompt"
	"rrbench/internal/core/reply"
	"rrbench/internal/core/vocab"
	"rrbench/internal/model"
	"rrbench/internal/sys/lists"
)

//go:embed open.txt
var openFile string

// OpenPrompt names the instructions of a controller that has no plan.
var OpenPrompt = prompt.Define("controller-open", openFile)

const longestNote = 400 // characters

// OpenInstructions fills that prompt in.
func OpenInstructions(prompts prompt.Set, turns int) string {
	return prompts.Text(OpenPrompt, "turns", strconv.Itoa(turns), "note", strconv.Itoa(longestNote))
}

// Rules passes on what a family's readers are told, but for the last paragraph, which gives the form of their reply.
func Rules(readerPrompt string) model.Part {
	if end := strings.LastIndex(readerPrompt, "\n\n"); end > 0 {
		readerPrompt = readerPrompt[:end]
	}
	const preface = "These are the rules for answering such a request in words. Take from them what the request means; you act on that, and reply only with a skill."
	return model.Part{Kind: model.Instruction, Text: preface + "\n\n" + readerPrompt}
}

const mapTitle = "Your map:"

// Map lists the furniture of each room, which a robot that drives to it by name must know.
func Map(furniture []journal.Spot, here string) model.Part {
	lines := []string{mapTitle}
	for _, room := range lists.Distinct(lists.Map(furniture, func(s journal.Spot) string { return s.Room })) {
		pieces := lists.Where(furniture, func(s journal.Spot) bool { return s.Room == room })
		names := lists.Map(pieces, func(s journal.Spot) string { return s.Surface })
		slices.Sort(names)
		lines = append(lines, fmt.Sprintf("- %s: %s", room, strings.Join(names, ", ")))
	}
	lines = append(lines, "You begin in the "+here+".")
	return model.Part{Kind: model.Instruction, Text: strings.Join(lines, "\n")}
}

// ReadMap finds that furniture in a request.
func ReadMap(v *vocab.Vocabulary, req model.Request) (furniture []journal.Spot) {
	for _, part := range req.Parts {
		if !strings.HasPrefix(part.Text, mapTitle) {
			continue
		}
		for line := range strings.Lines(part.Text) {
			for _, surface := range v.Mentioned(vocab.Surface, line) {
				furniture = append(furniture, journal.Spot{Room: skill.SpotIn(v, line).Room, Surface: surface})
			}
		}
	}
	return furniture
}

// Note is what a controller is shown again of its reply.
func Note(said string) string {
	note := []rune(reply.Explanation(said))
	if len(note) > longestNote {
		return string(note[:longestNote]) + " (the rest was cut)"
	}
	return string(note)
}

// Felt is an outcome as a robot knows it without its cameras. It keeps none of the environment's
// words. Room is where the robot is afterwards, and holding whether its gripper is full.
func Felt(c skill.Command, result skill.Result, room string, holding bool) skill.Outcome {
	hand := "Your gripper is empty."
	if holding {
		hand = "Your gripper holds something."
	}
	message := hand
	switch {
	case c.Skill == skill.Navigate && result.Tried() && c.Surface == "":
		result, message = skill.OK, fmt.Sprintf("You are in the %s.", room)
	case c.Skill == skill.Navigate && result.Tried():
		result, message = skill.OK, fmt.Sprintf("You are at the %s in the %s.", c.Surface, room)
	case result == skill.Unknown:
		message = "Your map has no such place."
	case result == skill.Blocked:
		message = "No way was found. " + hand
	case result == skill.Shut && c.Skill == skill.Place:
		message = "It is shut; open it first."
	case result == skill.Failed:
		message = "The attempt went wrong. " + hand
	case result != skill.OK:
		result, message = skill.Refused, "It takes "+needs[c.Skill]+". "+hand
	case c.Skill == skill.Open || c.Skill == skill.Close:
		message = "It moved as far as it goes."
	case c.Skill == skill.Press:
		message = "The button went down."
	}
	return skill.Outcome{Result: result, Message: message}
}

var needs = map[skill.Name]string{
	skill.Navigate: "a place on your map",
	skill.Pick:     "a free hand, and such a thing within reach",
	skill.Press:    "a free hand, and such an appliance within reach",
	skill.Place:    "a thing in your hand, and that surface before you",
	skill.Open:     "such a drawer, door or lid before you, and for a lid a free hand",
	skill.Close:    "such a drawer, door or lid before you, and for a lid a free hand",
}
