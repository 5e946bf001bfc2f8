package harness

import (
	"strings"
	"testing"

	"rrbench/internal/model"
)

func TestOnlyACutReplyPointsToTheOutputCap(t *testing.T) {
	for outcome, want := range map[model.Outcome]bool{model.Truncated: true, model.Blocked: false} {
		if text := (&Unanswered{outcome}).Error(); strings.Contains(text, "max_output") != want {
			t.Errorf("%s: %s", outcome, text)
		}
	}
}
