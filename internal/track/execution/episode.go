package execution

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/act/controller"
	"rrbench/internal/act/env"
	"rrbench/internal/act/goal"
	"rrbench/internal/act/skill"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/run/runner"
)

// End is why a cell stopped.
type End string

// The ends.
const (
	Done            End = "done"
	Abort           End = "abort"
	BudgetExhausted End = "budget_exhausted"
	MaxTurns        End = "max_turns"
	NavLoop         End = "nav_loop"
	Stalled         End = "stalled"
)

// idleLimit is how many turns in a row may bring nothing new.
const idleLimit = 6

var cameras = []string{journal.Exo1, journal.Wrist}

// episode is one cell being played.
type episode struct {
	cell   *runner.Cell
	env    env.Env
	start  env.Start
	goal   goal.Goal
	answer task.Answer // nil if the recalled reply was unreadable
	meant  []journal.Thing
	memory []model.Part
	view   bool

	brief controller.Brief
	// plan is empty if the controller is given none.
	plan       skill.Plan
	first, now env.State
	// facing is the surface that the robot last drove to, if it is still there.
	facing journal.Spot
	turns  []skill.Turn
	// known holds every situation that a turn has led to, and idle the latest turns that led to no new one.
	known  map[string]bool
	idle   []skill.Name
	record record
	trace  Trace
}

// play keeps the trace even if the cell breaks off.
func (e *episode) play(ctx context.Context) (runner.Result, error) {
	e.trace = Trace{Format: traceFormat, Context: e.start.Context, Frame: e.start.Frame}
	err := e.begin(ctx)
	for err == nil && e.record.End == "" {
		err = e.turn(ctx)
	}
	if err == nil {
		_, err = e.look(ctx) // so that the replay shows how it ended
	}
	reply, errReply := json.Marshal(e.record)
	trace, errTrace := json.Marshal(e.trace)
	return runner.Result{Reply: string(reply), Trace: trace}, errors.Join(err, errReply, errTrace)
}

func (e *episode) begin(ctx context.Context) (err error) {
	if err := e.env.Reset(ctx, e.start); err != nil {
		return err
	}
	e.first, err = e.env.State(ctx)
	if err != nil {
		return err
	}
	e.now, e.known = e.first, map[string]bool{}
	for _, look := range e.meant {
		if !slices.ContainsFunc(e.first.Things, func(t env.Thing) bool { return t.Thing == look }) {
			return fmt.Errorf(`the environment's state has no %s: in a lived-in home, list every thing with its "colour" and "pattern"`, look)
		}
	}
	start := goal.Start{State: e.first, Meant: e.meant}
	e.record.Format, e.record.Moments = recordFormat, []moment{{Changes: e.firstChanges(start)}}
	if e.answer == nil {
		e.record.End, e.trace.Plan = Abort, "The recalled answer could not be read, so there is no plan."
		return nil
	}
	if e.record.Open {
		return e.beginOpen(ctx)
	}
	h := e.cell.Harness
	e.plan = e.planFrom(start)
	e.trace.Plan = e.plan.Text(e.cell.Data.Vocab)
	e.brief = controller.Brief{
		Instructions: h.Prompts.Text(controller.Prompt),
		Given:        slices.Concat([]model.Part{h.NameLists(e.cell.Journal)}, e.memory, []model.Part{controller.Planned(e.cell.Query.Text, e.trace.Plan)}),
	}
	return nil
}

func (e *episode) planFrom(start goal.Start) skill.Plan {
	plan := e.cell.Family.(goal.Family).Plan(e.cell.Data.Vocab, e.cell.Query, e.answer, start)
	plan.AddRooms(start.Furniture)
	return plan
}

// firstChanges notes when the robot was last in each room before the query.
func (e *episode) firstChanges(start goal.Start) goal.Changes {
	j, lastIn, room := e.cell.Journal, map[string]float64{}, ""
	for _, event := range j.Events {
		if event.Frame <= e.start.Frame && (event.Action == journal.Start || event.Action == journal.Enter) {
			lastIn[room], room = j.Time(event.Frame-1), event.Where.Room
		}
	}
	delete(lastIn, "")
	lastIn[e.first.Room] = j.Time(e.start.Frame)
	changes := start.Changes(e.goal)
	changes.LastIn = lastIn
	return changes
}

func (e *episode) turn(ctx context.Context) error {
	turn := Turn{Before: e.now.Steps, After: e.now.Steps}
	complaint, err := e.ask(ctx, &turn)
	if err != nil {
		return err
	}
	switch {
	case complaint != nil:
		turn.Outcome = skill.Outcome{Result: skill.Invalid, Message: fmt.Sprintf("%.200s. %s", complaint, env.Holds(e.now.Furniture, e.now.Room))}
	case turn.Command.Skill == skill.Done || turn.Command.Skill == skill.Abort:
		turn.Outcome, e.record.End = skill.Outcome{Result: skill.OK}, End(turn.Command.Skill)
	case turn.Command.Skill == skill.Point:
		turn.Outcome = e.point()
	default:
		if err := e.act(ctx, &turn); err != nil {
			return err
		}
	}
	told := skill.Turn{Command: turn.Command, Outcome: cmp.Or(turn.Felt, turn.Outcome)}
	if e.record.Open {
		told.Note = controller.Note(turn.Said)
	}
	e.turns, e.trace.Turns, e.trace.Driven = append(e.turns, told), append(e.trace.Turns, turn), e.now.Driven
	if e.record.End == "" {
		e.record.note(turn.Turn, e.plan, e.advanced(turn.Turn))
		e.record.End = e.limit()
	}
	return nil
}

// ask gets the turn's command, or the complaint about a reply that held none twice.
func (e *episode) ask(ctx context.Context, turn *Turn) (complaint, err error) {
	views, err := e.look(ctx)
	if err != nil {
		return nil, err
	}
	var pictures []model.Picture
	for i := 0; e.view && i < len(views); i++ {
		p := model.Picture{Context: e.start.Context, Camera: cameras[i] + controller.Live + views[i].Key, Frame: e.now.Steps}
		defer e.cell.Data.AddLiveView(p, views[i].JPEG, views[i].Sight)()
		pictures = append(pictures, p)
	}
	turn.Said, err = e.cell.Ask(ctx, e.brief.Request(e.turns, pictures), func(text string) error {
		turn.Command, complaint = skill.Read(e.cell.Data.Vocab, text)
		return complaint
	})
	return complaint, err
}

// act runs the parts of a command, as far as they work.
func (e *episode) act(ctx context.Context, turn *Turn) error {
	join := func(sofar, next skill.Outcome) skill.Outcome {
		next.Message = strings.TrimSpace(sofar.Message + " " + next.Message)
		return next
	}
	for _, c := range turn.Command.Parts() {
		o, err := e.do(ctx, c)
		if err != nil {
			return err
		}
		turn.Outcome, turn.After = join(turn.Outcome, o), e.now.Steps
		if e.record.Open {
			turn.Felt = join(turn.Felt, controller.Felt(c, o.Result, e.now.Room, e.now.Holding() >= 0))
		}
		if o.Result != skill.OK {
			break
		}
	}
	return nil
}

func (e *episode) do(ctx context.Context, c skill.Command) (skill.Outcome, error) {
	before := e.now
	o, err := e.env.Do(ctx, c)
	if err != nil {
		return o, err
	}
	e.now, err = e.env.State(ctx)
	if err != nil {
		return o, err
	}
	if fault := verify(c, before, e.now); o.Result == skill.OK && fault != "" {
		o = skill.Outcome{Result: skill.Failed, Message: fault}
	}
	if c.Skill == skill.Navigate && o.Result.Tried() {
		e.facing = journal.Spot{Room: e.now.Room, Surface: c.Surface}
	}
	e.record.add(e.record.last().With(e.first, e.now, e.goal.Reach), e.now)
	return o, nil
}

func (e *episode) point() skill.Outcome {
	if e.facing.Surface == "" || e.facing.Room != e.now.Room {
		return skill.Outcome{Result: skill.Refused, Message: "Navigate to a surface first."}
	}
	changes := e.record.last().Changes
	changes.Pointed = append(slices.Clip(changes.Pointed), e.facing)
	e.record.add(changes, e.now)
	place := e.facing.Name()
	return skill.Outcome{Result: skill.OK, Message: "You pointed at " + place + ".", At: place}
}

// verify holds a claimed pick or placing against the state. It looks only at the thing that was
// handled in this turn, and uses the goals' own test.
func verify(c skill.Command, before, after env.State) (fault string) {
	switch held := before.Holding(); {
	case c.Skill == skill.Pick && (after.Holding() < 0 || held >= 0):
		return fmt.Sprintf("The %s was not lifted.", c.Object)
	case c.Skill != skill.Place:
		return ""
	case held < 0:
		return "You held nothing."
	case after.Things[held].Held:
		return fmt.Sprintf("You still hold the %s.", after.Things[held].Thing)
	}
	thing := after.Things[before.Holding()]
	if goal.At(thing.Spot, task.Place{Surface: c.Surface}) || slices.Contains(vocab.Aliases(thing.Surface, nil), c.Surface) {
		return ""
	}
	return fmt.Sprintf("You dropped the %s, and it came to rest at the %s in the %s.", thing.Thing, thing.Surface, thing.Room)
}

// advanced tells whether a turn was of any use. An attempt that the policy failed was rightly
// made: it is not idle, and the budget bounds such attempts.
func (e *episode) advanced(t skill.Turn) bool {
	situation := fmt.Sprintf("%s %s %s %#v", t.Command, t.Outcome.At, e.now.Room, e.now.Things)
	switch {
	case t.Outcome.Result == skill.Failed:
	case t.Outcome.Result.Tried() && !e.known[situation]:
		e.known[situation], e.idle = true, nil
	default:
		e.idle = append(e.idle, t.Command.Skill)
		return false
	}
	return true
}

func (e *episode) limit() End {
	switch {
	case len(e.idle) >= idleLimit && !slices.ContainsFunc(e.idle, func(s skill.Name) bool { return s != skill.Navigate }):
		return NavLoop
	case len(e.idle) >= idleLimit:
		return Stalled
	case e.now.Steps > e.goal.Steps:
		return BudgetExhausted
	case len(e.turns) >= e.goal.Turns:
		return MaxTurns
	}
	return ""
}
