package method

import (
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/model"
)

// Lines puts each text on a line.
func Lines(texts []string) string { return strings.Join(texts, "\n") }

// ListPictures is the Text of a memory made of pictures alone.
func ListPictures(pictures []model.Picture) string {
	lines := make([]string, len(pictures))
	for i, p := range pictures {
		lines[i] = fmt.Sprintf("%s frame %d", fact.Stamp(p.T), p.Frame)
	}
	return Lines(lines)
}

// Strings gives each item's text.
func Strings[T fmt.Stringer](items []T) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.String()
	}
	return texts
}

// Section puts a title over lines. With no lines it is empty.
func Section(title string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return title + ":\n" + Lines(lines)
}

// Sections joins those that are not empty.
func Sections(sections ...string) string {
	return strings.Join(slices.DeleteFunc(sections, func(s string) bool { return s == "" }), "\n\n")
}

// OneLine tidies a model's words and cuts them to at most limit bytes, so that they cannot
// pass for further lines of a memory, or swamp it.
func OneLine(text string, limit int) string {
	text = strings.Join(strings.Fields(text), " ")
	return strings.ToValidUTF8(text[:min(len(text), limit)], "")
}

// Counter counts texts, and keeps the order in which they first came.
type Counter struct {
	order  []string
	counts map[string]int
}

// Add counts a text once more.
func (t *Counter) Add(text string) {
	if t.counts == nil {
		t.counts = map[string]int{}
	}
	t.counts[text]++
	if t.counts[text] == 1 {
		t.order = append(t.order, text)
	}
}

// Lines gives each text with its count, as "press kettle x3".
func (t *Counter) Lines() []string {
	lines := make([]string, len(t.order))
	for i, text := range t.order {
		lines[i] = fmt.Sprintf("%s x%d", text, t.counts[text])
	}
	return lines
}
