package runner

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"rrbench/internal/model/endpoint"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/lists"
)

// reusedWriter gives the writer of the reused run's memories. That is the wanted one if it wrote
// there; otherwise, unless the user named it, the run's only writer, which is then never called.
func (r *Run) reusedWriter(wanted *server, named bool) (*server, error) {
	old, err := r.openReused()
	if err != nil {
		return nil, err
	}
	var identities []string
	for _, s := range old.Setups {
		identities = append(identities, s.WriterIdentity)
	}
	slices.Sort(identities)
	switch identities = slices.Compact(identities); {
	case slices.ContainsFunc(identities, func(old string) bool { return old == wanted.identity || endpoint.RaisesCap(old, wanted.identity) }):
		return wanted, nil
	case named || len(identities) != 1:
		return nil, fmt.Errorf("the memories of %s were written by %s, and not by %s; name their writer with --writer-model",
			r.config.Reuse, strings.Join(identities, " and "), wanted.identity)
	}
	writer := &server{name: old.Setups[0].Writer, identity: identities[0], absent: true}
	writer.endpoint.Provider, _, _ = strings.Cut(writer.identity, "/")
	return writer, nil
}

func (r *Run) openReused() (m store.Manifest, err error) {
	if r.reused == nil {
		if r.reused, err = store.Open(r.config.Reuse); err != nil {
			return m, fmt.Errorf("--reuse: %w", err)
		}
	}
	return r.reused.Manifest()
}

// writerPins shape every writer's requests, so no memory made under other values could be taken.
var writerPins = []string{store.RecordingsPin, "frames", "cameras", "window", "follow_segments", "speech", "prompt writer", "prompt names"}

func (r *Run) checkReuse() error {
	if r.reused == nil {
		return nil
	}
	old, err := r.openReused()
	if err != nil {
		return err
	}
	var changes []string
	for _, s := range r.manifest.Setups {
		changes = append(changes, misfits(old, s.Input, r.manifest.PinsOf(s, store.Method{}))...)
	}
	changes = lists.Distinct(changes)
	if len(changes) > 0 {
		return fmt.Errorf("the memories of %s do not fit this run: %s. Undo that, or leave out --reuse", r.config.Reuse, lists.Few(changes, "; "))
	}
	return nil
}

// misfits is empty if a setup of the old run wrote its memories from that input and under those pins.
func misfits(old store.Manifest, input string, pins map[string]string) []string {
	maps.DeleteFunc(pins, func(name, _ string) bool { return !slices.Contains(writerPins, name) })
	changes := []string{"it has none for the input " + input}
	for _, s := range old.Setups {
		if s.Input == input && len(changes) > 0 {
			changes = store.Changes(old.PinsOf(s, store.Method{}), pins)
		}
	}
	return changes
}
