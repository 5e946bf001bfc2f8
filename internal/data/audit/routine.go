package audit

import (
	"slices"

	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/family/routine"
	"rrbench/internal/sim/world"
)

// rule is what a Routine truth claims: that a class is kept at a place.
type rule struct {
	task.Target
	class string
	// kept are the things of the class that end at that place, and strays those that end elsewhere.
	kept, strays []stay
}

func (in *inquiry) rules() []rule {
	truth, _ := in.truth.(routine.Truth)
	var rules []rule
	for _, target := range truth.Store {
		r := rule{Target: target, class: in.set.vocab.Class(target.Category)}
		if r.class == "" {
			continue // rule-class reports it
		}
		for _, thing := range in.classmates(r.class) {
			if s := in.past.at(thing, in.Frame); in.is(target.Place, s.Rest) {
				r.kept = append(r.kept, s)
			} else {
				r.strays = append(r.strays, s)
			}
		}
		rules = append(rules, r)
	}
	return rules
}

// classmates lists the things of a class, but for those waiting to be asked about.
func (in *inquiry) classmates(class string) []int {
	things := in.things(func(category string) bool { return in.set.vocab.Class(category) == class })
	return slices.DeleteFunc(things, in.waiting)
}

// waiting tells whether a thing is an item of some Routine query at this frame, on the surface
// that the query names.
func (in *inquiry) waiting(thing int) bool {
	category, rest := in.scene.Things[thing].Category, in.past.at(thing, in.Frame).Rest
	return slices.ContainsFunc(in.set.byContext[in.id], func(q *asked) bool {
		_, isRoutine := q.truth.(routine.Truth)
		if !isRoutine || q.Frame != in.Frame || !slices.Contains(q.categories(), category) {
			return false
		}
		surfaces := in.set.vocab.Mentioned(vocab.Surface, q.Text)
		here := rest.Room == in.scene.House.RoomAt(in.state(in.Frame).Robot.At)
		return here && (len(surfaces) == 0 || in.is(task.Place{Surface: surfaces[0]}, rest))
	})
}

// crowd is the largest group of things on one piece.
func crowd(stays []stay) (largest []stay) {
	groups := map[int][]stay{}
	for _, s := range stays {
		if groups[s.Piece] = append(groups[s.Piece], s); s.Piece != world.None && len(groups[s.Piece]) > len(largest) {
			largest = groups[s.Piece]
		}
	}
	return largest
}

func (in *inquiry) checkRulePlace(r rule) {
	in.checkAliases(r.Place)
	switch elsewhere := crowd(r.strays); {
	case r.Surface != vocab.Floor && len(in.pieces(r.Spot())) == 0:
		in.found(none, none, "the truth says %s, and the house has no such piece", r.Place)
	case len(elsewhere) > max(len(r.kept), 1):
		in.found(in.pictureOf(elsewhere[0]), elsewhere[0].thing, "the truth says %s, but the %s are kept %s", r.Place, r.class, in.where(elsewhere[0].Rest))
	}
	for _, alt := range r.Alts {
		if !slices.ContainsFunc(slices.Concat(r.kept, r.strays), func(s stay) bool { return in.is(alt.Place, s.Rest) }) {
			in.found(none, none, "an alt says %s, but no %s are kept there", alt.Place, r.class)
		}
	}
}

// checkAskedItems finds a Routine query about a thing that is not there.
func (in *inquiry) checkAskedItems() {
	if _, ok := in.truth.(routine.Truth); !ok {
		return
	}
	for _, category := range in.categories() {
		if len(in.things(func(c string) bool { return c == category })) == 0 {
			in.found(none, none, "there is no %s in the recording", category)
		}
	}
}

func ruleEvidence(in *inquiry) {
	for _, r := range in.rules() {
		if len(r.kept) < 2 {
			in.found(none, none, "the rule for %s has %d of its things at %s, and needs 2", r.class, len(r.kept), r.Place)
		}
	}
}

func ruleCounterexample(in *inquiry) {
	truth, ok := in.truth.(routine.Truth)
	if !ok {
		return
	}
	report := func(s stay, why string) {
		if frame := in.shown(s, in.Frame); frame != none {
			in.found(frame, s.thing, "the %s is seen %s, %s", in.scene.Things[s.thing], in.where(s.Rest), why)
		}
	}
	// Only where things end counts, since before that they may await a spoken rule.
	for _, r := range in.rules() {
		for _, s := range r.strays {
			if s.Piece != world.None {
				report(s, "against the rule for "+r.class)
			}
		}
	}
	for _, thing := range in.things(func(category string) bool { return slices.Contains(in.categories(), category) }) {
		if !in.waiting(thing) {
			report(in.past.at(thing, in.Frame), "and one of its kind is asked about")
		}
	}
	for _, category := range truth.Leave {
		class := in.set.vocab.Class(category)
		if class == "" {
			continue
		}
		var stays []stay
		for _, thing := range in.classmates(class) {
			stays = append(stays, in.past.at(thing, in.Frame))
		}
		if together := crowd(stays); len(together) > 1 {
			report(together[0], "with more "+class+", so the "+category+" has a rule")
		}
	}
}

// arguable gives the class to which some people would add an object.
var arguable = map[string]string{
	"hand towel": "clothes", "cloth": "clothes", "alarm clock": "gadgets", "watch": "gadgets", "CD": "gadgets",
	"pan": "dishes", "pot": "dishes", "ladle": "cutlery", "spatula": "cutlery", "vase": "bottles",
}

func ruleClass(in *inquiry) {
	truth, _ := in.truth.(routine.Truth)
	for _, target := range truth.Store {
		if in.set.vocab.Class(target.Category) == "" {
			in.found(none, none, "the %s is to be stored by a rule, but is a clear member of no class", target.Category)
		}
	}
	for _, category := range truth.Leave {
		if class := arguable[category]; class != "" && in.set.vocab.Class(category) == "" {
			in.found(none, none, "the %s is to be left alone, but could be counted among the %s", category, class)
		}
	}
}
