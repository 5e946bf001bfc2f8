package locate

import (
	"bytes"
	"fmt"
	"slices"

	"rrbench/internal/data/audit"
	"rrbench/internal/data/task"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// Checks implements audit.Family.
func (common) Checks([]*audit.Asked) []audit.Check {
	on := func(check func(*auditCase)) func(*audit.Case) { return func(c *audit.Case) { check(newCase(c)) } }
	return []audit.Check{
		{Name: "truth-place", Query: on(truthPlace)},
		{Name: "truth-hidden", Finds: "hidden set for a thing in the open, or the reverse", Needs: []audit.Need{audit.Positions}, Query: on(truthHidden)},
		{Name: "same-place", Finds: "Restore with equal words for now and original", Query: on(samePlace)},
		{Name: "ambiguous", Query: on(ambiguous)},
		{Name: "wording-leak", Query: func(c *audit.Case) { c.CheckUnnamed(0) }},
	}
}

// Terms implements audit.Family.
func (common) Terms(truth task.Truth) (categories []string, places []task.Place) {
	for _, it := range itemsOf(truth) {
		categories = append(categories, it.Category)
		for _, d := range append(slices.Clip(it.Alts), it.Displaced) {
			places = append(places, d.Now, d.Original)
		}
	}
	return categories, places
}

func truthPlace(c *auditCase) {
	items := c.items
	all := c.Things(func(string) bool { return true })
	for _, it := range items {
		for _, answer := range append([]Displaced{it.Displaced}, it.Alts...) {
			c.checkItem(item{answer, it.returns}, all)
		}
	}
	eachFits := !slices.ContainsFunc(items, func(it item) bool { return task.Match([]item{it}, all, c.fits).Pairs == 0 })
	if m := task.Match(items, all, c.fits); eachFits && m.Pairs < m.Items {
		c.Report(audit.None, audit.None, "the truth lists %d things, but only %d are at its places", m.Items, m.Pairs)
	}

}

func (c *auditCase) checkItem(it item, all []int) {
	if slices.ContainsFunc(all, func(thing int) bool { return c.fits(it, thing) }) {
		c.CheckAliases(it.Now)
		c.CheckAliases(it.Original)
		return
	}
	meant := c.meant(it.Category)
	if len(meant) == 0 {
		c.Report(audit.None, audit.None, "there is no %s in the recording", it.Category)
		return
	}
	thing := c.unlisted(meant, it.Now)
	s, said, verb := c.History.At(thing, c.Frame), it.Now, "is"
	if c.Is(it.Now, s.Rest) {
		s, said, verb = c.origins(thing)[0], it.Original, "was"
	}
	c.Report(c.PictureOf(s), s.Thing, "the truth says %s, but the %s %s %s", said, it.Category, verb, c.Where(s.Rest))
}

// unlisted picks, of some things, one that the truth does not account for, and of those the nearest to a place.
func (c *auditCase) unlisted(things []int, near task.Place) int {
	rest := func(thing int) world.Rest { return c.History.At(thing, c.Frame).Rest }
	left := narrow(things, func(thing int) bool {
		listed := lists.Where(c.items, func(it item) bool { return c.fits(it, thing) })
		return len(listed) == 0 || len(lists.Where(things, func(other int) bool { return c.fits(listed[0], other) })) > len(listed)
	})
	left = narrow(left, func(thing int) bool { return c.Spot(rest(thing)).Surface == near.Surface })
	return narrow(left, func(thing int) bool { return c.Spot(rest(thing)).Room == near.Room })[0]
}

// reportUnlisted shows a thing that the truth leaves out.
func (c *auditCase) reportUnlisted(things []int, format string, args ...any) {
	s := c.History.At(c.unlisted(things, task.Place{}), c.Frame)
	c.Report(c.PictureOf(s), s.Thing, "%s; the %s is %s", fmt.Sprintf(format, args...), c.Scene.Things[s.Thing], c.Where(s.Rest))
}

func truthHidden(c *auditCase) {
	for _, it := range c.items {
		subjects := c.subjects(it)
		agrees := func(thing int) bool {
			// Restore's truth need not say whether a thing is hidden.
			return c.hidden(thing) == it.Hidden || it.returns && !bytes.Contains(c.Truth, []byte(`"hidden"`))
		}
		if len(subjects) == 0 || slices.ContainsFunc(subjects, agrees) {
			continue
		}
		s := c.History.At(subjects[0], c.Frame)
		if it.Hidden {
			c.Report(c.PictureOf(s), s.Thing, "marked hidden, but the %s is in the open, %s", it.Category, c.Where(s.Rest))
		} else {
			c.Report(c.PictureOf(s), s.Thing, "not marked hidden, but the %s is shut %s", it.Category, c.Where(s.Rest))
		}
	}
}

func (c *auditCase) hidden(thing int) bool {
	rest := c.History.At(thing, c.Frame).Rest
	return rest.Inside && rest.Piece != world.None && !c.IsOpen(rest.Piece, c.Frame)
}

func ambiguous(c *auditCase) {
	listed := map[string][]item{}
	for _, it := range c.items {
		listed[it.Category] = append(listed[it.Category], it)
	}
	for _, category := range c.Categories() {
		items, meant := listed[category], c.meant(category)
		plural := c.Vocab.Plural(category) == category || c.says(func(r Ref) bool { return r.Category == category && r.All })
		switch {
		case plural && len(meant) > len(items):
			c.reportUnlisted(meant, "the words fit %d %s, but the truth lists %d", len(meant), c.Vocab.Plural(category), len(items))
		case !plural && len(meant) > 1 && (len(items) > 1 || len(items[0].Alts) == 0 || !c.allAccepted(items[0], meant)):
			c.reportUnlisted(meant, "the words ask for one %s, but fit %d", category, len(meant))
		case items[0].returns && slices.ContainsFunc(meant, func(thing int) bool { return len(c.origins(thing)) > 1 }) && len(items[0].Alts) == 0:
			c.Report(audit.None, audit.None, "the %s was moved twice, and the words do not say which place it goes back to", category)
		}
	}
}

// allAccepted tells whether an item's alts make each of the things a right answer.
func (c *auditCase) allAccepted(it item, things []int) bool {
	answers := append([]Displaced{it.Displaced}, it.Alts...)
	return !slices.ContainsFunc(things, func(thing int) bool {
		return !slices.ContainsFunc(answers, func(d Displaced) bool { return c.fits(item{d, it.returns}, thing) })
	})
}

func samePlace(c *auditCase) {
	for _, it := range c.items {
		if it.returns && (it.Now.Accepts(it.Original, task.Rules{}) || it.Original.Accepts(it.Now, task.Rules{})) {
			c.Report(audit.None, audit.None, "the %s goes back from %s to %s", it.Category, it.Now, it.Original)
		}
	}
}
