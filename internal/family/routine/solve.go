package routine

import (
	"slices"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// leastEvidence is how many things of a class must lie together to show a rule.
const leastEvidence = 2

// Solve sends each asked item to where its class is kept, and leaves it if no rule shows.
func (f Family) Solve(v *vocab.Vocabulary, facts []fact.Fact, _ journal.Question, m task.Meaning) task.Answer {
	if m.(Meaning).Item != nil {
		return f.Prove(fact.NewProof(facts), m)
	}
	answer := task.Selections{
		Explanation: "Each thing goes where others of its class are kept.", Selections: []task.Selection{},
		Role: task.Store,
	}
	for _, item := range m.(Meaning).Items {
		if home, ok := homeOf(v, facts, item); ok {
			answer.Selections = append(answer.Selections, task.Selection{Category: item, Room: home.Room, Surface: home.Surface})
		}
	}
	answer.Abstain = len(answer.Selections) == 0 && !fact.Witnessed(facts)
	return answer
}

func homeOf(v *vocab.Vocabulary, facts []fact.Fact, item string) (journal.Spot, bool) {
	class := v.Class(item)
	mates := slices.DeleteFunc(v.Members(class), func(member string) bool { return member == item })
	var places []journal.Spot
	for _, h := range slices.Backward(fact.Histories(facts, mates...)) {
		places = append(places, h.Now())
	}
	if surface, ok := spokenSurface(v, facts, class); ok {
		return locate(surface, places, facts), true
	}
	home := lists.Commonest(places, func(p journal.Spot) journal.Spot { return p })
	together := slices.DeleteFunc(places, func(p journal.Spot) bool { return p.Surface != home.Surface })
	return home, len(together) >= leastEvidence
}

// spokenSurface finds a rule such as "Put the food from the countertop on the desk."
func spokenSurface(v *vocab.Vocabulary, facts []fact.Fact, class string) (string, bool) {
	for _, said := range slices.Backward(fact.Only(fact.Ordered(facts), fact.Said)) {
		surfaces := v.Mentioned(vocab.Surface, said.Text)
		words := strings.ReplaceAll(strings.ToLower(said.Text), "clothes dryer", "")
		if class != "" && len(surfaces) > 0 && strings.Contains(words, "the "+class) {
			return surfaces[len(surfaces)-1], true
		}
	}
	return "", false
}

// locate finds the room of a spoken surface: from the class's own places, or else from any mention.
// With neither, the room is left empty.
func locate(surface string, places []journal.Spot, facts []fact.Fact) journal.Spot {
	places = slices.DeleteFunc(places, func(p journal.Spot) bool { return p.Surface != surface })
	if len(places) == 0 {
		for _, f := range facts {
			if f.Where.Surface == surface {
				places = append(places, f.Where)
			}
		}
	}
	room := lists.Commonest(places, func(p journal.Spot) string { return p.Room })
	return journal.Spot{Room: room, Surface: surface}
}
