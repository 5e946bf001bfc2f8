package observer

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/model"
	"rrbench/internal/sys/lists"
)

type search struct {
	Words string `json:"words"`
	Place string `json:"place"`
	From  string `json:"from"`
	To    string `json:"to"`
}

// searches follows a fixed rule, and repeats no search. It takes the things whose facts share most with the
// question, and asks for each thing, its neighbours, the container that it was last in, and its last place from then on.
func searches(v View) any {
	const perTurn = 6
	asked, next := earlierSearches(v.Request), []search{}
	want := func(s search) {
		if len(next) < perTurn && !slices.Contains(asked, s) && !slices.Contains(next, s) {
			next = append(next, s)
		}
	}
	facts := v.Facts()
	log := fact.NewLog(facts)
	named := wordsOf(v.Vocab, v.Question)
	suspects := withNeighbours(log, suspects(named, facts), named)
	for _, thing := range suspects {
		want(search{Words: thing.String()})
	}
	for _, thing := range suspects {
		if !slices.Contains(asked, search{Words: thing.String()}) {
			continue
		}
		if inside := log.About(thing, fact.Within); len(inside) > 0 {
			want(search{Words: inside[len(inside)-1].Other.String()})
		}
		if seen := log.About(thing, fact.See); len(seen) > 0 {
			last := seen[len(seen)-1]
			want(search{Words: "all in view", Place: last.Where.Surface + " in the " + last.Where.Room, From: fact.Stamp(last.T)})
		}
	}
	return next
}

func earlierSearches(req model.Request) (asked []search) {
	for _, part := range req.Parts {
		var said struct{ Searches []search }
		if part.Kind == model.Said && json.Unmarshal([]byte(part.Text), &said) == nil {
			asked = append(asked, said.Searches...)
		}
	}
	return asked
}

// suspects lists the things of which some fact has as many of the question's words as any, or one fewer.
func suspects(named map[string]bool, facts []fact.Fact) []journal.Thing {
	const most = 12
	shares := map[journal.Thing]int{}
	var things []journal.Thing
	best := 0
	for _, f := range facts {
		words := []string{f.Where.Surface, f.Where.Room, f.Who, f.Other.Category, f.Other.Colour, f.Thing.Colour, f.Thing.Pattern, f.Thing.Category, weekday(f)}
		n := len(lists.Where(words, func(word string) bool { return named[word] }))
		if f.Thing.Category == "" || n == 0 {
			continue
		}
		if shares[f.Thing] == 0 {
			things = append(things, f.Thing)
		}
		shares[f.Thing], best = max(shares[f.Thing], n), max(best, n)
	}
	things = lists.Where(things, func(t journal.Thing) bool { return shares[t] >= best-1 })
	slices.SortStableFunc(things, func(a, b journal.Thing) int { return cmp.Compare(shares[b], shares[a]) })
	return things[:min(len(things), most)]
}

// withNeighbours puts after each of the first suspects what lay next to it on the days named, if the question speaks of what lay where.
func withNeighbours(log *fact.Log, suspects []journal.Thing, named map[string]bool) (things []journal.Thing) {
	const first = 3
	for i, thing := range suspects {
		things = append(things, thing)
		for _, f := range log.About(thing, fact.Beside, fact.LeftOf, fact.RightOf) {
			if i < first && named["lay"] && (named[weekday(f)] || named["between"]) {
				things = append(things, f.Other)
			}
		}
	}
	return things
}

func weekday(f fact.Fact) string {
	if f.T < journal.Monday {
		return ""
	}
	return strings.ToLower(time.Unix(int64(f.T), 0).UTC().Weekday().String())
}

// wordsOf gives the words and names of a question, and the objects of its commands.
func wordsOf(v *vocab.Vocabulary, q journal.Question) map[string]bool {
	words := map[string]bool{}
	for word := range strings.FieldsSeq(strings.ToLower(q.Text)) {
		words[strings.Trim(word, ".,:?")] = true
	}
	for _, m := range v.Mentions(q.Text) {
		words[m.Name] = true
	}
	for _, c := range q.Commands {
		for _, name := range v.Mentioned(vocab.Object, c.Text) {
			words[name] = true
		}
	}
	delete(words, "")
	return words
}
