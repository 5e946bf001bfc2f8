package locate

import (
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/task"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// Queries are drawn by category and scenario, never by role, so that twins ask the same.

func askFinding(s *generate.Stage, pairs []pair) {
	for _, p := range pairs {
		for _, category := range p.categories {
			one, the := []string{category}, "the "+category
			switch {
			case p.scenario == grouped:
				find(s, "all", s.Phrase(fetchAll, s.Vocab.Plural(category)), one)
			case p.scenario == passed:
				find(s, "navigate", s.Phrase(navigate, the), one)
			case p.scenario == carried && s.Chance(0.65):
				find(s, "moved", s.Phrase(fetchMoved, the), one)
			case p.scenario == noticed || p.scenario == shifted && s.Chance(0.5):
				find(s, "seen", s.Phrase(fetch, the), one)
			}
		}
	}
	list := mix(s, pairs, carried, shifted, noticed)
	find(s, "list", s.Phrase(fetchList, generate.List(list)), list)
}

// mix draws two or three categories from different pairs.
func mix(s *generate.Stage, pairs []pair, scenarios ...scenario) (categories []string) {
	n := lists.OneOf(s.Rand, []int{2, 2, 3})
	for _, p := range lists.Shuffled(s.Rand, pairs) {
		if len(categories) < n && slices.Contains(scenarios, p.scenario) {
			categories = append(categories, lists.OneOf(s.Rand, p.categories))
		}
	}
	return categories
}

func find(s *generate.Stage, kind, text string, categories []string) {
	q := task.Query{Family: Finding{}.Name(), Kind: kind, Text: text}
	meaning := Meaning{Reach: kind == "navigate"}
	var truth FindTruth
	var things []int
	for _, category := range categories {
		meaning.Things = append(meaning.Things, Ref{Category: category, All: kind == "all", Moved: kind == "moved"})
		things = append(things, s.Things(category)...)
	}
	for _, thing := range things {
		now := s.Now(thing)
		truth = append(truth, task.Target{Category: s.Category(thing), Place: now.Place, Hidden: now.Inside})
		q.Evidence = append(q.Evidence, s.Cite(thing, task.Now, now))
	}
	q.Tags = tags(s, things)
	s.Ask(q, meaning, truth)
}

func askRestore(s *generate.Stage, pairs []pair) {
	ways := [][]string{returnFirst, returnPrevious}
	backs := []Back{First, Previous}
	for _, p := range pairs {
		if p.scenario != carried && p.scenario != shifted {
			continue
		}
		for _, category := range p.categories {
			for way, back := range backs {
				if s.Chance(0.48) {
					restore(s, string(back), back, s.Phrase(ways[way], "the "+category), []string{category})
				}
			}
		}
	}
	list, way := mix(s, pairs, carried, shifted), s.Rand.IntN(2)
	restore(s, "multi", backs[way], s.Phrase([][]string{returnEachFirst, returnEachPrevious}[way], generate.List(list)), list)
}

func restore(s *generate.Stage, kind string, back Back, text string, categories []string) {
	q := task.Query{Family: Restore{}.Name(), Kind: kind, Text: text}
	meaning := Meaning{Back: back}
	var truth RestoreTruth
	var things []int
	for _, category := range categories {
		thing := s.Things(category)[0]
		stays, now := s.Stays(thing), s.Now(thing)
		original := stays[0]
		if back == Previous {
			original = stays[len(stays)-2]
		}
		if original.Piece == world.None {
			return // nobody wants a thing put back on the floor
		}
		meaning.Things = append(meaning.Things, Ref{Category: category})
		truth = append(truth, Displaced{Category: category, Now: now.Place, Original: original.Place, Hidden: now.Inside})
		q.Evidence = append(q.Evidence, s.Cite(thing, task.Original, original), s.Cite(thing, task.Now, now))
		things = append(things, thing)
	}
	q.Tags = tags(s, things)
	s.Ask(q, meaning, truth)
}

// tags tell who moved the things, if that is the same for all, and what happened to any of them.
func tags(s *generate.Stage, things []int) []string {
	var tags, movers []string
	for _, thing := range things {
		mover := "unmoved"
		if s.Did(journal.Shift, thing) > 0 {
			mover = "other"
		} else if len(s.Stays(thing)) > 1 {
			mover = "own"
		}
		movers = append(movers, mover)
		for tag, applies := range map[string]bool{
			"hidden": s.Now(thing).Inside, "twice": len(s.Stays(thing)) > 2,
			"dropped": s.Did(journal.Drop, thing) > 0, "knocked": s.Did(journal.Knock, thing) > 0,
		} {
			if applies {
				tags = append(tags, tag)
			}
		}
	}
	movers = slices.Compact(movers)
	if len(movers) == 1 {
		tags = append(tags, movers[0])
	}
	return tags
}
