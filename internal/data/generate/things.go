package generate

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/sim/render"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// Span is the greatest length of a category across the floor.
func (s *Stage) Span(category string) float64 {
	size := s.scene.Catalog.Object(category).Size
	return math.Hypot(size[0], size[1])
}

// BySpan orders categories from the smallest.
func (s *Stage) BySpan(a, b string) int { return cmp.Compare(s.Span(a), s.Span(b)) }

// Bulky lists what nobody would ask a robot to carry about.
var Bulky = []string{"coffee machine", "desk lamp", "house plant", "microwave", "safe"}

// Portable holds for every other category.
func Portable(category string) bool { return !slices.Contains(Bulky, category) }

// Anything suits every category.
func Anything(string) bool { return true }

// Varied tells whether n things of a category can differ in colour.
func (s *Stage) Varied(category string, n int) bool {
	return len(s.scene.Catalog.Object(category).Colours) >= n
}

// Categories draws n suitable categories. None is in the scene or drawn twice, and none looks
// like one that is, so a name can mean only one kind of thing.
func (s *Stage) Categories(n int, suits func(category string) bool) []string {
	var drawn []string
	taken := func(category string) bool { return slices.Contains(drawn, category) || len(s.Things(category)) > 0 }
	for _, c := range lists.Shuffled(s.Rand, s.scene.Catalog.Categories(vocab.Standard().Names(vocab.Object))) {
		if len(drawn) < n && suits(c) && !taken(c) && !slices.ContainsFunc(s.Vocab.LookAlikes(c), taken) {
			drawn = append(drawn, c)
		}
	}
	Require(len(drawn) == n, "too few categories suit the script")
	return drawn
}

// AddThings adds n things of a category, each in another colour. The colours depend on the
// category alone, so a thing looks the same in both twins whichever role it has.
func (s *Stage) AddThings(category string, n int) []int {
	colours := s.scene.Catalog.Object(category).Colours
	order := rand.New(rand.NewPCG(s.seed, hash(category))).Perm(len(colours))[len(s.Things(category)):]
	things := make([]int, n)
	for i := range things {
		things[i] = len(s.scene.Things)
		look := journal.Thing{Category: category, Colour: colours[order[i]]}
		s.scene.Things = append(s.scene.Things, look)
		if s.scene.Catalog != nil {
			models := s.scene.Catalog.Models(look)
			s.scene.Models = append(s.scene.Models, models[hash(s.seed, look)%uint64(len(models))])
		}
	}
	return things
}

// Pool gives things the same footprint. Twins that trade categories within pools keep their timing.
func (s *Stage) Pool(things ...int) { s.pools = append(s.pools, things) }

// Things lists the things of a category.
func (s *Stage) Things(category string) []int {
	var things []int
	for i, thing := range s.scene.Things {
		if thing.Category == category {
			things = append(things, i)
		}
	}
	return things
}

// Category is a thing's category.
func (s *Stage) Category(thing int) string { return s.scene.Things[thing].Category }

// Begin adds the distractors, of which nothing is asked, and starts the world.
func (s *Stage) Begin(distractor func(category string) bool) {
	suits := func(c string) bool { return distractor(c) && Portable(c) && s.Span(c) < 0.35 }
	for _, category := range s.Categories(s.Between(3, 5), suits) {
		s.distractors = append(s.distractors, s.AddThings(category, 1)...)
	}
	s.world, s.renderer = world.Begin(&s.scene, s.seed), render.New(&s.scene)
	for _, pool := range s.pools {
		s.world.Pool(pool...)
	}
	must(s.world.StandIn(s.Rand.IntN(len(s.House.Rooms))))
	for piece := range s.House.Furniture {
		if s.House.Unique(piece) && len(s.cues(s.House.Furniture[piece].Room)) > 0 {
			s.usable = append(s.usable, piece)
		}
	}
}
