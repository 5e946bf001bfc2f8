package routine

import (
	"slices"

	"rrbench/internal/core/vocab"
	"rrbench/internal/data/audit"
	"rrbench/internal/data/task"
	"rrbench/internal/sim/world"
)

// auditCase is a query under audit.
type auditCase struct {
	*audit.Case
	truth Truth
}

func newCase(c *audit.Case) *auditCase { return &auditCase{c, c.Expected.(Truth)} }

// Checks implements audit.Family.
func (Family) Checks([]*audit.Asked) []audit.Check {
	on := func(check func(*auditCase)) func(*audit.Case) { return func(c *audit.Case) { check(newCase(c)) } }
	return []audit.Check{
		{Name: "truth-place", Query: on(truthPlace)},
		{Name: "rule-evidence", Finds: "a rule with fewer than two things at its place", Needs: []audit.Need{audit.Positions}, Query: on(ruleEvidence)},
		{Name: "rule-counterexample", Finds: "a visible thing that goes against a rule", Needs: []audit.Need{audit.Positions, audit.Pixels}, Query: on(ruleCounterexample)},
		{Name: "rule-class", Finds: "an asked item whose class is arguable", Query: on(ruleClass)},
		{Name: "wording-leak", Query: func(c *audit.Case) { c.CheckUnnamed(1) }}, // the first place named is where the items wait
	}
}

// Terms implements audit.Family.
func (Family) Terms(truth task.Truth) (categories []string, places []task.Place) {
	for _, target := range truth.(Truth).Store {
		categories = append(categories, target.Category)
		for _, t := range append(slices.Clip(target.Alts), target) {
			places = append(places, t.Place)
		}
	}
	return append(categories, truth.(Truth).Leave...), places
}

// Evidence is the things that show each rule. A rule holds whichever member of its class one
// sees, so only the asked items must be told from their look-alikes.
func (Family) Evidence(base *audit.Case) (e audit.Evidence) {
	c := newCase(base)
	for _, r := range c.rules() {
		e.Seen = audit.Ordered(append(e.Seen, r.kept...))
		if len(r.kept) == 0 {
			e.Pieces = append(e.Pieces, c.Pieces(r.Spot())...)
		}
	}
	for _, thing := range c.askedThings() {
		e.Named = append(e.Named, c.History.At(thing, c.Frame))
	}
	return e
}

func (c *auditCase) askedThings() []int {
	return c.Things(func(category string) bool { return slices.Contains(c.Categories(), category) })
}

// claimedRule is what a Routine truth claims: that a class is kept at a place.
type claimedRule struct {
	task.Target
	class string
	// kept are the things of the class that end at that place, and strays those that end elsewhere.
	kept, strays []audit.Stay
}

func (c *auditCase) rules() []claimedRule {
	var rules []claimedRule
	for _, target := range c.truth.Store {
		r := claimedRule{Target: target, class: c.Vocab.Class(target.Category)}
		if r.class == "" {
			continue // rule-class reports it
		}
		for _, thing := range c.classmates(r.class) {
			if s := c.History.At(thing, c.Frame); c.Is(target.Place, s.Rest) {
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
func (c *auditCase) classmates(class string) []int {
	things := c.Things(func(category string) bool { return c.Vocab.Class(category) == class })
	return slices.DeleteFunc(things, c.waiting)
}

// waiting tells whether a thing is an item of some Routine query at this frame, on the surface
// that the query names.
func (c *auditCase) waiting(thing int) bool {
	category, rest := c.Scene.Things[thing].Category, c.History.At(thing, c.Frame).Rest
	return slices.ContainsFunc(c.Siblings, func(q *audit.Asked) bool {
		if q.Family != c.Family || q.Frame != c.Frame || !slices.Contains(q.Categories(), category) {
			return false
		}
		surfaces := parse(c.Vocab, q.Query).From
		here := rest.Room == c.RoomAt(c.State(c.Frame).Robot.At)
		return here && (len(surfaces) == 0 || c.Is(task.Place{Surface: surfaces[0]}, rest))
	})
}

// crowd is the largest group of things on one piece.
func crowd(stays []audit.Stay) (largest []audit.Stay) {
	groups := map[int][]audit.Stay{}
	for _, s := range stays {
		groups[s.Piece] = append(groups[s.Piece], s)
		if s.Piece != world.None && len(groups[s.Piece]) > len(largest) {
			largest = groups[s.Piece]
		}
	}
	return largest
}

func (c *auditCase) checkRulePlace(r claimedRule) {
	c.CheckAliases(r.Place)
	switch elsewhere := crowd(r.strays); {
	case r.Surface != vocab.Floor && len(c.Pieces(r.Spot())) == 0:
		c.Report(audit.None, audit.None, "the truth says %s, and the house has no such piece", r.Place)
	case len(elsewhere) > max(len(r.kept), 1):
		c.Report(c.PictureOf(elsewhere[0]), elsewhere[0].Thing, "the truth says %s, but the %s are kept %s", r.Place, r.class, c.Where(elsewhere[0].Rest))
	}
	for _, alt := range r.Alts {
		if !slices.ContainsFunc(slices.Concat(r.kept, r.strays), func(s audit.Stay) bool { return c.Is(alt.Place, s.Rest) }) {
			c.Report(audit.None, audit.None, "an alt says %s, but no %s are kept there", alt.Place, r.class)
		}
	}
}

func truthPlace(c *auditCase) {
	for _, r := range c.rules() {
		c.checkRulePlace(r)
	}
	for _, category := range c.Categories() {
		if len(c.Things(func(c string) bool { return c == category })) == 0 {
			c.Report(audit.None, audit.None, "there is no %s in the recording", category)
		}
	}
}

func ruleEvidence(c *auditCase) {
	for _, r := range c.rules() {
		if len(r.kept) < 2 {
			c.Report(audit.None, audit.None, "the rule for %s has %d of its things at %s, and needs 2", r.class, len(r.kept), r.Place)
		}
	}
}

func ruleCounterexample(c *auditCase) {
	report := func(s audit.Stay, why string) {
		if frame := c.Shown(s, c.Frame); frame != audit.None {
			c.Report(frame, s.Thing, "the %s is seen %s, %s", c.Scene.Things[s.Thing], c.Where(s.Rest), why)
		}
	}
	// Only where things end counts, since before that they may await a spoken rule.
	for _, r := range c.rules() {
		for _, s := range r.strays {
			if s.Piece != world.None {
				report(s, "against the rule for "+r.class)
			}
		}
	}
	for _, thing := range c.askedThings() {
		if !c.waiting(thing) {
			report(c.History.At(thing, c.Frame), "and one of its kind is asked about")
		}
	}
	for _, category := range c.truth.Leave {
		class := c.Vocab.Class(category)
		if class == "" {
			continue
		}
		var stays []audit.Stay
		for _, thing := range c.classmates(class) {
			stays = append(stays, c.History.At(thing, c.Frame))
		}
		if together := crowd(stays); len(together) > 1 {
			report(together[0], "with more "+class+", so the "+category+" has a rule")
		}
	}
}

// arguableClass gives the class to which some people would add an object.
var arguableClass = map[string]string{
	"hand towel": "clothes", "cloth": "clothes", "alarm clock": "gadgets", "watch": "gadgets", "CD": "gadgets",
	"pan": "dishes", "pot": "dishes", "ladle": "cutlery", "spatula": "cutlery", "vase": "bottles",
}

func ruleClass(c *auditCase) {
	for _, target := range c.truth.Store {
		if c.Vocab.Class(target.Category) == "" {
			c.Report(audit.None, audit.None, "the %s is to be stored by a rule, but is a clear member of no class", target.Category)
		}
	}
	for _, category := range c.truth.Leave {
		if class := arguableClass[category]; class != "" && c.Vocab.Class(category) == "" {
			c.Report(audit.None, audit.None, "the %s is to be left alone, but could be counted among the %s", category, class)
		}
	}
}
