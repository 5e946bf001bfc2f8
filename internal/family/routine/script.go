package routine

import (
	"slices"

	"rrbench/internal/data/generate"
	"rrbench/internal/data/task"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

func (f Family) Script() generate.Script {
	return generate.Script{Name: "rules", Title: f.Title(), Play: play}
}

// arguable things might pass for members of some class, so they are neither controls nor distractors.
var arguable = []string{
	"alarm clock", "CD", "cloth", "hand towel", "kettle", "ladle", "pan", "pepper shaker", "pot", "salt shaker", "spatula", "vase", "watch",
}

// examples is how many things show each rule.
const examples = 3

// class is the part that a class plays in a recording. Twins pass these round among the rules.
type class struct {
	name string
	// asked is the member that is never shown being stored, and examples are those that are.
	asked    string
	examples []string
}

// rule is a class and its place.
type rule struct {
	class
	spoken bool
	things []int
	home   world.Target
}

func play(s *generate.Stage) {
	names := lists.Shuffled(s.Rand, s.Vocab.Classes())
	rules, items := newRules(s, names[:s.Between(2, 3)])
	classless := func(c string) bool { return s.Vocab.Class(c) == "" && !slices.Contains(arguable, c) }
	control := ""
	if s.Chance(0.5) || asksControl(s) {
		// Half the controls have a class, or having one would tell that an item has a rule.
		suits := lists.OneOf(s.Rand, []func(string) bool{classless, func(c string) bool { return s.Vocab.Class(c) == names[len(rules)] }})
		control = s.Categories(1, func(c string) bool { return suits(c) && generate.Portable(c) && s.Span(c) < 0.42 })[0]
		items = append(items, s.AddThings(control, 1)...)
	}
	items = lists.Shuffled(s.Rand, items)
	s.Begin(classless)

	waiting := s.Claim(items, generate.Anything)
	s.Put(waiting, items...)
	s.AimQueryPoseAt(items...)
	surface := s.Spot(waiting.Piece).Surface
	stories := [][]generate.Step{{generate.Always(s.Distract), generate.Always(s.Distract)}}
	for _, r := range rules {
		stories = append(stories, r.setOut(s, surface))
	}
	s.PlaceDistractors()
	s.GoToQueryPose()
	s.Interleave(stories...)
	s.Finish()
	s.RequireVisible(items...)
	ask(s, rules, items, control, surface)
}

// asksControl holds in every third episode, which keeps controls under 15% of any dataset.
func asksControl(s *generate.Stage) bool { return s.Episode%3 == 1 }

// newRules gives the rules, and the asked item of each class in an order that twins share.
func newRules(s *generate.Stage, names []string) (rules []*rule, items []int) {
	var classes []class
	for _, name := range names {
		c := drawClass(s, name)
		classes, items = append(classes, c), append(items, s.AddThings(c.asked, 1)...)
	}
	var pools [examples][]int
	for i := range classes {
		r := &rule{class: classes[i], spoken: i == 0 || s.Chance(0.3)}
		if s.Twin {
			r.class = classes[(i+1)%len(classes)]
		}
		for n, category := range r.examples {
			thing := s.AddThings(category, 1)[0]
			r.things, pools[n] = append(r.things, thing), append(pools[n], thing)
		}
		rules = append(rules, r)
	}
	for _, pool := range pools {
		s.Pool(pool...)
	}
	return rules, items
}

// drawClass picks an item with at least two other kinds to learn its class from. Its
// look-alike is never among them.
func drawClass(s *generate.Stage, name string) class {
	members := lists.Shuffled(s.Rand, s.Vocab.Members(name))
	for _, asked := range members {
		others := slices.DeleteFunc(slices.Clone(members), func(m string) bool {
			return m == asked || slices.Contains(s.Vocab.LookAlikes(asked), m)
		})
		if len(others) >= 2 {
			// With only two other kinds, the smaller comes twice.
			shown := append(others, slices.MinFunc(others, s.BySpan))[:examples]
			slices.SortStableFunc(shown, s.BySpan) // so that things of like size share a footprint
			return class{name, asked, shown}
		}
	}
	panic("the class " + name + " has too few members for a rule")
}

// setOut puts the rule's things where they start, and gives its story. The surfaces in a spoken
// rule are named unlike each other and unlike the one where the asked items wait.
func (r *rule) setOut(s *generate.Stage, waiting string) []generate.Step {
	r.home = s.Claim(r.things, func(name string) bool { return name != waiting })
	if !r.spoken {
		s.Put(r.home, r.things...)
		return []generate.Step{generate.Always(func() { s.Show(r.things...) })}
	}
	home := s.Spot(r.home.Piece).Surface
	pile := s.Claim(r.things, func(name string) bool { return name != waiting && name != home })
	s.Put(pile, r.things...)
	return []generate.Step{generate.Always(func() {
		s.Say(s.Phrase(spokenRules, r.name, s.Spot(pile.Piece).Surface, generate.Preposition(home, false), home))
		s.Show(r.things...)
		for _, thing := range lists.Shuffled(s.Rand, r.things) {
			s.Deliver(thing, r.home)
		}
	})}
}

func ask(s *generate.Stage, rules []*rule, items []int, control, surface string) {
	var categories []string
	for _, item := range items {
		category := s.Category(item)
		categories = append(categories, category)
		text := s.Phrase(storeOne, "the "+category, generate.Preposition(surface, false), surface)
		if category != control {
			store(s, "direct", text, surface, rules, category)
		} else if asksControl(s) {
			store(s, "control", text, surface, rules, category)
		}
	}
	store(s, "multi", s.Phrase(clearSurface, surface, generate.List(categories)), surface, rules, categories...)
}

func store(s *generate.Stage, kind, text, surface string, rules []*rule, categories ...string) {
	q := task.Query{Family: Family{}.Name(), Kind: kind, Text: text}
	truth := Truth{Store: []task.Target{}, Leave: []string{}, Expect: ExpectLeave}
	var sources []string
	for _, category := range categories {
		i := slices.IndexFunc(rules, func(r *rule) bool { return r.asked == category })
		if i < 0 {
			truth.Leave, q.Tags = append(truth.Leave, category), append(q.Tags, "leave")
			continue
		}
		home := s.Now(rules[i].things[0])
		truth.Store = append(truth.Store, task.Target{Category: category, Place: home.Place, Instances: s.Instances(home.Place.Surface)})
		truth.Expect = ExpectStore
		for _, thing := range rules[i].things {
			q.Evidence = append(q.Evidence, s.Cite(thing, task.Store, s.Now(thing)))
		}
		sources = append(sources, map[bool]string{true: "self", false: "observed"}[rules[i].spoken])
	}
	sources = slices.Compact(sources)
	if len(sources) == 1 {
		q.Tags = append(q.Tags, sources[0])
	}
	s.Ask(q, Meaning{Items: categories, From: []string{surface}}, truth)
}
