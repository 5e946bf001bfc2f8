// Package skill is the language of the execution track: the plans that a controller is given,
// the commands that it may send, and the outcomes that it is told. It holds no truth.
package skill

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/core/reply"
	"rrbench/internal/core/vocab"
	"rrbench/internal/model"
	"rrbench/internal/sys/lists"
)

// Name is a skill's name.
type Name string

// The skills. An environment gets PickAndPlace as its Parts. Point, Done and Abort never reach it.
const (
	Navigate Name = "navigate"
	Pick     Name = "pick"
	Place    Name = "place"
	Open     Name = "open"
	Close    Name = "close"
	Press    Name = "press"

	PickAndPlace Name = "pick_and_place"
	Point        Name = "point"
	Done         Name = "done"
	Abort        Name = "abort"
)

type definition struct {
	name       Name
	needs, may []vocab.Kind
	does       string
}

// definitions is the one source of the prompt's list, the schema and the check of a reply.
var definitions = []definition{
	{Navigate, []vocab.Kind{vocab.Room}, []vocab.Kind{vocab.Surface, vocab.Object},
		"drive to a room, to a surface in it, or to within reach of an object on that surface"},
	{Pick, []vocab.Kind{vocab.Object}, nil, "lift an object that is within reach"},
	{Place, []vocab.Kind{vocab.Surface}, nil, "put what you hold on the surface that you stand at, or in it if it is open"},
	{PickAndPlace, []vocab.Kind{vocab.Object, vocab.Room, vocab.Surface}, nil,
		"lift an object that is within reach, carry it to that surface in that room, and put it down; it stops at the first part that does not work"},
	{Open, []vocab.Kind{vocab.Surface}, []vocab.Kind{vocab.Object},
		"open the drawer or the fridge that you stand at; or, if the object is a bag or a storage box on that surface, its lid"},
	{Close, []vocab.Kind{vocab.Surface}, []vocab.Kind{vocab.Object}, "close it again"},
	{Press, []vocab.Kind{vocab.Object}, nil, "press, once, the button of an appliance that is within reach"},
	{Point, nil, nil, "show the user the surface that you last navigated to, as the place that they asked about"},
	{Done, nil, nil, "the work is done"},
	{Abort, nil, nil, "the work cannot be done"},
}

// List describes every skill on a line. A question mark follows what may be left empty.
func List() string {
	var lines []string
	for _, d := range definitions {
		var words []string
		for i, kind := range slices.Concat(d.needs, d.may) {
			words = append(words, string(kind))
			if i >= len(d.needs) {
				words[i] += "?"
			}
		}
		lines = append(lines, fmt.Sprintf("- %s(%s): %s.", d.name, strings.Join(words, ", "), d.does))
	}
	return strings.Join(lines, "\n")
}

// Command is one skill with its words, which are standard names. Unused words are empty.
type Command struct {
	Skill   Name   `json:"skill"`
	Room    string `json:"room"`
	Surface string `json:"surface"`
	Object  string `json:"object"`
}

// Reply is what a controller says in a turn.
type Reply struct {
	Explanation string `json:"explanation"`
	Command
}

// Schema is the shape of a Reply.
var Schema = func() *model.Schema {
	schema := model.SchemaFor[Reply]("control")
	named, _ := json.Marshal(map[string]any{"enum": names(), "type": "string"})
	schema.JSON = []byte(strings.Replace(string(schema.JSON), `"skill":{"type":"string"}`, `"skill":`+string(named), 1))
	return schema
}()

func names() []string {
	return lists.Map(definitions, func(d definition) string { return string(d.name) })
}

// String gives "navigate(kitchen, table)".
func (c Command) String() string {
	words := []string{c.Room, c.Surface, c.Object}
	if c.Skill == PickAndPlace {
		words = []string{c.Object, c.Room, c.Surface}
	}
	words = slices.DeleteFunc(words, func(word string) bool { return word == "" })
	return fmt.Sprintf("%s(%s)", c.Skill, strings.Join(words, ", "))
}

// Parts are the commands that an environment runs for this one, in order.
func (c Command) Parts() []Command {
	if c.Skill != PickAndPlace {
		return []Command{c}
	}
	return []Command{{Skill: Pick, Object: c.Object}, {Skill: Navigate, Room: c.Room, Surface: c.Surface}, {Skill: Place, Surface: c.Surface}}
}

// Read finds the command in a model's raw text. An error is the complaint to send back.
func Read(v *vocab.Vocabulary, text string) (Command, error) {
	object, err := reply.Object(text, "skill")
	if err != nil {
		return Command{}, err
	}
	var said struct{ Skill, Room, Surface, Object reply.Text }
	if err := json.Unmarshal(object, &said); err != nil {
		return Command{}, err
	}
	i := slices.Index(lists.Map(names(), vocab.Fold), vocab.Fold(string(said.Skill)))
	if i < 0 {
		return Command{}, fmt.Errorf(`"skill" must be one of: %s`, strings.Join(names(), ", "))
	}
	d := definitions[i]
	c := Command{Skill: d.name}
	given := map[vocab.Kind]reply.Text{vocab.Room: said.Room, vocab.Surface: said.Surface, vocab.Object: said.Object}
	if d.name == Open || d.name == Close {
		given[vocab.Object] = reply.Text(container(v, string(said.Object)))
	}
	kept := map[vocab.Kind]*string{vocab.Room: &c.Room, vocab.Surface: &c.Surface, vocab.Object: &c.Object}
	for n, kind := range slices.Concat(d.needs, d.may) {
		*kept[kind], err = standard(v, kind, string(given[kind]))
		if err != nil {
			return Command{}, err
		}
		if *kept[kind] == "" && n < len(d.needs) {
			return Command{}, fmt.Errorf("%s needs its %q", d.name, kind)
		}
	}
	return c, nil
}

// standard gives a word's standard name. An object keeps a look said before it.
func standard(v *vocab.Vocabulary, kind vocab.Kind, word string) (string, error) {
	if slices.Contains([]string{"", "none", "null", "na"}, vocab.Fold(word)) {
		return "", nil
	}
	if term, ok := v.Lookup(kind, word); ok {
		return term.Name, nil
	}
	if term, ok := v.Meant(kind, word); ok && kind != vocab.Object {
		return term.Name, nil
	}
	if words, ok := standardObject(v, word); ok && kind == vocab.Object {
		return words, nil
	}
	return "", fmt.Errorf("%.60q is not one %s; use one of: %s", word, kind, strings.Join(v.Names(kind), ", "))
}
