package locate

import (
	"slices"

	"rrbench/internal/data/audit"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// auditCase is a query under audit. It goes by the words, and trusts no stored meaning.
type auditCase struct {
	*audit.Case
	words Meaning
	items []item
}

func newCase(c *audit.Case) *auditCase {
	return &auditCase{c, parse(c.Vocab, c.Query), itemsOf(c.Expected)}
}

// meant lists the things of a category that the words of a Finding or Restore query fit.
func (c *auditCase) meant(category string) []int {
	things := c.Things(func(c string) bool { return c == category })
	things = narrow(things, func(thing int) bool {
		colour := c.Scene.Things[thing].Colour
		return colour != "" && c.says(func(r Ref) bool { return r.Category == category && r.Colour == colour })
	})
	if c.Family == (Restore{}).Name() || c.says(func(r Ref) bool { return r.Moved }) {
		things = narrow(things, func(thing int) bool { return len(c.History.Until(thing, c.Frame)) > 1 })
	}
	return things
}

func (c *auditCase) says(test func(Ref) bool) bool { return slices.ContainsFunc(c.words.Things, test) }

// origins lists the stays that a Restore query's words can mean a thing to go back to.
func (c *auditCase) origins(thing int) []audit.Stay {
	stays := c.History.Until(thing, c.Frame)
	first, previous := stays[0], stays[max(len(stays)-2, 0)]
	switch {
	case c.words.Back == First, first.Rest == previous.Rest:
		return []audit.Stay{first}
	case c.words.Back == Previous:
		return []audit.Stay{previous}
	}
	return []audit.Stay{first, previous}
}

// fits tells whether a thing is, and was, where an item says.
func (c *auditCase) fits(it item, thing int) bool {
	return c.Scene.Things[thing].Category == it.Category && c.Is(it.Now, c.History.At(thing, c.Frame).Rest) &&
		(!it.returns || slices.ContainsFunc(c.origins(thing), func(s audit.Stay) bool { return c.Is(it.Original, s.Rest) }))
}

// subjects lists the things that an item stands for: those that fit it, or else all that are meant.
func (c *auditCase) subjects(it item) []int {
	meant := c.meant(it.Category)
	if fitting := lists.Where(meant, func(thing int) bool { return c.fits(it, thing) }); len(fitting) > 0 {
		return fitting
	}
	return meant
}

// Evidence is the stays that one must have seen to answer.
func (common) Evidence(base *audit.Case) audit.Evidence {
	c := newCase(base)
	var stays []audit.Stay
	for _, it := range c.items {
		for _, thing := range c.subjects(it) {
			stays = append(stays, c.History.At(thing, c.Frame))
			if it.returns {
				stays = append(stays, c.origins(thing)...)
			}
		}
	}
	stays = audit.Ordered(stays)
	return audit.Evidence{Seen: stays, Named: stays}
}

// item is a thing of a Finding or Restore truth.
type item struct {
	Displaced
	returns bool // it has an original place
}

func itemsOf(truth task.Truth) []item {
	var items []item
	switch truth := truth.(type) {
	case FindTruth:
		for _, t := range truth {
			it := item{Displaced: Displaced{Category: t.Category, Now: t.Place, Hidden: t.Hidden}}
			for _, alt := range t.Alts {
				it.Alts = append(it.Alts, Displaced{Category: alt.Category, Now: alt.Place})
			}
			items = append(items, it)
		}
	case RestoreTruth:
		for _, d := range truth {
			items = append(items, item{d, true})
		}
	}
	return items
}
