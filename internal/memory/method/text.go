package method

import (
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/model"
	"rrbench/internal/sys/lists"
)

// Lines puts each text on a line.
func Lines(texts []string) string { return strings.Join(texts, "\n") }

// ListPictures is the Text of a memory made of pictures alone.
func ListPictures(pictures []model.Picture) string {
	return Lines(lists.Map(pictures, func(p model.Picture) string { return fmt.Sprintf("%s frame %d", fact.Stamp(p.T), p.Frame) }))
}

// Strings gives each item's text.
func Strings[T fmt.Stringer](items []T) []string { return lists.Map(items, T.String) }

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

// Counted gives each text once, in the order of first coming, with its count: "press kettle x3".
func Counted(texts []string) []string {
	counts := map[string]int{}
	var order []string
	for _, text := range texts {
		if counts[text] == 0 {
			order = append(order, text)
		}
		counts[text]++
	}
	return lists.Map(order, func(text string) string { return fmt.Sprintf("%s x%d", text, counts[text]) })
}
