package life

import (
	"cmp"
	_ "embed"
	"encoding/csv"
	"math"
	"slices"
	"strings"
	"sync"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// group is some categories that a household leaves on, and inside, the same kinds of furniture, but never in some rooms.
type group struct{ things, on, inside, never []string }

//go:embed groups.csv
var groupsFile string

var groups = sync.OnceValue(func() []*group {
	rows, _ := csv.NewReader(strings.NewReader(groupsFile)).ReadAll() // a test reads it
	return lists.Map(rows[1:], func(row []string) *group {
		words := lists.Map(row, func(cell string) []string { return strings.Split(cell, "|") })
		return &group{words[0], words[1], words[2], words[3]}
	})
})

// set is the things of one category.
type set struct {
	*group
	category, plural string
	size             int
	things           []int
	// partner is the set whose looks it has in the twin. Sets that are spoken of are their own.
	partner *set
	// alike is how many of its things look the same on purpose.
	alike int
	// forJobs sets are named in commands, and busy ones are the subject of a job now.
	forJobs, busy bool
	custom        *Custom
}

type thing struct {
	*set
	// places are where the household might leave it, and home the one where it mostly is.
	places []world.Target
	home   world.Target
	// restless is how often it is moved, against other things.
	restless  float64
	identical bool
}

// outfits are the colours of people's clothes.
var outfits = []string{"blue", "green", "orange", "purple", "red", "yellow"}

// cast chooses the people and the things.
func (h *household) cast() {
	h.Scenes = [2]*world.Scene{{House: h.house, Catalog: h.catalog}, {House: h.house, Catalog: h.catalog}}
	colours := lists.Shuffled(h.rng, outfits)[:h.between(h.People[0], h.People[1])]
	for i, colour := range colours {
		style := h.rng.Uint32()
		h.Scenes[0].People = append(h.Scenes[0].People, world.Person{Colour: colour, Style: style})
		h.Scenes[1].People = append(h.Scenes[1].People, world.Person{Colour: colours[(i+1)%len(colours)], Style: style})
	}
	h.bound = make([]*world.Target, len(colours))
	h.chooseSets()
	h.growSets()
	for _, s := range h.sets {
		h.addThings(s)
	}
	h.exchangeLooks()
}

// chooseSets pairs categories of one group and like size. No two categories look alike.
func (h *household) chooseSets() {
	var taken []string
	for _, g := range groups() {
		var free []*set
		for _, category := range lists.Shuffled(h.rng, h.catalog.Categories(g.things)) {
			if !slices.ContainsFunc(h.vocab.LookAlikes(category), func(c string) bool { return slices.Contains(taken, c) }) {
				taken = append(taken, category)
				free = append(free, &set{group: g, category: category, plural: h.vocab.Plural(category)})
			}
		}
		h.sets = append(h.sets, free...)
	}
	h.chooseJobSets()
	for _, g := range groups() {
		free := lists.Where(h.sets, func(s *set) bool { return s.group == g && s.partner == nil })
		slices.SortStableFunc(free, func(a, b *set) int { return cmp.Compare(h.bulk(b.category), h.bulk(a.category)) })
		for pair := range slices.Chunk(free, 2) {
			pair[0].partner, pair[len(pair)-1].partner = pair[len(pair)-1], pair[0]
		}
	}
}

// chooseJobSets sets aside the appliances, and some small things that come in many colours.
func (h *household) chooseJobSets() {
	const jobSize, small = 5, 0.3
	movable, appliances := min(1+h.Things/50, 4), min(h.Things/20, 6)
	for _, s := range lists.Shuffled(h.rng, h.sets) {
		switch item := h.catalog.Object(s.category); {
		case item.Button != nil:
			s.partner, s.forJobs = s, true
			s.size = min(max(appliances, 0), 1)
			appliances--
		case item.Floor > 0 && !item.Lidded:
			s.partner = s
		case movable > 0 && len(item.Colours) >= jobSize && item.Size.Len() < small && item.Size.Z() > 0.04:
			s.partner, s.forJobs, s.size = s, true, jobSize
			movable--
		}
	}
}

// bulk orders categories so that neighbours are of like size, and flat ones come last.
func (h *household) bulk(category string) float64 {
	size := h.catalog.Object(category).Size
	if !h.isConspicuous(category) {
		return size.Len() - 1
	}
	return size.Len()
}

// growSets shares the things out among pairs of sets, more to the small and the varied.
func (h *household) growSets() {
	left := h.Things
	for _, s := range h.sets {
		if h.catalog.Object(s.category).Floor > 0 {
			s.size = min((h.Things+10)/40, 5)
		}
		left -= s.size
	}
	growing := lists.Where(h.sets, func(s *set) bool { return !s.forJobs && s.size == 0 })
	for left > 0 {
		s, _ := weighted(h.rng, growing, func(s *set) float64 {
			if left == 1 && s.partner != s {
				return 1e-9 // a pair would be one too many
			}
			looks := min(len(h.looksOf(s.category)), len(h.looksOf(s.partner.category)), 7+h.Things/60)
			size := h.catalog.Object(s.category).Size
			// Flat things are hard to make out, and large ones fill the furniture.
			handy := 1 / math.Sqrt(size.X()*size.Y())
			if !h.isConspicuous(s.category) || !h.isConspicuous(s.partner.category) {
				handy /= 5
			}
			return max(float64(looks-s.size), 0.02) * handy * math.Sqrt(float64(1+s.size))
		})
		for _, member := range slices.Compact([]*set{s, s.partner}) {
			member.size++
			left--
		}
	}
	several := lists.Where(lists.Shuffled(h.rng, growing), func(s *set) bool { return s.size > 1 })
	for _, s := range several[:min(len(several), 1+h.Things/100)] {
		s.alike = min(h.between(2, 3), s.size)
		s.partner.alike = s.alike
	}
	h.sets = lists.Where(h.sets, func(s *set) bool { return s.size > 0 })
}

// looksOf lists the ways in which a thing of a category can look.
func (h *household) looksOf(category string) (looks []journal.Thing) {
	item := h.catalog.Object(category)
	for _, colour := range item.Colours {
		looks = append(looks, journal.Thing{Category: category, Colour: colour})
		for _, pattern := range journal.Patterns {
			if item.Patterned {
				looks = append(looks, journal.Thing{Category: category, Colour: colour, Pattern: pattern})
			}
		}
	}
	return looks
}

// addThings gives a set its things. They repeat a look only on purpose, or when the looks run out.
func (h *household) addThings(s *set) {
	scene, looks := h.Scenes[0], lists.Shuffled(h.rng, h.looksOf(s.category))
	if s.forJobs {
		looks = lists.Where(looks, func(look journal.Thing) bool { return look.Pattern == "" })
	}
	models := lists.Map(looks, func(look journal.Thing) string { return lists.OneOf(h.rng, h.catalog.Models(look)) })
	for i := range s.size {
		n := max(i-max(s.alike-1, 0), 0) % len(looks)
		s.things = append(s.things, len(h.things))
		scene.Things, scene.Models = append(scene.Things, looks[n]), append(scene.Models, models[n])
		h.things = append(h.things, thing{set: s, restless: 0.2 + h.rng.ExpFloat64(), identical: s.alike > 1 && i < s.alike})
	}
}

func (h *household) exchangeLooks() {
	own, twin := h.Scenes[0], h.Scenes[1]
	for _, s := range h.sets {
		for i := range s.things {
			other := s.partner.things[i]
			if s.partner == s && s.alike < 2 {
				other = s.things[(i+1)%s.size]
			}
			twin.Things, twin.Models = append(twin.Things, own.Things[other]), append(twin.Models, own.Models[other])
		}
	}
}
