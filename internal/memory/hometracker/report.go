package hometracker

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/reply"
	"rrbench/internal/core/vocab"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
	"rrbench/internal/sys/lists"
)

// reports is the writer's reply.
type reports struct {
	Pictures reply.List[report] `json:"pictures"`
}

type report struct {
	Picture  reply.Int           `json:"picture"`
	Room     reply.Text          `json:"room"`
	Surfaces reply.List[surface] `json:"surfaces"`
	Within   []method.Words      `json:"within" jsonschema:"pairs of a thing and the tray, box or bag that it is in"`
	Beside   []method.Words      `json:"beside" jsonschema:"pairs of things that lie right next to each other"`
	Holding  reply.Text          `json:"holding" jsonschema:"the thing in the gripper, or empty"`
	Pressing reply.Text          `json:"pressing" jsonschema:"the appliance whose button the gripper is on, or empty"`
	People   reply.List[person]  `json:"people"`
}

type surface struct {
	Name   reply.Text   `json:"name"`
	Room   reply.Text   `json:"room"`
	Whole  reply.Bool   `json:"whole" jsonschema:"whether all of its top is in plain view"`
	On     method.Words `json:"on" jsonschema:"pattern, colour and name of each thing on it"`
	Inside method.Words `json:"inside" jsonschema:"the same for things in its open drawer or behind its open door"`
}

type person struct {
	Colour   reply.Text `json:"colour"`
	Holding  reply.Text `json:"holding"`
	Over     reply.Text `json:"over" jsonschema:"the furniture over which they hold it, or empty"`
	Pressing reply.Text `json:"pressing"`
}

var schema = model.SchemaFor[reports]("tracker")

// mostSightings is far more than a picture can show, and bounds the work of voting.
const mostSightings = 200

func (r *reports) check() error {
	if len(r.Pictures) == 0 {
		return errors.New(`it needs a list named "pictures", with one item for each picture`)
	}
	for _, p := range r.Pictures {
		n := len(p.Surfaces) + len(p.People) + len(p.Within) + len(p.Beside)
		for _, s := range p.Surfaces {
			n += len(s.On) + len(s.Inside)
		}
		if n > mostSightings {
			return errors.New("it lists more things for one picture than a picture can show")
		}
	}
	return nil
}

func (r reports) frames(v *vocab.Vocabulary, w method.Window) []frame {
	frames := []frame{}
	for picture, report := range method.Matched(w.Pictures, r.Pictures, func(r report) int { return int(r.Picture) }) {
		f := report.frame(v, picture)
		if w.Sensors != nil {
			f.Facing = facing(w.Sensors.Pose(picture.Camera, picture.Frame))
		}
		frames = append(frames, f)
	}
	return frames
}

// draft is a frame as it is read from a report.
type draft struct {
	frame
	vocab *vocab.Vocabulary
	room  string
}

func (r report) frame(v *vocab.Vocabulary, at model.Picture) frame {
	d := &draft{frame{At: at}, v, method.Name(v, vocab.Room, string(r.Room))}
	for _, s := range r.Surfaces {
		d.addSurface(s)
	}
	for _, pair := range r.Within {
		if thing, container, ok := d.pair(pair); ok {
			thing.Within = []int{container}
		}
	}
	for _, pair := range r.Beside {
		if thing, other, ok := d.pair(pair); ok {
			thing.Beside = append(thing.Beside, other)
		}
	}
	d.add(string(r.Holding), sighting{Verb: fact.Hold, View: nowhere})
	d.add(string(r.Pressing), sighting{Verb: fact.Touch, View: nowhere})
	for _, p := range r.People {
		d.addPerson(p)
	}
	return d.frame
}

func (d *draft) addSurface(s surface) {
	place := journal.Spot{Room: cmp.Or(method.Name(d.vocab, vocab.Room, string(s.Room)), d.room), Surface: method.Name(d.vocab, vocab.Surface, string(s.Name))}
	if place.Surface == "" {
		return
	}
	d.Views = append(d.Views, view{place, bool(s.Whole)})
	for i, words := range slices.Concat(s.On, s.Inside) {
		d.add(words, sighting{Verb: fact.See, View: len(d.Views) - 1, Inside: i >= len(s.On)})
	}
}

func (d *draft) addPerson(p person) {
	colours := lists.Where(lists.Map(method.Split(string(p.Colour)), method.Plain), func(word string) bool { return slices.Contains(journal.Colours, word) })
	who := cmp.Or(strings.Join(colours[:min(len(colours), 1)], ""), "unknown")
	held := sighting{Verb: fact.Carries, View: d.viewNamed(string(p.Over)), Who: who}
	if held.View != nowhere {
		held.Verb = fact.Handles
	}
	d.add(string(p.Holding), held)
	d.add(string(p.Pressing), sighting{Verb: fact.Pushes, View: nowhere, Who: who})
}

// viewNamed finds a piece among the views, or adds it.
func (d *draft) viewNamed(words string) int {
	name := d.vocab.Mentioned(vocab.Surface, words)
	if len(name) == 0 {
		return nowhere
	}
	room := d.vocab.Mentioned(vocab.Room, words)
	i := slices.IndexFunc(d.Views, func(v view) bool { return v.Place.Surface == name[0] && (room == nil || v.Place.Room == room[0]) })
	if i < 0 {
		i = len(d.Views)
		d.Views = append(d.Views, view{Place: journal.Spot{Room: append(room, d.room)[0], Surface: name[0]}})
	}
	return i
}

func (d *draft) add(words string, s sighting) {
	s.Thing = d.thing(words)
	if s.Thing.Category != "" {
		d.Sightings = append(d.Sightings, s)
	}
}

func (d *draft) thing(words string) journal.Thing {
	if known := method.Looks(d.vocab, words); len(known) > 0 {
		return known[0]
	}
	return journal.ParseThing(method.Name(d.vocab, vocab.Object, words))
}

// pair finds two things that were listed on one surface.
func (d *draft) pair(words []string) (first *sighting, second int, ok bool) {
	if len(words) != 2 {
		return nil, 0, false
	}
	a, b := d.thing(words[0]), d.thing(words[1])
	for i := range d.Sightings {
		for j, other := range d.Sightings {
			if first := &d.Sightings[i]; i != j && first.Thing == a && other.Thing == b && first.View == other.View {
				return first, j, true
			}
		}
	}
	return nil, 0, false
}
