package skill

import (
	"fmt"
	"regexp"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/sys/lists"
)

// Result is the kind of an outcome.
type Result string

// How a turn can go.
const (
	OK Result = "ok"
	// Absent: the robot got there, and the object is not to be seen. With Shut, it may be inside.
	Absent Result = "absent"
	Shut   Result = "shut"
	// Unknown: the house has no such room, or the room no such surface.
	Unknown Result = "unknown"
	// Refused: it cannot be tried as things stand, such as from too far. It costs no steps.
	Refused Result = "refused"
	// Blocked: it was rightly asked for, and the environment found no way.
	Blocked Result = "blocked"
	// Failed: it was tried, and the policy failed.
	Failed Result = "failed"
	// Invalid: the reply held no command, even when asked again. No environment gives this.
	Invalid Result = "invalid"
)

// Tried tells whether the robot did as it was asked, whatever it found.
func (r Result) Tried() bool { return r == OK || r == Absent || r == Shut }

// TryNext is in a message when other rooms or pieces go by the same words.
const TryNext = "navigate again for the next"

// PieceShut is in a message when the object may be inside the piece.
const PieceShut = "It is shut, and can be opened."

// LidShut is in a message when the object may be inside a container there.
func LidShut(container journal.Thing) string {
	return "The " + container.String() + " on it is shut, and can be opened."
}

var lidShut = regexp.MustCompile(`The ([a-z ]+) on it is shut`)

// ShutLids finds those containers in a message.
func ShutLids(message string) []string {
	return lists.Map(lidShut.FindAllStringSubmatch(message, -1), func(match []string) string { return match[1] })
}

// Outcome is what came of a command.
type Outcome struct {
	Result Result `json:"result"`
	// Message tells the controller in plain words.
	Message string `json:"message"`
	// At tells apart places of one name, so that going from one chair to the next is no loop.
	At string `json:"at,omitempty"`
}

// Turn is a command and its outcome.
type Turn struct {
	Command Command `json:"command"`
	Outcome Outcome `json:"outcome"`
	// Note is the controller's own explanation, which it is shown again if it has no plan.
	Note string `json:"note,omitempty"`
}

// History puts each turn on a line, as a controller is shown them.
func History(turns []Turn) string {
	var lines []string
	for i, t := range turns {
		command := t.Command.String()
		if t.Outcome.Result == Invalid {
			command = "no command"
		}
		lines = append(lines, fmt.Sprintf("Turn %d: %s -> %s. %s", i+1, command, t.Outcome.Result, oneLine(t.Outcome.Message)))
		if t.Note != "" {
			lines = append(lines, "  You had noted: "+oneLine(t.Note))
		}
	}
	return strings.Join(lines, "\n")
}

var historyLine = regexp.MustCompile(`(?m)^Turn \d+: .*? -> ([a-z]+)\. ?(.*)$`)

// ReadHistory finds the outcome of each turn in a text.
func ReadHistory(text string) (outcomes []Outcome) {
	for _, match := range historyLine.FindAllStringSubmatch(text, -1) {
		outcomes = append(outcomes, Outcome{Result: Result(match[1]), Message: match[2]})
	}
	return outcomes
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
