package observer

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
)

// fields are the properties that an observer can fill in a writer's reply.
var fields = map[string]func(View) any{
	"notes":       func(v View) any { return notes(v) },
	"keep":        func(v View) any { return Rank(v.Glimpses) },
	"entries":     entries,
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

// notes repeats every fact that the request holds, but for an empty gripper that stays empty.
func notes(v View) string {
	empty := false
	return fact.Write(slices.DeleteFunc(v.Facts(), func(f fact.Fact) bool {
		repeated := empty && f.Verb == fact.Empty
		empty = f.Verb == fact.Empty || empty && f.Verb != fact.Hold
		return repeated
	}))
}

// Rank numbers the pictures from 1 and lists those worth keeping, each time taking the one
// that adds most. A thing that was held or seen in two places counts for more than one that sat still.
func Rank(glimpses []Glimpse) []int {
	shows := make([][]fact.Fact, len(glimpses))
	worth := map[fact.Fact]int{}
	places := map[journal.Thing]int{}
	for i, g := range glimpses {
		for _, f := range fact.Only(g.Sight.Facts(0), fact.See, fact.Hold, fact.Touch) {
			if f.Verb == fact.Touch {
				f.T = g.Picture.T
			}
			shows[i] = append(shows[i], f)
			if worth[f] == 0 {
				worth[f] = 1
				places[f.Thing]++
			}
		}
	}
	for f := range worth {
		if places[f.Thing] > 1 && f.Verb != fact.Hold {
			worth[f] = 3
		}
	}
	ranked := []int{}
	for {
		best, most := 0, 0
		for i, facts := range shows {
			adds := 0
			for _, f := range facts {
				adds += worth[f]
			}
			if adds > most {
				best, most = i, adds
			}
		}
		if most == 0 {
			return ranked
		}
		ranked = append(ranked, best+1)
		for _, f := range shows[best] {
			delete(worth, f)
		}
	}
}

type object = map[string]any

// entries tags each fact that the pictures show, and each change of room.
func entries(v View) any {
	acts := map[fact.Verb]string{fact.In: "navigate", fact.See: "look", fact.Hold: "pick", fact.Touch: "press", fact.SeeOpen: "open"}
	list := []object{}
	for i, g := range v.Glimpses {
		for _, f := range g.Sight.Facts(g.Picture.T) {
			stayed := f.Verb == fact.In && i > 0 && v.Glimpses[i-1].Sight.Room == f.Where.Room
			if act, ok := acts[f.Verb]; ok && !stayed {
				things := slices.DeleteFunc([]string{f.Thing.Category}, func(name string) bool { return name == "" })
				list = append(list, object{"picture": i + 1, "text": strings.TrimPrefix(f.String(), fact.Stamp(f.T)+" "),
					"obj": things, "act": act, "room": f.Where.Room, "surf": f.Where.Surface, "n": 0, "image": f.Verb == fact.See})
			}
		}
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
			surfaces = append(surfaces, object{"name": s.Name, "room": s.Room, "open": s.Open, "on": names(s.On...), "inside": names(s.Inside...)})
		}
		list = append(list, object{"picture": i + 1, "room": g.Sight.Room, "surfaces": surfaces,
			"holding": name(g.Sight.Holding), "pressing": name(g.Sight.Touching)})
	}
	return list
}
