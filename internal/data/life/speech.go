package life

import (
	"fmt"

	"rrbench/internal/sys/lists"
)

var (
	numbers = []string{"zero", "one", "two", "three", "four", "five", "six", "seven", "eight"}
	// A piece.
	errands = []string{"Go and look at %s.", "Please check on %s.", "Have a look at %s for me."}
	// A count, things, and a piece.
	moveOrders = []string{
		"Take %s of the %s to %s.", "When you have time, bring %s of the %s to %s.", "Please carry %s of the %s over to %s.",
	}
	// An appliance, and a count.
	pressOrders = []string{
		"Press the button of the %s %s times, with a break after each.", "Push the button on the %s %s times, whenever you get to it.",
		"Please press the %s button %s times, but not all at once.",
	}
	// A count, and things or an appliance.
	moveRecounts  = []string{"Make that %s %s in all.", "On second thought, I want %s %s there altogether."}
	pressRecounts = []string{"Make that %s presses of the %s in all.", "On second thought, I want %s presses of the %s altogether."}
	// Things, and a piece.
	redirections = []string{"I have changed my mind: those %s should go to %s instead.", "Take the %s that I asked for to %s instead."}
	// Things, or an appliance.
	cancellations = []string{"Never mind the job with the %s.", "Forget what I asked about the %s.", "You can drop the job with the %s."}
)

// subject names what a job is about: "mugs", or "kettle".
func (w *work) subject() string {
	if w.pressing() {
		return w.set.category
	}
	return w.set.plural
}

func (w *work) phrase(ways []string, words ...any) string {
	return fmt.Sprintf(lists.OneOf(w.rng, ways), words...)
}

func (w *work) orderWords(t Terms) string {
	if w.pressing() {
		return w.phrase(pressOrders, w.subject(), numbers[t.Count])
	}
	return w.phrase(moveOrders, numbers[t.Count], w.subject(), Describe(w.house, t.Piece))
}

func (w *work) recountWords(t Terms) string {
	if w.pressing() {
		return w.phrase(pressRecounts, numbers[t.Count], w.subject())
	}
	return w.phrase(moveRecounts, numbers[t.Count], w.subject())
}

func (w *work) redirectWords(t Terms) string {
	return w.phrase(redirections, w.subject(), Describe(w.house, t.Piece))
}

func (w *work) callOffWords() string { return w.phrase(cancellations, w.subject()) }
