// Package catalog lists the memory methods. A new method is one more row here.
package catalog

import (
	"context"
	"fmt"
	"strings"

	"rrbench/internal/method"
	"rrbench/internal/method/blind"
)

// Settings holds each method's own settings.
type Settings struct{}

// Defaults gives the settings that published scores use.
func Defaults() Settings { return Settings{} }

// Check refuses settings that make no sense.
func (s Settings) Check() error { return nil }

type row struct {
	name   string
	traits method.Traits
	build  func(method.Kit, Settings) method.Method
}

var rows = []row{
	{"none", method.Traits{Independent: true, Deaf: true}, func(method.Kit, Settings) method.Method { return blind.Method{} }},
	{"speech", method.Traits{Independent: true}, func(method.Kit, Settings) method.Method { return blind.Method{} }},
}

// Names lists the built-in methods in the order of tables.
func Names() []string {
	names := make([]string, len(rows))
	for i, r := range rows {
		names[i] = r.name
	}
	return names
}

// Privileged tells whether a method gets more than frames, times and utterances.
func Privileged(name string) bool {
	r, err := find(name)
	return err == nil && r.traits.Privileged()
}

// Open builds a method by name.
func Open(_ context.Context, name string, kit method.Kit, s Settings) (method.Method, method.Traits, error) {
	r, err := find(name)
	if err != nil {
		return nil, method.Traits{}, err
	}
	return r.build(kit, s), r.traits, nil
}

func find(name string) (row, error) {
	for _, r := range rows {
		if r.name == name {
			return r, nil
		}
	}
	return row{}, fmt.Errorf("unknown method %q; choose from %s, or exec:COMMAND for a program of your own", name, strings.Join(Names(), ", "))
}
