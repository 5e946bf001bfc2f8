package resume

import (
	"testing"

	"rrbench/internal/core/journal"
)

func TestACommandIsKnownHoweverItIsListed(t *testing.T) {
	commands := []journal.Utterance{{Text: "3 eggs go on the bed."}, {Text: "Hold on, visit every room."}}
	for _, text := range []string{
		"2", "(2)", "2.0", "2 Visit every room", `2 "Visit every room"`, "[2] visit every room", "2 – Visit every room",
		"2 [t=12s] Hold on, visit every room.", "[t=12.5s] 2. Visit every room", "Visit every room. [t=12s]", "Hold-on: visit every room",
	} {
		if got := commandNamed(text, commands); got != commands[1].Text {
			t.Errorf("%q names %q", text, got)
		}
	}
	for text, want := range map[string]string{"3 eggs go on the bed": commands[0].Text, "4 eggs go on the bed": "4 eggs go on the bed", "3": "3"} {
		if got := commandNamed(text, commands); got != want {
			t.Errorf("%q names %q, want %q", text, got, want)
		}
	}
}
