// Package catalog lists the memory methods. A new method is one more row here.
package catalog

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/memory/actionlog"
	"rrbench/internal/memory/blind"
	"rrbench/internal/memory/captions"
	"rrbench/internal/memory/hometracker"
	"rrbench/internal/memory/keyframes"
	"rrbench/internal/memory/method"
	"rrbench/internal/memory/plugin"
	"rrbench/internal/memory/stills"
	"rrbench/internal/memory/summary"
	"rrbench/internal/memory/tagged"
	"rrbench/internal/memory/tracker"
	"rrbench/internal/sys/lists"
)

// Settings holds each method's own settings.
type Settings struct {
	Summary summary.Settings `yaml:"summary" json:"summary"`
	Tagged  tagged.Settings  `yaml:"tagged" json:"tagged"`
	Plugin  plugin.Settings  `yaml:"plugin" json:"-"`
}

// Defaults gives the settings that published scores use.
func Defaults() Settings {
	return Settings{
		Summary: summary.Settings{Words: 800},
		Tagged:  tagged.Settings{Ledger: true, Entries: 200},
		Plugin:  plugin.Settings{Timeout: 60, Processes: 2},
	}
}

// Check refuses settings that make no sense.
func (s Settings) Check() error {
	switch {
	case s.Summary.Words < 1:
		return errors.New("summary.words must be 1 or more")
	case s.Tagged.Entries < 1:
		return errors.New("tagged.entries must be 1 or more")
	case !(s.Plugin.Timeout > 0 && s.Plugin.Timeout <= 86400):
		return errors.New("plugin.timeout must be more than 0 and at most 86400 seconds")
	case s.Plugin.Processes < 1 || s.Plugin.Processes > 256:
		return errors.New("plugin.processes must be from 1 to 256")
	}
	return nil
}

type row struct {
	name string
	// usual methods run when none is named.
	usual  bool
	traits method.Traits
	build  func(method.Kit, Settings) method.Method
}

var rows = []row{
	{"none", true, method.Traits{Independent: true, NoTranscript: true},
		func(method.Kit, Settings) method.Method { return blind.Method{} }},
	{"speech", true, method.Traits{Independent: true},
		func(method.Kit, Settings) method.Method { return blind.Method{} }},
	{"log", true, method.Traits{Independent: true, Events: true, Chapter: 1},
		func(k method.Kit, _ Settings) method.Method { return actionlog.Method{Kit: k} }},
	{"uniform", true, method.Traits{Independent: true},
		func(k method.Kit, _ Settings) method.Method { return stills.Uniform(k) }},
	{"segments", true, method.Traits{Independent: true, Segments: true, Pictures: stills.SegmentPictures},
		func(k method.Kit, _ Settings) method.Method { return stills.Segments(k) }},
	{"summary", true, method.Traits{Watches: true},
		func(k method.Kit, s Settings) method.Method { return summary.Method{Kit: k, Settings: s.Summary} }},
	{"keyframes", true, method.Traits{Watches: true},
		func(k method.Kit, _ Settings) method.Method { return keyframes.Method{Kit: k} }},
	{"tagged", true, method.Traits{Watches: true, Chapter: 1},
		func(k method.Kit, s Settings) method.Method { return tagged.Method{Kit: k, Settings: s.Tagged} }},
	{"tracker", true, method.Traits{Watches: true, Independent: true, Chapter: tracker.Chapter},
		func(k method.Kit, _ Settings) method.Method { return tracker.Method{Kit: k} }},
	{"keyword", false, method.Traits{Watches: true, Independent: true, Chapter: 1},
		func(k method.Kit, _ Settings) method.Method { return captions.Keyword(k) }},
	{"lastseen", false, method.Traits{Watches: true, Independent: true, Chapter: 1, Writes: "keyword"},
		func(k method.Kit, _ Settings) method.Method { return captions.LastSeen(k) }},
	{"search", false, method.Traits{Watches: true, Independent: true, Chapter: 1, Writes: "keyword"},
		func(k method.Kit, _ Settings) method.Method { return captions.Search(k) }},
	{"full", false, method.Traits{Independent: true, Exempt: true, Chapter: 1},
		func(k method.Kit, _ Settings) method.Method { return stills.Full(k) }},
	{"oracle", false, method.Traits{Independent: true, Exempt: true, Evidence: true},
		func(k method.Kit, _ Settings) method.Method { return stills.Oracle(k) }},
}

// householdRows take the place of those with their names in lived-in homes.
var householdRows = []row{
	{"tagged", true, method.Traits{Watches: true, Chapter: 1},
		func(k method.Kit, s Settings) method.Method { return tagged.Household{Kit: k, Settings: s.Tagged} }},
	{"tracker", true, method.Traits{Watches: true, Independent: true, Chapter: 1},
		func(k method.Kit, _ Settings) method.Method { return hometracker.Method{Kit: k} }},
}

// Names lists the built-in methods in the order of tables.
func Names() []string { return lists.Map(rows, func(r row) string { return r.name }) }

// Usual lists the methods that run when none is named.
func Usual() []string {
	return lists.Map(lists.Where(rows, func(r row) bool { return r.usual }), func(r row) string { return r.name })
}

// Open builds a method by name, or starts the plug-in "[NAME=]exec:COMMAND".
func Open(ctx context.Context, name string, kit method.Kit, s Settings) (method.Method, method.Traits, error) {
	if command := plugin.Command(name); command != "" {
		if slices.Contains(Names(), plugin.Name(name)) {
			return nil, method.Traits{}, fmt.Errorf("%s is a built-in method; give the plug-in another name", plugin.Name(name))
		}
		m, traits := plugin.Open(ctx, command, kit, s.Plugin)
		return m, traits, nil
	}
	known := rows
	if kit.LivedIn {
		known = slices.Concat(householdRows, rows)
	}
	for _, r := range known {
		if r.name == name {
			return r.build(kit, s), r.traits, nil
		}
	}
	return nil, method.Traits{}, fmt.Errorf("unknown method %q; choose from %s, or exec:COMMAND for a program of your own", name, strings.Join(Names(), ", "))
}
