package audit

import (
	"bytes"
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/task"
	"rrbench/internal/family/locate"
	"rrbench/internal/sim/world"
)

func truthPlace(in *inquiry) {
	items := in.items()
	all := in.things(func(string) bool { return true })
	for _, it := range items {
		for _, answer := range append([]locate.Displaced{it.Displaced}, it.Alts...) {
			in.checkItem(item{answer, it.returns}, all)
		}
	}
	eachFits := !slices.ContainsFunc(items, func(it item) bool { return task.Match([]item{it}, all, in.fits).Pairs == 0 })
	if m := task.Match(items, all, in.fits); eachFits && m.Pairs < m.Items {
		in.found(none, none, "the truth lists %d things, but only %d are at its places", m.Items, m.Pairs)
	}
	for _, rule := range in.rules() {
		in.checkRulePlace(rule)
	}
	in.checkAskedItems()
}

func (in *inquiry) checkItem(it item, all []int) {
	if slices.ContainsFunc(all, func(thing int) bool { return in.fits(it, thing) }) {
		in.checkAliases(it.Now)
		in.checkAliases(it.Original)
		return
	}
	meant := in.meant(it.Category)
	if len(meant) == 0 {
		in.found(none, none, "there is no %s in the recording", it.Category)
		return
	}
	s, said, verb := in.past.at(meant[0], in.Frame), it.Now, "is"
	if in.is(it.Now, s.Rest) {
		s, said, verb = in.origins(meant[0])[0], it.Original, "was"
	}
	in.found(in.pictureOf(s), s.thing, "the truth says %s, but the %s %s %s", said, it.Category, verb, in.where(s.Rest))
}

func (in *inquiry) checkAliases(place task.Place) {
	for _, alias := range place.Aliases {
		if alias != place.Surface && len(in.pieces(journal.Spot{Room: place.Room, Surface: alias})) > 0 {
			in.found(none, none, "the alias %q of %s names another piece there", alias, place)
		}
	}
}

func truthHidden(in *inquiry) {
	for _, it := range in.items() {
		subjects := in.subjects(it)
		agrees := func(thing int) bool {
			// Restore's truth need not say whether a thing is hidden.
			return in.hidden(thing) == it.Hidden || it.returns && !bytes.Contains(in.Truth, []byte(`"hidden"`))
		}
		if len(subjects) == 0 || slices.ContainsFunc(subjects, agrees) {
			continue
		}
		s := in.past.at(subjects[0], in.Frame)
		if it.Hidden {
			in.found(in.pictureOf(s), s.thing, "marked hidden, but the %s is in the open, %s", it.Category, in.where(s.Rest))
		} else {
			in.found(in.pictureOf(s), s.thing, "not marked hidden, but the %s is shut %s", it.Category, in.where(s.Rest))
		}
	}
}

func (in *inquiry) hidden(thing int) bool {
	rest := in.past.at(thing, in.Frame).Rest
	return rest.Inside && rest.Piece != world.None && !in.isOpen(rest.Piece, in.Frame)
}

func (t *take) isOpen(piece, frame int) bool { return t.state(frame).Open[piece] > 0.1 }

func ambiguous(in *inquiry) {
	for _, category := range in.omitted() {
		in.found(none, none, "the words also ask for the %s, which the truth leaves out", category)
	}
	listed := map[string][]item{}
	for _, it := range in.items() {
		listed[it.Category] = append(listed[it.Category], it)
	}
	for _, category := range in.categories() {
		items := listed[category]
		if len(items) == 0 {
			continue
		}
		meant := in.meant(category)
		plural := saysAll.MatchString(in.Text) || in.namesInPlural(category)
		switch {
		case plural && len(meant) > len(items):
			in.found(none, none, "the words fit %d %s, but the truth lists %d", len(meant), in.set.vocab.Plural(category), len(items))
		case !plural && len(meant) > 1 && (len(items) > 1 || len(items[0].Alts) == 0 || !in.allAccepted(items[0], meant)):
			in.found(none, none, "the words ask for one %s, but fit %d", category, len(meant))
		case items[0].returns && slices.ContainsFunc(meant, func(thing int) bool { return len(in.origins(thing)) > 1 }) && len(items[0].Alts) == 0:
			in.found(none, none, "the %s was moved twice, and the words do not say which place it goes back to", category)
		}
	}
}

// omitted lists the objects that the query names in one list with those of the truth, and the truth lacks.
func (in *inquiry) omitted() []string {
	listed := in.categories()
	isListed := func(category string) bool { return slices.Contains(listed, category) }
	var omitted []string
	for _, list := range in.set.vocab.Lists(in.Text) {
		if slices.ContainsFunc(list, isListed) {
			omitted = append(omitted, slices.DeleteFunc(list, isListed)...)
		}
	}
	return omitted
}

// allAccepted tells whether an item's alts make each of the things a right answer.
func (in *inquiry) allAccepted(it item, things []int) bool {
	answers := append([]locate.Displaced{it.Displaced}, it.Alts...)
	return !slices.ContainsFunc(things, func(thing int) bool {
		return !slices.ContainsFunc(answers, func(d locate.Displaced) bool { return in.fits(item{d, it.returns}, thing) })
	})
}

func samePlace(in *inquiry) {
	for _, it := range in.items() {
		if it.returns && (it.Now.Accepts(it.Original, task.Rules{}) || it.Original.Accepts(it.Now, task.Rules{})) {
			in.found(none, none, "the %s goes back from %s to %s", it.Category, it.Now, it.Original)
		}
	}
}
