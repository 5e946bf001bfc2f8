package resume

import (
	"math"
	"regexp"
	"slices"
	"sort"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/audit"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// auditCase is a query under audit. It reads the commands itself, and trusts no stored meaning.
type auditCase struct {
	*audit.Case
	truth Truth
}

func newCase(c *audit.Case) *auditCase { return &auditCase{c, c.Expected.(Truth)} }

// Checks implements audit.Family.
func (Family) Checks(queries []*audit.Asked) []audit.Check {
	on := func(check func(*auditCase)) func(*audit.Case) { return func(c *audit.Case) { check(newCase(c)) } }
	return []audit.Check{
		{Name: "truth-progress", Finds: "a Resume count that the state contradicts", Needs: []audit.Need{audit.Positions}, Query: on(truthProgress)},
		{Name: "wording-leak", Query: on(wordingLeak(queries))},
		{Name: "integrity", Query: on(pendingAreListed)},
	}
}

// Terms implements audit.Family. The truth names commands, and no things or places.
func (Family) Terms(task.Truth) ([]string, []task.Place) { return nil, nil }

// Evidence is the things of the unfinished tasks, and where they go.
func (Family) Evidence(c *audit.Case) (e audit.Evidence) {
	for _, o := range newCase(c).orders() {
		if o.claimed == 0 || o.Kind == Visit {
			continue
		}
		for _, thing := range c.Things(func(category string) bool { return category == o.Category }) {
			e.Counted = append(e.Counted, c.History.At(thing, c.Frame))
		}
		e.Pieces = append(e.Pieces, c.Pieces(o.To)...)
	}
	e.Named = e.Counted
	return e
}

// order is a counted task that the robot was given.
type order struct {
	Command
	text  string
	frame int
	// claimed is what the truth says remains.
	claimed int
}

// heard lists the commands before the cut, from the recording if it has them.
func (c *auditCase) heard() []journal.Utterance {
	if len(c.Recording.Journal().Utterances) == 0 {
		return c.Commands
	}
	return c.Heard()
}

func (c *auditCase) orders() []order {
	var orders []order
	for _, u := range c.heard() {
		command, counted := ReadCommand(c.Vocab, u.Text)
		if !counted {
			continue
		}
		o := order{Command: command, text: u.Text, frame: c.Recording.Journal().Frame(u.T)}
		for _, p := range c.truth.Pending {
			if Key(p.Utterance) == Key(u.Text) {
				o.claimed = p.Remaining
			}
		}
		orders = append(orders, o)
	}
	return orders
}

func truthProgress(c *auditCase) {
	for _, o := range c.orders() {
		left := max(c.remaining(o), 0)
		if left != o.claimed {
			frame, thing := c.proof(o)
			c.Report(frame, thing, "the truth leaves %d of %q, but the state leaves %d", o.claimed, o.text, left)
		}
	}
	heard := c.heard()
	for _, p := range c.truth.Pending {
		if !said(heard, p.Utterance) {
			c.Report(audit.None, audit.None, "%q is pending, but was not said before the cut", p.Utterance)
		}
	}
	c.checkFinished(heard)
}

func said(commands []journal.Utterance, text string) bool {
	return slices.ContainsFunc(commands, func(u journal.Utterance) bool { return Key(u.Text) == Key(text) })
}

func (c *auditCase) remaining(o order) int {
	if o.Kind == Visit {
		return len(c.Scene.House.Rooms) - c.Visited(audit.Span{From: o.frame, To: c.Frame})
	}
	return o.Count - len(c.units(o))
}

// units lists the presses or the placings that count towards an order, each as a stay of its thing.
func (c *auditCase) units(o order) (done []audit.Stay) {
	for _, thing := range c.Things(func(category string) bool { return category == o.Category }) {
		s := c.History.At(thing, c.Frame)
		if o.Kind != Press && s.From >= o.frame && s.From > 0 && c.Is(task.PlaceOf(o.To), s.Rest) {
			done = append(done, s)
		}
		for _, press := range c.History.Presses {
			if o.Kind == Press && press.Thing == thing && o.frame <= press.From && press.From <= c.Frame {
				done = append(done, s.Within(press.Span))
			}
		}
	}
	return done
}

// proof picks the frame, and any thing in it, that shows the last unit of an order. With none done, it shows one of its things.
func (c *auditCase) proof(o order) (frame, thing int) {
	if o.Kind == Visit {
		sampled := lists.Where(c.Recording.Journal().Sampled(c.Frame), func(frame int) bool { return frame >= o.frame })
		all := c.Visited(audit.Span{From: o.frame, To: c.Frame})
		i := sort.Search(len(sampled), func(i int) bool { return c.Visited(audit.Span{From: o.frame, To: sampled[i]}) == all })
		return append(sampled, c.Frame)[i], audit.None
	}
	stays := c.units(o)
	if stays == nil {
		things := c.Things(func(category string) bool { return category == o.Category })
		stays = lists.Map(things, func(thing int) audit.Stay { return c.History.At(thing, c.Frame) })
	}
	if stays == nil {
		return audit.None, audit.None
	}
	last := slices.MaxFunc(stays, func(a, b audit.Stay) int { return a.From - b.From })
	return c.PictureOf(last), last.Thing
}

// lastSwing is the frame by which one of some pieces had last been opened or shut, or None.
func (c *auditCase) lastSwing(pieces []int) int {
	step := max(1, int(c.Recording.Journal().FPS))
	for frame := c.Frame; frame >= step; frame -= step {
		if slices.ContainsFunc(pieces, func(piece int) bool { return c.IsOpen(piece, frame) != c.IsOpen(piece, frame-step) }) {
			return frame
		}
	}
	return audit.None
}

var saysOpenOrClose = regexp.MustCompile(`(?i)\b(open)\b|\b(close|shut)\b`)

// checkFinished holds each drawer or door to the last finished errand about it.
func (c *auditCase) checkFinished(heard []journal.Utterance) {
	settled := map[string]bool{}
	for _, u := range slices.Backward(heard) {
		verbs := saysOpenOrClose.FindAllStringSubmatch(u.Text, -1)
		surfaces := c.Vocab.Mentioned(vocab.Surface, u.Text)
		if len(verbs) == 0 || len(surfaces) == 0 || settled[surfaces[0]] {
			continue
		}
		settled[surfaces[0]] = true
		if !slices.ContainsFunc(c.truth.Finished, func(text string) bool { return Key(text) == Key(u.Text) }) {
			continue
		}
		spot := journal.Spot{Surface: surfaces[0]}
		if rooms := c.Vocab.Mentioned(vocab.Room, u.Text); len(rooms) > 0 {
			spot.Room = rooms[0]
		}
		open := slices.ContainsFunc(c.Pieces(spot), func(piece int) bool { return c.IsOpen(piece, c.Frame) })
		if wantOpen := verbs[len(verbs)-1][1] != ""; open != wantOpen {
			c.Report(c.lastSwing(c.Pieces(spot)), audit.None, "%q is marked finished, but the %s is %s", u.Text, spot.Surface, map[bool]string{true: "open", false: "shut"}[open])
		}
	}
}

func pendingAreListed(c *auditCase) {
	for _, p := range c.truth.Pending {
		if c.Has(c.Frame) && len(c.Commands) > 0 && !said(c.Commands, p.Utterance) {
			c.Report(audit.None, audit.None, `%q is pending, but is not among its "commands"`, p.Utterance)
		}
	}
}

var countsTasks = regexp.MustCompile(`(?i)\b(both|(one|two|three|single|only|\d) (\w+ )?(task|job|command|thing)s?)\b`)

// wordingLeak finds a wording that states the number of pending tasks, or goes with it too often for chance.
func wordingLeak(queries []*audit.Asked) func(*auditCase) {
	const chance = 1e-4
	overall, byWording := map[int]int{}, map[string]map[int]int{}
	for _, q := range queries {
		pending := len(q.Expected.(Truth).Pending)
		if byWording[q.Text] == nil {
			byWording[q.Text] = map[int]int{}
		}
		byWording[q.Text][pending]++
		overall[pending]++
	}
	return func(c *auditCase) {
		pending, uses := len(c.truth.Pending), byWording[c.Text]
		share := float64(overall[pending]) / float64(len(queries))
		// Twins repeat a wording, so only every second use is a new draw.
		predicts := len(uses) == 1 && math.Pow(share, float64(uses[pending])/2) < chance
		if count := countsTasks.FindString(c.Text); count != "" {
			c.Report(audit.None, audit.None, "%q tells how many tasks are pending", count)
		} else if predicts {
			c.Report(audit.None, audit.None, "this wording is used only with %d pending", pending)
		}
	}
}
