package method

import (
	"slices"
	"strings"
	"unicode"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
)

// Relevance says how closely an object bears on a question.
type Relevance int

// The degrees of relevance, weakest first.
const (
	Unrelated Relevance = iota
	ClassMate
	LookAlike
	Named
)

// Topic is what a question is about. Methods that search share it, so that none finds more
// than another only by reading the question better.
type Topic struct {
	// Objects holds the related objects. It is empty if the question names none.
	Objects map[string]Relevance
	// Progress is set when the question is about commands, and so about all that the robot did.
	Progress bool
	// Single lists the objects of which the question means just one.
	Single []string
	// Moved is set when it takes for granted that its things have moved.
	Moved bool

	words []string
}

var (
	quantifiers = strings.Fields("all every both many several")
	movingWords = strings.Fields(`back return replace restore undo before previous previously first originally
		moved carried carrying handled took taken brought dropped shifted`)
)

// TopicOf reads a question and its command list.
func TopicOf(v *vocab.Vocabulary, q journal.Question) Topic {
	text := q.Text
	for _, c := range q.Commands {
		text += " . " + c.Text
	}
	t := Topic{Objects: map[string]Relevance{}, Progress: len(q.Commands) > 0, words: keywords(q.Text)}
	relate := func(r Relevance, names ...string) {
		for _, name := range names {
			t.Objects[name] = max(t.Objects[name], r)
		}
	}
	for _, name := range v.Mentioned(vocab.Object, text) {
		relate(Named, name)
		relate(LookAlike, v.LookAlikes(name)...)
		relate(ClassMate, v.Members(v.Class(name))...)
	}
	relate(ClassMate, ClassMembers(v, q.Text)...)
	says := func(words []string) bool {
		return slices.ContainsFunc(Split(q.Text), func(word string) bool { return slices.Contains(words, word) })
	}
	t.Moved = !t.Progress && says(movingWords)
	for _, m := range v.Mentions(q.Text) {
		several := says(quantifiers) || strings.EqualFold(m.Words, m.Plural)
		if m.Kind == vocab.Object && !several && !slices.Contains(t.Single, m.Name) {
			t.Single = append(t.Single, m.Name)
		}
	}
	return t
}

// ClassMembers lists the objects of each class that a text names, as in "put the food away".
func ClassMembers(v *vocab.Vocabulary, text string) []string {
	words := Split(text)
	for _, m := range v.Mentions(text) {
		if span := len(strings.Fields(m.Words)); span > 1 {
			clear(words[m.At : m.At+span]) // a clothes dryer is not about clothes
		}
	}
	var members []string
	for _, class := range v.Classes() {
		if slices.Contains(words, class) {
			members = append(members, v.Members(class)...)
		}
	}
	return members
}

// Split gives the words of a text, in lower case.
func Split(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// Shares counts the question's telling words that a text has too. It serves things and
// questions outside the vocabulary.
func (t Topic) Shares(text string) (n int) {
	for _, word := range keywords(text) {
		if slices.Contains(t.words, word) {
			n++
		}
	}
	return n
}

var stopWords = strings.Fields(`about after all and any are back been before but can did doe done earlier first for from
	had has have how into its just last many moved much not now off out pick put robot saw see that the them then there
	these they thing thi those user was were what when where which who why with you your`)

func keywords(text string) []string {
	var words []string
	for _, word := range Split(text) {
		if stem := Stem(word); stem != "" && !slices.Contains(words, stem) {
			words = append(words, stem)
		}
	}
	return words
}

// Stem gives a word without its plural ending, or "" for one that tells nothing.
func Stem(word string) string {
	if len(word) > 3 {
		word = strings.TrimSuffix(word, "s")
	}
	if len(word) <= 2 || slices.Contains(stopWords, word) {
		return ""
	}
	return word
}
