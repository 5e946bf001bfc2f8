package routine

import (
	_ "embed"
	"fmt"
	"slices"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/life"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// In a lived-in home every query names a person and one thing, so that none tells what its custom is like.

//go:embed routine-household.txt
var householdFile string

var householdPrompt = task.DefineHouseholdPrompt("routine", householdFile)

// HouseholdForm implements task.Householder.
func (Family) HouseholdForm() task.Form {
	return task.Form{Prompt: householdPrompt, Schema: readerSchema}
}

// Kinds implements generate.Miner.
func (Family) Kinds() (kinds []generate.Kind) {
	for _, variety := range []life.Variety{life.Changed, life.Excepted, life.Personal, life.Plain} {
		share := 2.0
		if variety == life.Changed {
			share = 3.5 // many homes show none in time, and the others make up for them
		}
		kinds = append(kinds,
			generate.Kind{Name: string(variety), Share: share, Draw: draw(generate.ByChain)},
			generate.Kind{Name: string(variety), Share: share / 2, Draw: draw(generate.ByClue)},
			generate.Kind{Name: string(variety), Share: share / 2, Draw: draw(generate.ByLook)})
	}
	return kinds
}

// overnight is longer than any day's recording.
const overnight = 12 * journal.Hour

func draw(point generate.Pointer) func(*generate.Moment) task.Meaning {
	return func(at *generate.Moment) task.Meaning {
		m := Meaning{Item: new(point(at, withCustom(at))), Who: generate.Any(at, at.Scene.People).Colour}
		m.Span = at.Periods[1].From - at.Periods[0].From
		if len(at.Journal.Days) > 1 {
			m.Span = overnight
		}
		return m
	}
}

// withCustom draws a thing that has a custom.
func withCustom(at *generate.Moment) int {
	custom := generate.Any(at, at.Customs)
	thing := generate.Any(at, custom.Things)
	if custom.Variety == life.Excepted && at.Chance(0.4) {
		thing = custom.Exception
	}
	return thing
}

// Word implements generate.Miner.
func (Family) Word(at *generate.Moment, meaning task.Meaning) string {
	m := meaning.(Meaning)
	return fmt.Sprintf(generate.Any(at, asTheyWould), at.Words(*m.Item), m.Who)
}

// Measure implements generate.Miner.
func (Family) Measure(at *generate.Moment, meaning task.Meaning) generate.Measured {
	m := meaning.(Meaning)
	thing := at.Resolve(*m.Item)[0]
	n := slices.IndexFunc(at.Customs, func(c *life.Custom) bool { return slices.Contains(c.Things, thing) })
	generate.Require(n >= 0, "the thing has no custom")
	custom := at.Customs[n]
	piece, ok := custom.Piece(at.Person(m.Who), thing, at.Frame)
	generate.Require(ok && at.Stay(thing, at.Frame).Piece != piece, "there is nothing to put away")
	target := task.Target{Category: at.Scene.Things[thing].Category, Place: at.Place(piece)}
	generate.Require(!m.Item.Clue.NamesPiece(target.Spot()), "the words name the answer")
	measured := generate.Measured{
		Kind: string(custom.Shown(at.Frame, leastPuts)), Subject: fmt.Sprint("custom", n, piece), Tags: generate.TagsOf(*m.Item),
		Truth: Truth{Store: []task.Target{target}, Leave: []string{}, Expect: ExpectStore},
	}
	if custom.Variety == life.Excepted && thing == custom.Exception {
		measured.Kind = string(life.Excepted)
	}
	return measured
}

// leastPuts is how often things must be put at a place to show a custom.
const leastPuts = 3

// Prove implements generate.Miner. A thing's own custom goes before a person's, and that before everybody's.
func (Family) Prove(p *fact.Proof, meaning task.Meaning) task.Answer {
	m := meaning.(Meaning)
	answer := task.Selections{Explanation: "It goes where people have been putting such things.", Selections: []task.Selection{}, Role: task.Store}
	looks := m.Item.Identify(p)
	if len(looks) == 0 && m.Item.Category == "" {
		answer.Abstain = true
		return answer
	}
	look := append(looks, journal.Thing{Category: m.Item.Category})[0]
	all := putsOf(p.Log, look.Category)
	shared := lists.Where(byPlace(all), func(puts []fact.Handling) bool { return !ofOneThing(puts) })
	theirs := lists.Map(shared, func(puts []fact.Handling) []fact.Handling {
		return lists.Where(puts, func(h fact.Handling) bool { return h.Act().Who == m.Who })
	})
	own := lists.Where(byPlace(all), func(puts []fact.Handling) bool { return ofOneThing(puts) && puts[0].Act().Thing == look })

	var custom []fact.Handling
	switch own, theirs, shared = customs(own), customs(theirs), customs(shared); {
	case len(own) > 0:
		custom = m.latest(p, own, look)
	case len(shared) > 1 && overlap(shared) && len(theirs) > 0:
		custom = m.latest(p, theirs, look)
	case len(shared) > 0:
		custom = m.latest(p, shared, look)
		p.Require(len(theirs) == 0 || theirs[len(theirs)-1][0].Act().Place() == custom[0].Act().Place(), "the person may have a custom of their own")
	case len(all) > 0:
		p.Require(false, "no custom shows")
		custom = slices.MaxFunc(byPlace(all), func(a, b []fact.Handling) int { return len(a) - len(b) })
	default:
		p.Require(false, "no custom shows")
		return guess(p.Log, look.Category, answer)
	}
	place := custom[0].Act().Place()
	for _, puts := range customs(shared) {
		owner := lists.Commonest(puts, func(h fact.Handling) journal.Thing { return h.Act().Thing })
		its := len(lists.Where(puts, func(h fact.Handling) bool { return h.Act().Thing == owner }))
		mostly := 4*its >= 3*len(puts)
		p.Require(owner != look || mostly || 2*its <= len(puts) || len(puts)-its > 1, "a place may be its own, with one lapse")
		p.Require(!mostly || (owner == look) == (puts[0].Act().Place() == place), "a place may be one thing's own")
	}
	answer.Selections = append(answer.Selections, task.Selection{Category: look.Category, Room: place.Room, Surface: place.Surface})
	return answer
}

// guess goes by where such things were seen most, when nobody was seen to put one down.
func guess(log *fact.Log, category string, answer task.Selections) task.Answer {
	var stays []fact.Stay
	for _, look := range log.Things(func(t journal.Thing) bool { return t.Category == category }) {
		stays = append(stays, log.Stays(look)...)
	}
	answer.Abstain = len(stays) == 0
	if place := lists.Commonest(stays, fact.Stay.Place); !answer.Abstain {
		answer.Selections = append(answer.Selections, task.Selection{Category: category, Room: place.Room, Surface: place.Surface})
	}
	return answer
}

// putsOf lists, oldest first, when people put things of a category down.
func putsOf(log *fact.Log, category string) (puts []fact.Handling) {
	for _, look := range log.Things(func(t journal.Thing) bool { return t.Category == category }) {
		puts = append(puts, lists.Where(log.Handlings(log.About(look, fact.Handles)), func(h fact.Handling) bool { return h.Put })...)
	}
	slices.SortFunc(puts, func(a, b fact.Handling) int { return int(a.Act().T - b.Act().T) })
	return puts
}

func byPlace(puts []fact.Handling) (groups [][]fact.Handling) {
	for _, put := range puts {
		i := slices.IndexFunc(groups, func(g []fact.Handling) bool { return g[0].Act().Place() == put.Act().Place() })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], put)
	}
	return groups
}

func ofOneThing(puts []fact.Handling) bool {
	return !slices.ContainsFunc(puts, func(h fact.Handling) bool { return h.Act().Thing != puts[0].Act().Thing })
}

// customs keeps the places that were used often enough, the most recently used last.
func customs(groups [][]fact.Handling) [][]fact.Handling {
	groups = lists.Where(groups, func(puts []fact.Handling) bool { return len(puts) >= leastPuts })
	slices.SortFunc(groups, func(a, b []fact.Handling) int { return int(a[len(a)-2].Act().T - b[len(b)-2].Act().T) })
	return groups
}

// overlap tells whether the two latest customs were kept at the same time, but for a lapse.
func overlap(customs [][]fact.Handling) bool {
	earlier, later := customs[len(customs)-2], customs[len(customs)-1]
	return earlier[len(earlier)-2].Act().T > later[len(later)-leastPuts].Act().T || earlier[len(earlier)-2].Act().T > later[1].Act().T
}

// latest cites the most recent custom by three clear puts: not all of one thing, unless the custom is that thing's.
func (m Meaning) latest(p *fact.Proof, customs [][]fact.Handling, asked journal.Thing) []fact.Handling {
	custom := customs[len(customs)-1]
	p.Require(len(customs) == 1 || !overlap(customs), "two customs hold at once")
	clear := lists.Where(custom, p.IsClear)
	p.Require(len(clear) >= leastPuts, "too few puts are clear")
	if len(clear) >= leastPuts {
		p.Require(clear[len(clear)-1].Act().T-clear[0].Act().T >= m.Span, "a custom was not seen for long")
		p.Require(!ofOneThing(clear) || clear[0].Act().Thing == asked, "the clear puts are all of one other thing")
		middle := slices.IndexFunc(clear[1:len(clear)-1], func(h fact.Handling) bool { return h.Act().Thing != clear[0].Act().Thing })
		for _, i := range []int{0, max(middle, 0) + 1, len(clear) - 1} {
			p.CiteHandling(clear[i])
		}
	}
	return custom
}
