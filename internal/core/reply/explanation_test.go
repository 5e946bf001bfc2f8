package reply

import "testing"

func TestExplanationHasTwoNames(t *testing.T) {
	for text, want := range map[string]string{`So: {"explanation": "new"}`: "new", `{"reasoning": "old"} {"n": 1}`: "old", `{"n": 1}`: "", "prose": ""} {
		if got := Explanation(text); got != want {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}
