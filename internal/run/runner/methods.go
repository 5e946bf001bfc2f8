package runner

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"rrbench/internal/memory/catalog"
	"rrbench/internal/memory/harness"
	"rrbench/internal/memory/plugin"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/lists"
)

// cutPlugin splits a list that starts with a plug-in where the next method starts.
func cutPlugin(list string) (first, rest string) {
	words := strings.Split(list, ",")
	next := 1 + slices.IndexFunc(words[1:], func(word string) bool {
		word = strings.TrimSpace(word)
		return plugin.Is(word) || slices.Contains(catalog.Names(), strings.ToLower(word))
	})
	if next == 0 {
		return list, ""
	}
	return strings.Join(words[:next], ","), strings.Join(words[next:], ",")
}

// methodNames lists the methods asked for, as rows name them.
func (r *Run) methodNames() []string { return lists.Map(r.methodSpecs(), plugin.Name) }

// methodSpecs lists them as they were given.
func (r *Run) methodSpecs() []string {
	switch {
	case r.about.Methods != nil:
		return r.about.Methods
	case len(r.config.Methods) == 0:
		return catalog.Usual()
	}
	return distinct(r.config.Methods, func(name string) string {
		if plugin.Is(name) {
			return name
		}
		return strings.ToLower(name)
	})
}

func (r *Run) openMethods(ctx context.Context) error {
	if r.about.Methods != nil && len(r.config.Methods) > 0 {
		return Mistake{errors.New("this command keeps its own memory, and takes no methods")}
	}
	variants, err := r.config.variants()
	if err != nil {
		return err
	}
	for _, v := range variants {
		settings := v.For(r.data.Manifest.LivedIn)
		h, err := harness.New(settings, r.data.Vocab)
		if err != nil {
			return err
		}
		in := &input{given: v, settings: settings, harness: h, methods: map[string]*harness.Method{}}
		r.inputs = append(r.inputs, in)
		if r.about.Methods != nil {
			continue
		}
		for _, name := range r.methodSpecs() {
			if in.methods[plugin.Name(name)] != nil {
				return Mistake{fmt.Errorf("two methods are both called %s", plugin.Name(name))}
			}
			m, err := h.Method(ctx, name)
			if err != nil {
				return Mistake{err}
			}
			in.methods[m.Name] = m
		}
	}
	return nil
}

// pluginPins pins the files that a plug-in is made of, as its code shapes its rows.
func pluginPins(name string) map[string]string {
	const largest = 256 << 20 // weights take too long to read at every start
	pins := map[string]string{}
	command := plugin.Command(name)
	if command == "" {
		return pins
	}
	pins[store.CommandPin] = command
	for _, file := range plugin.Sources(command) {
		if info, err := os.Stat(file); err == nil && info.Size() > largest {
			pins["the size and date of "+file] = fmt.Sprint(info.Size(), " ", info.ModTime().UTC().Format(time.RFC3339))
		} else if content, err := os.ReadFile(file); err == nil {
			pins["the hash of "+file] = store.Hash(content)[:12]
		}
	}
	return pins
}
