package controller

import (
	"cmp"
	"slices"
	"strings"

	"rrbench/internal/act/skill"
	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/model"
	"rrbench/internal/model/observer"
)

// Simulated is the simulated observers' controller. It keeps nothing between turns: it works
// through the request's plan from the start, taking each outcome from the request's history, and
// sends the first command that has none. It follows a wrong plan as faithfully as a right one.
func Simulated(view observer.View) (any, error) {
	return newFollower(view).reply(skill.ReadPlan(view.Vocab, queryText(view))), nil
}

// Search follows a plan of the observer's own, when it is given none. It makes no use of the cameras:
// it learns that a thing is missing by reaching for it, and then tries each piece on its map.
func Search(view observer.View, plan skill.Plan) skill.Reply {
	p := newFollower(view)
	p.furniture = ReadMap(view.Vocab, view.Request)
	plan.AddRooms(p.furniture)
	return p.reply(skill.ReadPlan(view.Vocab, plan.Text(view.Vocab)))
}

func queryText(view observer.View) string {
	var text strings.Builder
	for _, part := range view.Request.Parts {
		if part.Kind == model.Query {
			text.WriteString(part.Text + "\n")
		}
	}
	return text.String()
}

func newFollower(view observer.View) *follower {
	return &follower{vocab: view.Vocab, notes: view.Notes, outcomes: skill.ReadHistory(queryText(view))}
}

func (p *follower) reply(plan skill.Plan) skill.Reply {
	last := skill.Done
	for i, step := range plan {
		if !p.follow(step, i == len(plan)-1) {
			last = skill.Abort
		}
	}
	return skill.Reply{Explanation: "I follow the plan.", Command: *cmp.Or(p.next, &skill.Command{Skill: last})}
}

type follower struct {
	vocab    *vocab.Vocabulary
	notes    []fact.Fact
	outcomes []skill.Outcome
	// furniture is known only in a search.
	furniture []journal.Spot
	// fallen is where the thing of this unit was last said to have come to rest.
	fallen journal.Spot
	// next is the command to send. Once it is set, every outcome is empty, which ends all loops.
	next *skill.Command
}

func (p *follower) try(c skill.Command) (o skill.Outcome) {
	if len(p.outcomes) == 0 {
		p.next = cmp.Or(p.next, &c)
		return o
	}
	o, p.outcomes = p.outcomes[0], p.outcomes[1:]
	if o.Result == skill.Failed && whole(skill.SpotIn(p.vocab, o.Message)) {
		p.fallen = skill.SpotIn(p.vocab, o.Message)
	}
	return o
}

func (p *follower) works(c skill.Command) bool {
	o := p.try(c)
	for o.Result == skill.Failed && !whole(p.fallen) {
		o = p.try(c)
	}
	return o.Result == skill.OK
}

func (p *follower) follow(s skill.Step, last bool) bool {
	if s.Verb == skill.Visit {
		return p.visit(s.Rooms)
	}
	if s.Verb == skill.Show {
		return whole(s.From) && p.works(skill.Command{Skill: skill.Navigate, Room: s.From.Room, Surface: s.From.Surface}) && p.works(skill.Command{Skill: skill.Point})
	}
	if s.Category == "" || !whole(s.From) || s.Verb == skill.Move && !whole(s.To) {
		return false
	}
	for n := range s.Count {
		unit := s
		for !p.unit(unit, n == 0, last && n == s.Count-1) {
			if !whole(p.fallen) {
				return false
			}
			unit.From, p.fallen = p.fallen, journal.Spot{}
		}
	}
	return true
}

func whole(spot journal.Spot) bool { return spot.Room != "" && spot.Surface != "" }

// unit does one of a step's count. First is within the step, and last within the plan.
func (p *follower) unit(s skill.Step, first, last bool) bool {
	object := s.Object()
	handle := func() bool {
		switch s.Verb {
		case skill.Reach:
			return true
		case skill.Push:
			return p.works(skill.Command{Skill: skill.Press, Object: object})
		}
		return p.works(skill.Command{Skill: skill.Pick, Object: object})
	}
	var handled, opened bool
	switch {
	case s.Verb == skill.Push && !first:
		handled = handle()
	case p.furniture != nil:
		s.From, handled, opened = p.grope(object, s.From, handle)
	default:
		handled, opened = p.find(object, s.From)
		handled = handled && handle()
	}
	switch {
	case !handled || s.Verb == skill.Reach || s.Verb == skill.Push || s.Verb == skill.Lift && last:
		return handled
	case s.Verb == skill.Lift:
		p.try(skill.Command{Skill: skill.Place, Surface: s.From.Surface})
	}
	if opened {
		p.try(skill.Command{Skill: skill.Close, Surface: s.From.Surface})
	}
	return s.Verb == skill.Lift || p.deliver(s)
}

// grope handles a thing where it should be, in whatever opens there, or else on any other piece.
func (p *follower) grope(object string, remembered journal.Spot, handle func() bool) (at journal.Spot, handled, opened bool) {
	reach := func(at journal.Spot) bool {
		return p.works(skill.Command{Skill: skill.Navigate, Room: at.Room, Surface: at.Surface, Object: object}) && handle()
	}
	if reach(remembered) {
		return remembered, true, false
	}
	for _, container := range []string{"", "bag", "storage box"} {
		if !p.works(skill.Command{Skill: skill.Open, Surface: remembered.Surface, Object: container}) {
			continue
		}
		if reach(remembered) {
			return remembered, true, container == ""
		}
		p.try(skill.Command{Skill: skill.Close, Surface: remembered.Surface, Object: container})
	}
	for _, at := range p.furniture {
		if reach(at) {
			return at, true, false
		}
	}
	return remembered, false, false
}

// find tries each piece that a place's words fit, and looks inside whatever opens there.
func (p *follower) find(object string, at journal.Spot) (found, opened bool) {
	const mostAlike = 8
	navigate := skill.Command{Skill: skill.Navigate, Room: at.Room, Surface: at.Surface, Object: object}
	for range mostAlike {
		o := p.try(navigate)
		for _, container := range shut(o) {
			if !p.works(skill.Command{Skill: skill.Open, Surface: at.Surface, Object: container}) {
				continue
			}
			if p.works(navigate) {
				return true, container == ""
			}
			p.try(skill.Command{Skill: skill.Close, Surface: at.Surface, Object: container})
		}
		if o.Result == skill.OK || !strings.Contains(o.Message, skill.TryNext) {
			return o.Result == skill.OK, false
		}
	}
	return false, false
}

// shut lists what an outcome says can be opened. The piece itself is "".
func shut(o skill.Outcome) []string {
	lids := skill.ShutLids(o.Message)
	if o.Result == skill.Shut && (len(lids) == 0 || strings.Contains(o.Message, skill.PieceShut)) {
		return append([]string{""}, lids...)
	}
	return lids
}

// deliver puts down what is held. If it cannot get to the place, it frees its hand for the next step.
func (p *follower) deliver(s skill.Step) bool {
	place := skill.Command{Skill: skill.Place, Surface: s.To.Surface}
	if !p.works(skill.Command{Skill: skill.Navigate, Room: s.To.Room, Surface: s.To.Surface}) {
		p.try(skill.Command{Skill: skill.Place, Surface: vocab.Floor})
		return false
	}
	o := p.try(place)
	if o.Result == skill.Shut && p.works(skill.Command{Skill: skill.Open, Surface: s.To.Surface}) {
		o = p.try(place)
		p.try(skill.Command{Skill: skill.Close, Surface: s.To.Surface})
	}
	if o.Result == skill.Failed && !whole(p.fallen) {
		return p.deliver(s)
	}
	return o.Result == skill.OK
}

// visit goes to every room, beginning with those that its memory tells of least lately.
func (p *follower) visit(rooms []string) bool {
	latest := map[string]float64{}
	for _, f := range fact.Only(p.notes, fact.In, fact.Entered) {
		latest[f.Where.Room] = max(latest[f.Where.Room], f.T)
	}
	slices.SortStableFunc(rooms, func(a, b string) int { return cmp.Compare(latest[a], latest[b]) })
	all := true
	for _, room := range rooms {
		all = p.works(skill.Command{Skill: skill.Navigate, Room: room}) && all
	}
	return all
}
