package results

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"rrbench/internal/run/store"
)

// Runs are graded runs of one track, read side by side.
type Runs []*Run

// Check refuses runs whose scores mean different things.
func (runs Runs) Check() error {
	first := runs[0]
	for _, r := range runs {
		if r.Manifest.Track != first.Manifest.Track {
			return fmt.Errorf("%s (%s) and %s (%s) are different tracks, whose scores cannot stand together", first.Dir, first.Manifest.Track, r.Dir, r.Manifest.Track)
		}
	}
	return nil
}

func (runs Runs) sides() (all []side) {
	for _, r := range runs {
		for _, s := range r.Series {
			all = append(all, side{r, s})
		}
	}
	return all
}

// side is a series and its run.
type side struct {
	run    *Run
	series *Series
}

// settings are values by name.
type settings map[string]string

// String gives "budget 4000, input exo4".
func (s settings) String() string {
	var texts []string
	for _, name := range slices.Sorted(maps.Keys(s)) {
		texts = append(texts, name+" "+s[name])
	}
	return strings.Join(texts, ", ")
}

// settings gives all that shaped the series' rows, by the names that --set takes where there are any.
func (s side) settings() settings {
	pins, setup := s.run.Manifest.Pins, s.series.Setup
	all := settings(s.run.Manifest.PinsOf(setup, s.series.Method))
	maps.DeleteFunc(all, func(name, _ string) bool { return strings.Contains(name, "endpoint") })
	all["model"], all["writer_model"], all["input"] = setup.Model, setup.Writer, setup.Input
	if all["budget"] == "0" {
		all["budget"] = "off"
	}
	all["recordings"] = all[store.RecordingsPin]
	delete(all, store.RecordingsPin)

	// An identity ends with what is sent with each call.
	var profile map[string]json.RawMessage
	_, sent, _ := strings.Cut(pins[store.EndpointPin+setup.Model], " {")
	_ = json.Unmarshal([]byte("{"+sent), &profile) // nothing, if there is no such pin
	for name, value := range profile {
		all[profilePrefix+name] = strings.Trim(string(value), `"`)
	}
	return all
}

const profilePrefix = "profile."

// differences gives each series those of its settings that another has another value for.
func (runs Runs) differences() map[*Series]settings {
	sides, all := runs.sides(), map[*Series]settings{}
	for _, s := range sides {
		all[s.series] = s.settings()
	}
	first, differs := settings{}, map[string]bool{}
	for _, s := range sides {
		for name, value := range all[s.series] {
			was, known := first[name]
			first[name], differs[name] = value, differs[name] || known && was != value
		}
	}
	// A profile leaves out what is unset. Any other setting is absent where it does not apply.
	for name := range first {
		for _, own := range all {
			if _, set := own[name]; !set && strings.HasPrefix(name, profilePrefix) {
				own[name], differs[name] = "unset", true
			}
		}
	}
	for _, own := range all {
		maps.DeleteFunc(own, func(name, _ string) bool { return !differs[name] })
	}
	return all
}
