package explain

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/task"
	"rrbench/internal/family"
	"rrbench/internal/model"
	"rrbench/internal/run/results"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/expect"
	"rrbench/internal/sys/lists"
	"rrbench/internal/track/runtest"
)

var data string

func TestMain(m *testing.M) { runtest.Main(m, 11, &data) }

type replier = func(model.Request) model.Reply

func explained(t *testing.T, dir string) (*results.Run, *Report) {
	t.Helper()
	graded, err := results.Load(dir, runtest.Grading())
	expect.NoError(t, err)
	d, err := OpenData(graded.Manifest, "")
	expect.NoError(t, err)
	report, err := Run(t.Context(), graded, Options{Data: d})
	expect.NoError(t, err)
	return graded, report
}

func queries(t *testing.T, keep func(*task.Query) bool) []*task.Query {
	t.Helper()
	d, err := dataset.Open(data)
	expect.NoError(t, err)
	all, err := d.Queries(family.All)
	expect.NoError(t, err)
	if all = lists.Where(all, keep); len(all) == 0 {
		t.Fatal("the dataset has no such query")
	}
	return all
}

// target is a query, with the thing and the place that a fault is planted on.
type target struct {
	*task.Query
	task.Claim
}

// movedByRobot picks a Finding query about one thing that the robot carried once.
func movedByRobot(t *testing.T) target {
	q := queries(t, func(q *task.Query) bool { return q.Kind == "moved" && slices.Equal(q.Tags, []string{"own"}) })[0]
	f, _ := family.All.Get(q.Family)
	truth, err := f.ReadTruth(vocab.Standard(), q)
	expect.NoError(t, err)
	return target{q, f.(task.Explainer).Needs(vocab.Standard(), q, truth).Places[0]}
}

func (g target) is(f fact.Fact) bool {
	return f.Thing.Category == g.Category && f.Where.Surface == g.Place.Surface && f.Where.Room == g.Place.Room
}

func reads(req model.Request) bool {
	return slices.ContainsFunc(req.Parts, func(p model.Part) bool { return p.Question != nil })
}

func lastFrame(req model.Request) (frame int) {
	for _, part := range req.Parts {
		if part.Picture != nil {
			frame = part.Picture.Frame
		}
	}
	return frame
}

// rewrite has a summary's writer say each fact in other words. An empty text drops it.
func rewrite(say func(f fact.Fact, frame int) string) func(model.Request, replier) model.Reply {
	return func(req model.Request, observe replier) model.Reply {
		reply := observe(req)
		if !reads(req) {
			var written struct{ Notes string }
			_ = json.Unmarshal([]byte(reply.Text), &written)
			var lines []string
			for _, f := range fact.Read(written.Notes) {
				lines = append(lines, say(f, lastFrame(req)))
			}
			text, _ := json.Marshal(map[string]string{"notes": strings.Join(lines, "\n"), "next_action": ""})
			reply.Text = string(text)
		}
		return reply
	}
}

// answer has the reader say this, whatever it is given.
func answer(format string, args ...any) func(model.Request, replier) model.Reply {
	return func(req model.Request, observe replier) model.Reply {
		reply := observe(req)
		if reads(req) {
			reply.Text = fmt.Sprintf(format, args...)
		}
		return reply
	}
}

const selection = `{"explanation": "", "abstain": false, "selections": [{"category": %q, "room": %q, "surface": %q}]}`

func another(kind vocab.Kind, name string) string {
	return lists.Where(vocab.Standard().Names(kind), func(other string) bool { return other != name && other != vocab.Floor })[0]
}

// fault says what a writer makes of a fact in the window that ends at a frame: another, or nil.
type fault struct {
	want Cause
	say  func(f fact.Fact, frame int) *fact.Fact
}

// faults each spoil a summary on the way to one query.
func faults(g target) map[string]fault {
	change := func(change func(*fact.Fact)) func(fact.Fact, int) *fact.Fact {
		return func(f fact.Fact, _ int) *fact.Fact {
			if g.is(f) {
				change(&f)
			}
			return &f
		}
	}
	dropFrom := func(first int) func(fact.Fact, int) *fact.Fact {
		return func(f fact.Fact, frame int) *fact.Fact {
			if g.is(f) && frame >= first {
				return nil
			}
			return &f
		}
	}
	return map[string]fault{
		"never written":     {NotWritten, dropFrom(0)},
		"dropped at last":   {Lost, dropFrom(g.Frame)},
		"object renamed":    {Renamed, change(func(f *fact.Fact) { f.Thing.Category = another(vocab.Object, g.Category) })},
		"furniture renamed": {Renamed, change(func(f *fact.Fact) { f.Where.Surface = another(vocab.Surface, g.Place.Surface) })},
		"room renamed":      {WrongRoom, change(func(f *fact.Fact) { f.Where.Room = another(vocab.Room, g.Place.Room) })},
	}
}

func wantCause(t *testing.T, want Cause, id, method string, meddle func(model.Request, replier) model.Reply, settings ...string) {
	t.Helper()
	_, report := explained(t, runtest.Plan{Data: data, Meddle: meddle, Settings: append(settings, "methods="+method, fmt.Sprintf("queries=[%q]", id))}.Run(t))
	if len(report.Rows) != 1 || report.Rows[0].Cause != want {
		t.Errorf("got %+v, want one row with the cause %s", report.Rows, want)
	}
}

func TestFaultsPlantedInAMemoryGetTheirCause(t *testing.T) {
	g := movedByRobot(t)
	for name, fault := range faults(g) {
		t.Run(name, func(t *testing.T) {
			wantCause(t, fault.want, g.ID, "summary", rewrite(func(f fact.Fact, frame int) string {
				if said := fault.say(f, frame); said != nil {
					return said.String()
				}
				return ""
			}))
		})
	}
}

// inProse keeps a memory in a model's own words. The observer cannot read those, so they are
// put back into fact lines whenever it is asked.
func inProse(say func(f fact.Fact, frame int) *fact.Fact) func(model.Request, replier) model.Reply {
	sighting := regexp.MustCompile(`(?m)^- (.+): spotted at ([\d.]+) s on top of a (.+) \((.+)\)$`)
	write := rewrite(func(f fact.Fact, frame int) string {
		if said := say(f, frame); said != nil && f.Verb == fact.See {
			return fmt.Sprintf("- %s: spotted at %g s on top of a %s (%s)", said.Thing, said.T, said.Where.Surface, said.Where.Room)
		}
		return "Nothing more to tell."
	})
	return func(req model.Request, observe replier) model.Reply {
		req.Parts = slices.Clone(req.Parts)
		for i := range req.Parts {
			req.Parts[i].Text = sighting.ReplaceAllString(req.Parts[i].Text, "[t=${2}s] I see the $1 on the $3 in the $4.")
		}
		return write(req, observe)
	}
}

func TestFaultsGetTheSameCauseInProse(t *testing.T) {
	g := movedByRobot(t)
	for name, fault := range faults(g) {
		t.Run(name, func(t *testing.T) { wantCause(t, fault.want, g.ID, "summary", inProse(fault.say)) })
	}
}

func TestANoteThatSearchMissesIsNotRetrieved(t *testing.T) {
	q := queries(t, func(q *task.Query) bool {
		return q.Family == "routine" && q.Kind == "direct" && slices.Contains(q.Tags, "observed")
	})[0]
	// A search that returns one entry cannot show a rule, which takes two things.
	wantCause(t, NotRetrieved, q.ID, "tagged", nil, "tagged.entries=1", "tagged.ledger=false", "pictures=1")
}

func TestFaultsOfTheReaderGetTheirCause(t *testing.T) {
	g := movedByRobot(t)
	restore := queries(t, func(q *task.Query) bool { return q.Kind == "first" })[0]
	var truth []struct {
		Category string
		Now      json.RawMessage
	}
	expect.NoError(t, json.Unmarshal(restore.Truth, &truth))
	unmoved := answer(`{"selections": [{"category": %q, "now": %s, "original": %[2]s}]}`, truth[0].Category, truth[0].Now)

	wantCause(t, Misread, g.ID, "summary", answer(selection, g.Category, "bathroom", "cart"))
	wantCause(t, WrongRoom, g.ID, "summary", answer(selection, g.Category, another(vocab.Room, g.Place.Room), g.Place.Surface))
	wantCause(t, Abstained, g.ID, "summary", answer(`{"abstain": true}`))
	wantCause(t, Unparsed, g.ID, "summary", answer("I wish I knew."))
	wantCause(t, NeverMoved, restore.ID, "summary", unmoved)
}

func TestEvidenceBetweenFramesIsNeverSampled(t *testing.T) {
	g := movedByRobot(t)
	wantCause(t, NeverSampled, g.ID, "summary", nil, "window=3600", "frames=1")
	wantCause(t, NeverSampled, g.ID, "none", nil)
	wantCause(t, NeverSampled, queries(t, func(q *task.Query) bool { return slices.Contains(q.Tags, "other") })[0].ID, "log", nil)
}

func TestFaultsInACountGetTheirCause(t *testing.T) {
	all := queries(t, func(q *task.Query) bool { return q.Family == "resume" })
	q := all[len(all)-1]
	events := func(f fact.Fact) bool { return f.Verb != fact.Said && f.Verb != fact.Empty }
	forget := func(first int) func(model.Request, replier) model.Reply {
		return rewrite(func(f fact.Fact, frame int) string {
			if events(f) && frame >= first {
				return "I forget."
			}
			return f.String()
		})
	}
	wantCause(t, NotWritten, q.ID, "summary", forget(0))
	wantCause(t, Lost, q.ID, "summary", forget(q.Frame))
}

func TestAnInventedPressIsNamed(t *testing.T) {
	q := queries(t, func(q *task.Query) bool {
		return q.Family == "resume" && strings.Contains(strings.Join(q.Tags, " "), "press")
	})[0]
	f := expect.Value(family.All.Get(q.Family))
	needs := f.(task.Explainer).Needs(vocab.Standard(), q, expect.Value(f.ReadTruth(vocab.Standard(), q)))
	counts := lists.Where(needs.Counts, func(c task.Count) bool { return c.Unit.Verb == fact.Pressed })
	press := counts[len(counts)-1].Unit
	press.T = float64(q.Frame) / world.FPS
	invent := rewrite(func(f fact.Fact, frame int) string {
		if frame == q.Frame {
			return f.String() + "\n" + press.String()
		}
		return f.String()
	})
	_, report := explained(t, runtest.Plan{Data: data, Meddle: invent, Settings: []string{"methods=summary", "queries=" + q.ID}}.Run(t))
	if len(report.Rows) != 1 || report.Rows[0].Cause != Fabricated || !strings.Contains(report.Rows[0].Why, press.String()) {
		t.Errorf("got %+v, want %q named", report.Rows, press)
	}
}
