package cli

import (
	"strings"
	"testing"

	"rrbench/internal/act/skill"
	"rrbench/internal/core/prompt"
	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/sys/expect"
)

// Anthropic may refuse a request for the model's reasoning, and bills the refusal.
func TestNothingAsksForReasoning(t *testing.T) {
	texts := map[string]string{"control schema": string(skill.Schema.JSON), "reader schema": string(model.SchemaFor[task.Selections]("").JSON)}
	for name, p := range expect.Value(prompt.Load("")) {
		texts[name] = p.Text
	}
	for name, text := range texts {
		if strings.Contains(strings.ToLower(text), "reasoning") {
			t.Errorf("%s asks for reasoning", name)
		}
	}
}
