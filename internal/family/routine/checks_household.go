package routine

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/audit"
	"rrbench/internal/data/reference"
	"rrbench/internal/sys/lists"
)

// showCustom is how many puts show a custom, as readers are told.
const showCustom = 3

// outweigh tells whether some puts make a custom, beside which the others are lapses.
func outweigh(puts, others int) bool { return puts >= showCustom && puts >= showCustom*others }

// reading audits a query of a lived-in home, by the puts that the sampled frames show.
type reading struct {
	*audit.Reading
	thing, person int
}

// puts are those at one piece, oldest first.
type puts []audit.Handling

// Read implements audit.Householder.
func (Family) Read(base *audit.Reading) error {
	const known = "about and as away do does find go is it of put they think this wants where would"
	var items []reference.Ref
	var people []string
	_, err := base.Scan(base.Text, known, audit.Collect(&people, (*audit.Phrase).Person), audit.Collect(&items, (*audit.Phrase).Ref))
	if err != nil {
		return err
	}
	if len(items) != 1 || len(people) != 1 {
		return errors.New("its words do not name one thing and one person")
	}
	base.Means(Meaning{Item: &items[0], Who: people[0]}, "span")
	things, ok := base.Identify(items[0])
	if !ok {
		return nil
	}
	truth, category := base.Expected.(Truth), base.Scene.Things[things[0]].Category
	if len(truth.Store) != 1 || len(truth.Leave) > 0 || len(truth.Store[0].Alts) > 0 || truth.Store[0].Category != category {
		base.Fault("truth-place", "the truth is not one place for the %s", category)
	} else if place := truth.Store[0].Place; base.CheckAnswer(place, items...) {
		reading{base, things[0], base.Wearing(people[0])}.check(base.Pieces(place.Spot())[0])
	}
	return nil
}

func (r reading) check(piece int) {
	byPiece := map[int]puts{}
	for _, thing := range r.Looking(journal.Thing{Category: r.Scene.Things[r.thing].Category}) {
		for _, h := range r.History.Handlings(thing, r.Past()) {
			if h.Put && h.Held.Person != audit.None && r.ShowHandling(r.Sampled(), h) {
				byPiece[h.Lying.Piece] = append(byPiece[h.Lying.Piece], h)
			}
		}
	}
	for _, p := range byPiece {
		slices.SortFunc(p, func(a, b audit.Handling) int { return a.Frame - b.Frame })
	}
	own, place := byPiece[piece], r.Where(r.On(piece))
	if !r.shows(own) {
		r.Fault("rule-evidence", "%d puts %s are seen, which show no custom for %s", len(own), place, r.Name(r.thing))
		return
	}
	var varieties []string
	if own.owner() == r.thing {
		varieties = []string{"excepted"}
	}
	for _, other := range slices.Sorted(maps.Keys(byPiece)) {
		rival := byPiece[other]
		if other == piece || len(rival) < showCustom {
			continue
		}
		grounds, against := r.grounds(own, rival), r.grounds(rival, own)
		varieties = append(varieties, grounds...)
		if rank(grounds) >= rank(against) {
			r.As("rule-counterexample").Report(rival[0].Frame, rival[0].Lying.Thing, "%d puts %s (%q) stand against %d %s (%q)",
				len(rival), r.Where(r.On(other)), against, len(own), place, grounds)
		}
	}
	if slices.Contains([]string{"changed", "excepted", "personal"}, r.Kind) && !slices.Contains(varieties, r.Kind) {
		r.Fault("rule-evidence", "its kind is %s, but the puts that are seen show no such custom", r.Kind)
	}
	r.Need(own[0].Lying, fmt.Sprintf("%d puts %s that make a custom for %s", showCustom, place, r.Name(r.thing)), func(frames []int) bool {
		return r.shows(lists.Where(own, func(h audit.Handling) bool { return r.ShowHandling(frames, h) }))
	})
}

// rank gives the order in which readers are told to go by the rules. Grounds are listed in it.
func rank(grounds []string) int {
	return slices.Index([]string{"excepted", "personal", "changed", ""}, append(slices.Clip(grounds), "")[0])
}

func thingOf(h audit.Handling) int  { return h.Lying.Thing }
func personOf(h audit.Handling) int { return h.Held.Person }

// count tells how many puts are of one thing, or by one person.
func (p puts) count(of func(audit.Handling) int, id int) int {
	return len(lists.Where(p, func(h audit.Handling) bool { return of(h) == id }))
}

// owner is the thing whose own place some puts show, or None.
func (p puts) owner() int {
	thing := lists.Commonest(p, thingOf)
	if n := p.count(thingOf, thing); !outweigh(n, len(p)-n) {
		return audit.None
	}
	return thing
}

// shows tells whether puts make a custom that is more than some other thing's own.
func (r reading) shows(p puts) bool {
	return len(p) >= showCustom && slices.ContainsFunc(p, func(h audit.Handling) bool {
		return h.Lying.Thing == r.thing || h.Lying.Thing != p[0].Lying.Thing
	})
}

// grounds lists the rules by which one custom, and not another, holds for the asked thing and person.
func (r reading) grounds(custom, rival puts) (grounds []string) {
	if !r.shows(custom) {
		return nil
	}
	prefers := func(a, b puts, of func(audit.Handling) int, id int) bool {
		return outweigh(a.count(of, id), b.count(of, id))
	}
	own := custom.owner() == r.thing && prefers(custom, rival, thingOf, r.thing)
	if other := rival.owner(); own || other != r.thing && prefers(rival, custom, thingOf, other) {
		grounds = append(grounds, "excepted")
	}
	if prefers(custom, rival, personOf, r.person) && prefers(rival, custom, personOf, lists.Commonest(rival, personOf)) {
		grounds = append(grounds, "personal")
	}
	// The change may be at any of the custom's puts.
	for i, put := range custom {
		before := len(lists.Where(rival, func(h audit.Handling) bool { return h.Frame < put.Frame }))
		if outweigh(before, i) && outweigh(len(custom)-i, len(rival)-before) {
			return append(grounds, "changed")
		}
	}
	return grounds
}
