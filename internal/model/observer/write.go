package observer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/sys/lists"
)

// fields are the properties that an observer can fill in a writer's reply.
var fields = map[string]func(View) any{
	"notes":       func(v View) any { return notes(v) },
	"keep":        func(v View) any { return Rank(v.Glimpses) },
	"entries":     entries,
	"corrections": func(View) any { return []object{} },
	"searches":    searches,
	"look":        func(View) any { return []string{} },
	"captions":    captions,
	"pictures":    reports,
	"explanation": func(View) any { return "" },
	"reasoning":   func(View) any { return "" },
	"next_action": func(View) any { return "" },
}

// write fills each property of the reply's schema by its name.
func write(v View) (any, error) {
	var schema struct{ Properties map[string]json.RawMessage }
	if err := json.Unmarshal(v.Request.Schema.JSON, &schema); err != nil {
		return nil, err
	}
	filled := map[string]any{}
	for _, name := range slices.Sorted(maps.Keys(schema.Properties)) {
		fill, ok := fields[name]
		if !ok {
			return nil, fmt.Errorf("a simulated observer cannot fill %q in a reply of the form %q; it knows %s",
				name, v.Request.Schema.Name, strings.Join(slices.Sorted(maps.Keys(fields)), ", "))
		}
		filled[name] = fill(v)
	}
	return filled, nil
}

type object = map[string]any

// sentence is a fact without its time.
func sentence(f fact.Fact) string { return strings.TrimPrefix(f.String(), fact.Stamp(f.T)+" ") }

// entries tags each fact that the pictures show, and each change of room.
func entries(v View) any {
	acts := map[fact.Verb]string{fact.In: "navigate", fact.Hold: "pick", fact.Touch: "press", fact.SeeOpen: "open",
		fact.Handles: "carry", fact.Carries: "carry", fact.Pushes: "press"}
	list := []object{}
	for i, g := range v.Glimpses {
		for _, f := range g.Sight.Facts(g.Picture.T) {
			stayed := f.Verb == fact.In && i > 0 && v.Glimpses[i-1].Sight.Room == f.Where.Room
			if f.Verb != fact.Empty && !stayed {
				things := slices.DeleteFunc([]string{f.Thing.String(), f.Other.String()}, func(name string) bool { return name == "" })
				list = append(list, object{"picture": i + 1, "text": sentence(f), "obj": things, "act": cmp.Or(acts[f.Verb], "look"),
					"room": f.Where.Room, "surf": f.Where.Surface, "n": 0, "image": f.Verb == fact.See})
			}
		}
	}
	return list
}

// captions states every fact of each picture.
func captions(v View) any {
	list := []object{}
	for i, g := range v.Glimpses {
		list = append(list, object{"picture": i + 1, "lines": lists.Map(g.Sight.Facts(0), sentence)})
	}
	return list
}

// reports describes each picture on its own.
func reports(v View) any {
	names := func(things ...fact.Seen) []string {
		list := []string{}
		for _, seen := range things {
			list = append(list, seen.String())
		}
		return list
	}
	name := func(seen *fact.Seen) string {
		if seen == nil {
			return ""
		}
		return seen.String()
	}
	list := []object{}
	for i, g := range v.Glimpses {
		surfaces := []object{}
		for _, s := range g.Sight.Surfaces {
			surfaces = append(surfaces, object{"name": s.Name, "room": s.Room, "open": s.Open, "whole": s.Whole,
				"on": names(s.On...), "inside": names(s.Inside...)})
		}
		people := lists.Map(g.Sight.People, func(p fact.Person) object {
			return object{"colour": p.Colour, "holding": name(p.Holding), "over": strings.TrimSpace(p.Over.Room + " " + p.Over.Surface), "pressing": name(p.Pushing)}
		})
		facts := g.Sight.Facts(0)
		pairs := func(verb fact.Verb) [][2]string {
			return lists.Map(fact.Only(facts, verb), func(f fact.Fact) [2]string { return [2]string{f.Thing.String(), f.Other.String()} })
		}
		list = append(list, object{"picture": i + 1, "room": g.Sight.Room, "surfaces": surfaces, "people": people, "within": pairs(fact.Within), "beside": pairs(fact.Beside),
			"holding": name(g.Sight.Holding), "pressing": name(g.Sight.Touching)})
	}
	return list
}
