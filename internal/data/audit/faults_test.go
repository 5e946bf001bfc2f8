package audit_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/audit"
	"rrbench/internal/data/task"
	"rrbench/internal/family/locate"
	"rrbench/internal/family/resume"
	"rrbench/internal/family/routine"
	"rrbench/internal/sim/house"
)

// fault is planted in the first query that suits it, and its check must say so.
type fault struct {
	check, name string
	in          func(*task.Query) bool
	says        string
	plant       func(*specimen)
}

// a picks a query by its family, and by words that are its kind or among its tags.
// It is about a hidden thing only if asked.
func a(family string, words ...string) func(*task.Query) bool {
	return func(q *task.Query) bool {
		return q.Family == family && slices.Contains(q.Tags, "hidden") == slices.Contains(words, "hidden") &&
			!slices.ContainsFunc(words, func(w string) bool { return w != q.Kind && !slices.Contains(q.Tags, w) })
	}
}

func (p *specimen) target() *task.Target         { return &p.truth.(locate.FindTruth)[0] }
func (p *specimen) displaced() *locate.Displaced { return &p.truth.(locate.RestoreTruth)[0] }
func (p *specimen) stored() *task.Target         { return &p.truth.(routine.Truth).Store[0] }
func (p *specimen) evidence() audit.Stay         { return p.clean.Measured().Seen[0] }

// saysNotHidden writes out the "hidden": false that a truth leaves unsaid.
type saysNotHidden struct{ task.Truth }

func (s saysNotHidden) MarshalJSON() ([]byte, error) {
	text, err := json.Marshal(s.Truth)
	return bytes.Replace(text, []byte("{"), []byte(`{"hidden":false,`), 1), err
}

var faults = []fault{
	{"truth-place", "surface", a("find", "seen"), "the truth says", func(p *specimen) { p.target().Surface = vocab.Floor }},
	{"truth-place", "furniture given to another room", a("find", "seen"), "the truth says", func(p *specimen) {
		h := p.scene.House
		piece := &h.Furniture[p.evidence().Piece]
		piece.Room = slices.IndexFunc(h.Rooms, func(r house.Room) bool { return r.Type != p.target().Room })
		p.target().Room = h.Rooms[piece.Room].Type
	}},
	{"truth-place", "alt", a("find", "seen"), "the truth says", func(p *specimen) {
		p.target().Alts = []task.Target{{Place: task.Place{Surface: vocab.Floor}}}
	}},
	{"truth-place", "alias", a("find", "seen"), "names another piece", func(p *specimen) {
		for _, piece := range p.scene.House.Furniture {
			p.target().Aliases = append(p.target().Aliases, piece.Name)
		}
	}},
	{"truth-place", "first for previous", a("restore", "first", "twice"), " was ", func(p *specimen) {
		p.query.Text = "Put the " + p.displaced().Category + " back where it was just before."
	}},
	{"truth-place", "rule", a("routine", "observed"), "are kept", func(p *specimen) { p.stored().Surface = vocab.Floor }},
	{"truth-place", "rule's alt", a("routine", "observed"), "an alt says", func(p *specimen) {
		p.stored().Alts = []task.Target{{Place: task.Place{Surface: vocab.Floor}}}
	}},
	{"truth-place", "absent item", a("routine"), "there is no ladle", func(p *specimen) { p.truth = routine.Truth{Leave: []string{"ladle"}} }},
	{"truth-hidden", "set", a("find", "seen"), "in the open", func(p *specimen) { p.target().Hidden = true }},
	{"truth-hidden", "unset", a("find", "hidden"), "is shut inside", func(p *specimen) { p.target().Hidden = false }},
	{"truth-hidden", "denied", a("restore", "hidden"), "is shut inside", func(p *specimen) {
		p.displaced().Hidden = false
		p.truth = saysNotHidden{p.truth}
	}},
	{"truth-progress", "count", a("resume"), "the state leaves", func(p *specimen) { p.truth.(resume.Truth).Pending[0].Remaining++ }},
	{"truth-progress", "marked done", a("resume"), "the truth leaves 0", func(p *specimen) { p.truth = resume.Truth{Pending: []resume.Pending{}} }},
	{"truth-progress", "errand", a("resume"), "marked finished", func(p *specimen) {
		truth := p.truth.(resume.Truth)
		truth.Finished = append(truth.Finished, "Open the laundry basket.")
		p.truth = truth
		p.journal.Utterances = append(p.journal.Utterances, journal.Utterance{T: 1, Text: "Open the laundry basket."})
	}},
	{"rule-evidence", "one left", a("routine", "observed"), "has 1 of its things", func(p *specimen) {
		for _, s := range p.clean.Measured().Seen[1:] {
			p.scene.Things[s.Thing].Category = "statue"
		}
	}},
	{"rule-counterexample", "stray", a("routine", "direct"), "against the rule", func(p *specimen) {
		waiting := p.clean.Things(func(category string) bool { return category == p.stored().Category })[0]
		p.lay(p.scene.Things[p.evidence().Thing].Category, waiting, p.query.Frame)
	}},
	{"rule-counterexample", "own kind", a("routine", "observed"), "one of its kind", func(p *specimen) {
		p.lay(p.stored().Category, p.evidence().Thing, p.query.Frame)
	}},
	{"rule-class", "stored", a("routine", "direct"), "member of no class", func(p *specimen) { p.stored().Category = "alarm clock" }},
	{"rule-class", "left", a("routine", "direct"), "among the clothes", func(p *specimen) { p.truth = routine.Truth{Leave: []string{"hand towel"}} }},
	{"meaning", "stored", a("restore", "first"), `"back":"previous"}, but`, func(p *specimen) {
		p.query.Meaning = bytes.Replace(p.query.Meaning, []byte(`"first"`), []byte(`"previous"`), 1)
	}},
	{"meaning", "edited words", a("routine", "direct"), `say {"items":["safe"]}`, func(p *specimen) { p.query.Text = "Put away the safe." }},
	{"meaning", "edited command", a("resume"), "but the words say", func(p *specimen) { p.query.Commands[0].Text = "Continue." }},
	{"vocabulary", "truth", a("find"), `unknown surface "plinth"`, func(p *specimen) { p.target().Surface = "plinth" }},
	{"vocabulary", "alt's alias", a("routine", "direct"), `unknown surface "plinth"`, func(p *specimen) {
		p.stored().Alts = []task.Target{{Place: task.Place{Surface: "bed", Aliases: []string{"plinth"}}}}
	}},
	{"vocabulary", "query", a("find"), "does not name", func(p *specimen) { p.query.Text = "Fetch my thingamajig." }},
	{"vocabulary", "plural", a("find"), `"knifes" for "knives"`, func(p *specimen) { p.query.Text += " And the knifes." }},
	{"vocabulary", "utterance", a("find"), `"credenza"`, func(p *specimen) {
		p.journal.Utterances = append(p.journal.Utterances, journal.Utterance{Text: "Put the clothes on the credenza."})
	}},
	{"vocabulary", "log", a("find"), `unknown room "attic"`, func(p *specimen) { p.journal.Events[0].Where.Room = "attic" }},
	{"look-alike", "beside it", a("find", "seen"), "shares a room with a pencil", func(p *specimen) {
		thing := p.evidence().Thing
		p.target().Category, p.scene.Things[thing].Category = "pen", "pen"
		p.lay("pencil", thing, 0)
	}},
	{"room-cue", "bare room", a("find", "seen"), "tells the", func(p *specimen) {
		for i := range p.scene.House.Furniture {
			if piece := &p.scene.House.Furniture[i]; p.scene.House.Tells(i) {
				piece.Name, piece.Fixture = "cart", false
			}
		}
	}},
	{"room-cue", "room called otherwise", a("find", "seen"), "tells the", func(p *specimen) {
		room := &p.scene.House.Rooms[p.evidence().Room]
		room.Type = map[bool]string{true: "bedroom", false: "kitchen"}[room.Type == "kitchen"]
		p.target().Room = room.Type
	}},
	{"leak", "asked while looking", a("find", "seen"), "is in view", func(p *specimen) { p.query.Frame = p.clean.Shown(p.evidence(), p.query.Frame) }},
	{"leak", "cut beside the work", func(q *task.Query) bool { return q.Family == "resume" && q.Kind != "visit" }, "in the last 5 s", func(p *specimen) {
		work := p.clean.Measured().Counted[0]
		p.query.Frame = p.clean.Shown(work, p.journal.Frames-1)
		p.journal.Utterances = slices.Clone(p.query.Commands)
		for i := range p.journal.Utterances {
			p.journal.Utterances[i].T = 0
		}
	}},
	{"ambiguous", "a second one", a("find", "seen"), "ask for one", func(p *specimen) {
		p.lay(p.target().Category, p.evidence().Thing, 0)
	}},
	{"ambiguous", "one missing", a("find", "seen"), "but the truth lists 1", func(p *specimen) {
		p.query.Text = "Pick up all the " + vocab.Standard().Plural(p.target().Category)
		p.lay(p.target().Category, p.evidence().Thing, 0)
	}},
	{"ambiguous", "a list cut short", a("find", "seen"), "also ask for the safe", func(p *specimen) {
		p.query.Text = "Fetch the " + p.target().Category + " and the safe."
	}},
	{"unseen", "asked too early", a("restore", "other"), "no sampled frame", func(p *specimen) { p.query.Frame = p.clean.Measured().Seen[1].From }},
	{"same-place", "equal", a("restore"), "goes back from", func(p *specimen) { p.displaced().Original = p.displaced().Now }},
	{"teleport", "while watched", a("restore", "other"), "vanishes from", func(p *specimen) {
		p.jump(p.evidence().Thing, p.clean.Shown(p.evidence(), p.query.Frame))
	}},
	{"wording-leak", "count", a("resume"), "how many tasks", func(p *specimen) { p.query.Text = "Finish the one unfinished task." }},
	{"wording-leak", "answer", a("find", "seen"), "which is the answer", func(p *specimen) { p.query.Text += " It is on the " + p.target().Surface }},
	{"wording-leak", "room", a("find", "seen"), "the answer's room", func(p *specimen) { p.query.Text += " It is in the " + p.target().Room }},
	{"wording-leak", "habit", a("resume"), "is used only with", func(p *specimen) {
		other := *p.query
		other.Text, other.Truth = "Anything left?", []byte(`{"pending": []}`)
		same := *p.query
		same.Flags = []string{"wording-leak"}
		other.Flags = same.Flags
		p.more = append(slices.Repeat([]*task.Query{&other}, 60), slices.Repeat([]*task.Query{&same}, 30)...)
	}},
	{"instruction", "another object", a("find", "own"), "but the robot handles", func(p *specimen) {
		for i, s := range p.journal.Segments {
			p.journal.Segments[i].Text = strings.ReplaceAll(s.Text, p.target().Category, "safe")
		}
	}},
	{"integrity", "frame", a("find"), "outside the recording", func(p *specimen) { p.query.Frame = p.journal.Frames }},
	{"integrity", "command list", a("resume"), "is not among its", func(p *specimen) { p.query.Commands = []journal.Utterance{{Text: "Continue."}} }},
	{"integrity", "lengths", a("find"), "but context.json says", func(p *specimen) { p.journal.Frames += 100 }},
	{"integrity", "repeated id", a("find"), "repeats the id", func(p *specimen) { p.more = []*task.Query{p.query} }},
}
