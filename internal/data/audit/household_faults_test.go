package audit_test

import (
	"bytes"
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/family/resume"
	"rrbench/internal/sys/expect"
	"rrbench/internal/sys/lists"
)

// homeFault is planted in a lived-in home.
type homeFault struct {
	check, name string
	in          func(*task.Query) bool
	how         int
	says        string
	plant       func(*specimen, *plot)
}

// A fault must be found always, or sometimes if it is none in some queries. An edited one changes the recording.
const (
	always = iota
	sometimes
	edited
)

// of picks queries by their family or kind.
func of(names ...string) func(*task.Query) bool {
	return func(q *task.Query) bool { return slices.Contains(names, q.Kind) || slices.Contains(names, q.Family) }
}

func saying(words string, names ...string) func(*task.Query) bool {
	return func(q *task.Query) bool { return of(names...)(q) && regexp.MustCompile(words).MatchString(q.Text) }
}

func showing(role task.Role, names ...string) func(*task.Query) bool {
	return func(q *task.Query) bool {
		return of(names...)(q) && slices.ContainsFunc(q.Evidence, func(e task.Evidence) bool { return e.Role == role })
	}
}

func twinned(q *task.Query) bool { return q.Twin != "" && q.Family == "find" }

func inTheOpen(q *task.Query) bool {
	return of("look", "seen")(q) && !slices.Contains(q.Tags, "hidden")
}

func dropping(role task.Role) func(*specimen, *plot) {
	return func(p *specimen, _ *plot) {
		p.query.Evidence = slices.DeleteFunc(p.query.Evidence, func(e task.Evidence) bool { return e.Role == role })
	}
}

func (p *specimen) reword(pattern, with string) {
	p.query.Text = regexp.MustCompile(pattern).ReplaceAllString(p.query.Text, with)
}

// sighting is the evidence for a query that names its thing.
func (p *specimen) sighting() task.Evidence {
	return lists.Where(p.query.Evidence, func(e task.Evidence) bool { return e.Role == task.Seen })[0]
}

// vanish takes a thing out of the house from a frame on.
func (p *specimen) vanish(thing, frame int) {
	var keys [][5]int
	deepCopy(&keys, p.timeline.Things[thing])
	keys = lists.Where(keys, func(k [5]int) bool { return k[0] < frame })
	last := keys[len(keys)-1]
	last[0] = frame - 1
	deepCopy(&p.timeline.Things[thing], append(keys, last, [5]int{frame, 0, 0, -100000}))
}

// pair gives the query a twin of its own, a copy of the one that it had.
func (p *specimen) pair(g *plot) *task.Query {
	twin := *g.sound[slices.IndexFunc(g.sound, func(q *task.Query) bool { return q.Twin != "" && strings.HasPrefix(p.query.ID, q.Twin+"-") })]
	twin.ID, twin.Twin = p.query.ID+"-twin", p.query.ID
	p.query.Twin, p.more = twin.ID, []*task.Query{&twin}
	return &twin
}

// vary adds versions of the query under its own id, so that a finding in any of them counts.
func (p *specimen) vary(n int, change func(q *task.Query, i int)) {
	for i := range n {
		q := *p.query
		change(&q, i)
		p.more = append(p.more, &q)
	}
}

var homeFaults = []homeFault{
	{"truth-place", "place", of("find"), always, "the truth says", func(p *specimen, _ *plot) { p.target().Surface = vocab.Floor }},
	{"truth-place", "original", of("restore"), always, "the truth says", func(p *specimen, _ *plot) { p.displaced().Original.Surface = vocab.Floor }},
	{"truth-progress", "count", of("resume"), always, "the state leaves", func(p *specimen, _ *plot) {
		truth := p.truth.(resume.Truth)
		if len(truth.Pending) == 0 {
			truth.Pending, truth.Finished = []resume.Pending{{Utterance: truth.Finished[0]}}, nil
		}
		truth.Pending[0].Remaining++
		p.truth = truth
	}},
	{"truth-place", "gone or not", of("find"), always, "the truth says", func(p *specimen, _ *plot) { p.target().Gone = new(!*p.target().Gone) }},
	{"truth-place", "now", of("restore"), always, "the truth says", func(p *specimen, _ *plot) { p.displaced().Now.Surface = vocab.Floor }},
	{"truth-place", "another category", of("routine"), always, "not one place", func(p *specimen, _ *plot) { p.stored().Category = "safe" }},
	{"truth-hidden", "flipped", of("find"), always, "and should be", func(p *specimen, _ *plot) { p.target().Hidden = !p.target().Hidden }},
	{"same-place", "equal", of("restore"), always, "goes back from", func(p *specimen, _ *plot) { p.displaced().Original = p.displaced().Now }},
	{"rule-evidence", "another place", of("routine"), sometimes, "show no custom", func(p *specimen, _ *plot) {
		p.stored().Place = task.Place{Room: "kitchen", Surface: "fridge"}
	}},
	{"rule-evidence", "another kind", of("habit", "changed", "excepted"), sometimes, "no such custom", func(p *specimen, _ *plot) { p.query.Kind = "personal" }},
	{"rule-counterexample", "two customs", func(q *task.Query) bool { return q.Family == "routine" && q.Frame > 100000 }, edited, "stand against", func(p *specimen, _ *plot) {
		// All things are now of one category, so of any two customs one must be wrong.
		for i := range p.scene.Things {
			p.scene.Things[i].Category, p.scene.Things[i].Colour, p.scene.Things[i].Pattern = "mug", "red", ""
		}
		p.scene.Things[0].Colour, p.scene.Models = "blue", nil
		p.query.Text = "Where would the person in " + p.scene.People[0].Colour + " put the blue mug?"
		p.vary(len(p.scene.House.Furniture), func(q *task.Query, piece int) {
			*p.stored() = task.Target{Category: "mug", Place: task.PlaceOf(p.scene.Spot(p.scene.On(piece)))}
			q.Truth = expect.Value(json.Marshal(p.truth))
		})
	}},
	{"meaning", "another day", saying("Monday", "find", "restore", "routine", "resume"), always, "the words say", func(p *specimen, _ *plot) { p.reword(`Monday( morning| afternoon| evening)?`, "Tuesday") }},
	{"meaning", "stored", of("previous"), always, "the words say", func(p *specimen, _ *plot) {
		p.query.Meaning = bytes.Replace(p.query.Meaning, []byte(`"previous"`), []byte(`"usual"`), 1)
	}},
	{"meaning", "another person", of("routine"), always, "the words say", func(p *specimen, _ *plot) { p.reword(`in \w+ (put it|would|wants)`, "in grey $1") }},
	{"vocabulary", "by hand", inTheOpen, edited, `"thingamajig"`, func(p *specimen, _ *plot) { p.query.Text = "Pick up the thingamajig." }},
	{"ambiguous", "no colour", of("look"), always, "the words fit", func(p *specimen, _ *plot) { p.query.Text = "Fetch the " + p.target().Category }},
	{"ambiguous", "any thing", saying(`the \w+ (thing )?that was`, "find"), sometimes, "the words fit", func(p *specimen, _ *plot) { p.reword(`the \w+ (thing )?that was`, "the thing that was") }},
	{"ambiguous", "no side", saying("to the (left|right) of", "find", "restore"), sometimes, "the words fit", func(p *specimen, _ *plot) {
		p.reword(`just to the \w+ of`, "right next to")
	}},
	{"truth-place", "the other side", saying("to the (left|right) of", "find", "restore"), sometimes, "the truth says", func(p *specimen, _ *plot) {
		p.query.Text = strings.NewReplacer("left of", "right of", "right of", "left of").Replace(p.query.Text)
	}},
	{"ambiguous", "nobody", of("person"), always, "not just one person", func(p *specimen, _ *plot) { p.reword(`person in \w+`, "person in grey") }},
	{"ambiguous", "moved that day", of("look", "inside", "gone", "person"), sometimes, "not in one place", func(p *specimen, _ *plot) { p.query.Text += " Where was it on Tuesday?" }},
	{"ambiguous", "no usual place", of("previous"), sometimes, "no one place", func(p *specimen, _ *plot) { p.reword(`previous|before`, "usual") }},
	{"look-alike", "beside it", inTheOpen, edited, "shares a room with a pencil", func(p *specimen, _ *plot) {
		thing := p.sighting().Thing
		p.scene.Things[thing], p.query.Text = journal.Thing{Category: "pen", Colour: "grey", Pattern: "dotted"}, "Fetch the dotted grey pen."
		p.scene.Models = nil
		p.lay("pencil", thing, p.query.Frame)
	}},
	{"room-cue", "rooms called otherwise", inTheOpen, edited, "tells the", func(p *specimen, _ *plot) {
		for i, room := range p.scene.House.Rooms {
			p.scene.House.Rooms[i].Type, p.scene.House.Rooms[i].Colour = map[bool]string{true: "bedroom", false: "kitchen"}[room.Type == "kitchen"], ""
		}
	}},
	{"leak", "asked while looking", inTheOpen, always, "in view at the query", func(p *specimen, _ *plot) { p.query.Frame = p.sighting().Frame }},
	{"last-seen", "taken at the last moment", inTheOpen, edited, "no frame shows that it left", func(p *specimen, _ *plot) { p.vanish(p.sighting().Thing, p.query.Frame) }},
	{"last-seen", "asked at other times", saying(`^(\w+ ){1,3}the (\w+ ){0,3}\w+[.?]$`, "find"), sometimes, "no frame shows that it left", func(p *specimen, _ *plot) {
		p.vary(10, func(q *task.Query, i int) { q.Frame = q.Frame * (i + 1) / 11 })
	}},
	{"unseen", "asked too early", inTheOpen, sometimes, "no sampled frame", func(p *specimen, _ *plot) { p.query.Frame = 0 }},
	{"unseen", "a quick press", inTheOpen, edited, "between sampled frames", func(p *specimen, _ *plot) {
		var keys [][5]int
		deepCopy(&keys, p.timeline.Contact)
		deepCopy(&p.timeline.Contact, slices.Insert(keys, 1, [5]int{1, -1, 0}, [5]int{2, -1, -1}))
	}},
	{"teleport", "while watched", inTheOpen, edited, "vanishes from", func(p *specimen, _ *plot) { p.vanish(p.sighting().Thing, p.sighting().Frame+1) }},
	{"evidence", "no sightings", showing(task.Seen, "find", "restore", "routine"), sometimes, "does not show", dropping(task.Seen)},
	{"evidence", "no hands", showing(task.Handled, "person", "routine"), always, "does not show", dropping(task.Handled)},
	{"evidence", "no presses", showing(task.Handled, "resume"), sometimes, "the press of", dropping(task.Handled)},
	{"evidence", "no empty place", of("gone"), sometimes, "without it", dropping(task.Surveyed)},
	{"evidence", "no room", showing(task.Room, "find"), sometimes, "tells the", dropping(task.Room)},
	{"evidence", "not sampled", of("find"), always, "not sampled", func(p *specimen, _ *plot) { p.query.Evidence[0].Frame++ }},
	{"evidence", "late", of("find"), always, "not sampled", func(p *specimen, _ *plot) { p.query.Evidence[0].Frame = p.query.Frame + 1 }},
	{"evidence", "age", of("find"), always, "evidence_age is", func(p *specimen, _ *plot) { p.query.EvidenceAge += 60 }},
	{"twin", "words", twinned, always, "other words", func(p *specimen, g *plot) { p.pair(g).Text += " Please." }},
	{"twin", "answer", twinned, always, "right for it too", func(p *specimen, g *plot) { p.pair(g).Truth = expect.Value(json.Marshal(p.truth)) }},
	{"twin", "speech", twinned, edited, "other speech", func(p *specimen, g *plot) {
		p.pair(g)
		p.journal.Utterances[0].T++
	}},
	{"twin", "view", twinned, edited, "another view", func(p *specimen, g *plot) {
		p.pair(g)
		p.scene.House.Style++
	}},
	{"wording-leak", "a word of its own", of("gone"), always, `"whatever" is used only`, func(p *specimen, _ *plot) {
		p.query.Text = "Whatever it is: " + p.query.Text
		p.vary(20, func(*task.Query, int) {})
	}},
	{"wording-leak", "the answer", saying("that was on", "find"), always, "which is the answer", func(p *specimen, _ *plot) {
		place := regexp.MustCompile(`that was on the (.*) in the (.*?) on `).FindStringSubmatch(p.query.Text)
		p.target().Surface, p.target().Room = place[1], place[2]
	}},
	{"integrity", "commands", of("resume"), always, "not what was said", func(p *specimen, _ *plot) { p.query.Commands[0].Text = "Continue." }},
}
