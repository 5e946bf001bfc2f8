package store

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"rrbench/internal/data/task"
	"rrbench/internal/model/endpoint"
	"rrbench/internal/sys/lists"
)

// Plan starts or extends the run, and gives every new cell a row that waits to be run. The queries
// replace the stored ones, and one that is gone takes its rows along, but not its calls.
// If the manifest does not Fit, nothing is written.
func (w *Writer) Plan(m Manifest, queries []*task.Query, cells []Cell) error {
	var changes []change
	if w.version > 0 {
		old, anew, err := w.Fit(m, queries)
		if err != nil {
			return err
		}
		if anew {
			changes = []change{once(`DELETE FROM rows`), once(`DELETE FROM windows`)}
		} else if m, changes, err = w.carryOver(m, old); err != nil {
			return err
		}
	}
	planned, err := planChanges(m, queries, cells)
	if err != nil {
		return err
	}
	return w.write(nil, append(changes, planned...)...)
}

// carryOver extends the old manifest, but forgets each plug-in that is no longer asked for and
// never gave a scored row, so that a mistyped command does not stay in the tables for good.
func (s *Store) carryOver(m, old Manifest) (_ Manifest, changes []change, err error) {
	methods, err := s.scoredMethods()
	old.Methods = slices.DeleteFunc(old.Methods, func(method Method) bool {
		name := method.Name
		forgotten := method.Plugin() && m.Method(name).Name == "" && !slices.Contains(methods, name)
		if forgotten {
			changes = append(changes, once(`DELETE FROM rows WHERE method = ?`, name))
		}
		return forgotten
	})
	if old.Lengths == nil {
		m.Lengths, m.QueriesHash = nil, "" // the rows of a run begun in format 1 stay as they were
	}
	return m.extend(old), changes, err
}

func (s *Store) scoredMethods() ([]string, error) {
	return list(s, scanValue[string], `SELECT DISTINCT method FROM rows WHERE `+scored)
}

// Fit gives the stored manifest, and refuses a changed pin or question. But if no call was ever
// answered the run may start anew: a mistyped address must not spoil the folder.
func (s *Store) Fit(m Manifest, queries []*task.Query) (old Manifest, anew bool, err error) {
	if old, err = s.Manifest(); err != nil {
		return old, false, err
	}
	conflicts, err := s.conflicts(old, m, queries)
	redealt := m.Shards > 0 && !slices.Equal(slices.Sorted(maps.Keys(old.Houses)), slices.Sorted(maps.Keys(m.Houses)))
	if err != nil || len(conflicts) == 0 && !redealt {
		return old, false, err
	}
	begun, err := s.Begun()
	switch {
	case err != nil || !begun:
		return old, true, err
	case len(conflicts) == 0:
		return old, false, fmt.Errorf("%s is a shard, and other recordings have queries now, so they would be dealt out anew and paid for again. "+
			"Merge the shards, and go on in the merged run without --shard", s.Dir)
	}
	return old, false, fmt.Errorf("%s was made differently: %s. %s", s.Dir, lists.Few(conflicts, "; "), s.wayOn(old, m, conflicts))
}

// Begun tells whether any call was ever answered, or any row scored.
func (s *Store) Begun() (bool, error) {
	return one(s, scanValue[bool], `SELECT EXISTS (SELECT 1 FROM calls WHERE outcome = 'answered') OR EXISTS (SELECT 1 FROM rows WHERE `+scored+`)`)
}

// wayOn tells what to do about conflicts. A built-in prompt can change with no act of the user's to undo.
func (s *Store) wayOn(old, now Manifest, conflicts []string) string {
	switch {
	case slices.ContainsFunc(conflicts, func(c string) bool { return strings.HasPrefix(c, PromptPin) }):
		return fmt.Sprintf("To finish it, use the version that began it (rrbench %s), with any --prompts that it had; this one reads the result. "+
			"Or choose a new --out: --reuse %s keeps each memory whose writer's prompt is unchanged", old.Program, s.Dir)
	case old.Program != now.Program:
		return fmt.Sprintf("Undo that (it was last run by rrbench %s) to resume it, or choose a new --out", old.Program)
	}
	return "Undo that to resume it, or choose a new --out"
}

func planChanges(m Manifest, queries []*task.Query, cells []Cell) ([]change, error) {
	manifest, err := json.Marshal(m)
	if err != nil {
		return nil, err
	}
	texts := make([]string, len(queries))
	for i, q := range queries {
		text, err := json.Marshal(q)
		if err != nil {
			return nil, err
		}
		texts[i] = string(text)
	}
	return []change{
		once(`DELETE FROM manifest`), once(`INSERT INTO manifest VALUES (?)`, string(manifest)),
		once(`DELETE FROM queries`), forEach(`INSERT INTO queries VALUES (?1 ->> 'id', ?1)`, texts, func(text string) []any { return []any{text} }),
		once(`DELETE FROM rows WHERE query NOT IN (SELECT id FROM queries)`),
		forEach(`INSERT OR IGNORE INTO rows VALUES (?, ?, ?, ?, 'error', '`+NotRun+`', '', '', '', '', NULL, 0)`, cells,
			func(c Cell) []any { return []any{c.Query, c.Method, c.Setup, c.Repeat} }),
	}, nil
}

// Withdrawn gives the queries that have a scored row and are not among these. Plan drops their rows.
func (s *Store) Withdrawn(queries []*task.Query) ([]*task.Query, error) {
	ids, _ := json.Marshal(lists.Map(queries, func(q *task.Query) string { return q.ID })) // plain data
	return list(s, scanJSON[*task.Query], selectAnswered+` AND id NOT IN (SELECT value FROM json_each(?))`, string(ids))
}

const selectAnswered = `SELECT json FROM queries WHERE id IN (SELECT query FROM rows WHERE ` + scored + `)`

// conflicts lists what keeps the stored rows from standing beside new ones.
func (s *Store) conflicts(old, now Manifest, queries []*task.Query) ([]string, error) {
	conflicts := Changes(old.identity(), now.identity())
	if len(conflicts) == 0 {
		held := maps.Clone(old.Pins)
		maps.DeleteFunc(held, func(name, was string) bool { return endpoint.RaisesCap(was, now.Pins[name]) })
		conflicts = Changes(held, now.Pins)
	}
	if len(conflicts) == 0 {
		conflicts = Changes(old.variants(), now.variants())
	}
	methods, err := s.scoredMethods()
	if err != nil {
		return nil, err
	}
	for _, name := range methods {
		conflicts = append(conflicts, Changes(old.Method(name).Pins, now.Method(name).Pins)...)
	}
	current := byID(queries)
	err = each(s, scanJSON[task.Query], func(was task.Query) {
		if q := current[was.ID]; q != nil && !SameQuestion(&was, q) {
			conflicts = append(conflicts, fmt.Sprintf("the question of query %s has changed", q.ID))
		}
	}, selectAnswered)
	return conflicts, err
}

// variants pins the setups' names, which rows go by. Settings can be listed in other words, or for a method that has no row.
func (m Manifest) variants() map[string]string {
	variants := lists.Distinct(lists.Map(m.Setups, func(s Setup) string { return s.Variant }))
	slices.Sort(variants)
	return map[string]string{"the grid": strings.Join(variants, "; ")}
}

func byID(queries []*task.Query) map[string]*task.Query {
	index := make(map[string]*task.Query, len(queries))
	for _, q := range queries {
		index[q.ID] = q
	}
	return index
}

func (m Manifest) identity() map[string]string {
	shard := ""
	if m.Shards > 0 {
		shard = fmt.Sprintf("%d/%d", m.Shard, m.Shards)
	}
	return map[string]string{"the track": m.Track, "--shard": shard}
}

// SameQuestion tells whether a reply to one query is a reply to the other.
func SameQuestion(a, b *task.Query) bool {
	// As JSON, an empty list equals an absent one.
	first, _ := json.Marshal(a.Question())
	second, _ := json.Marshal(b.Question())
	return a.Context == b.Context && bytes.Equal(first, second)
}

// QueryChanges describes how two copies of a dataset's queries differ, in truths and flags too.
func QueryChanges(old, now []*task.Query) []string {
	var changes []string
	left := byID(old)
	for _, q := range now {
		was, _ := json.Marshal(left[q.ID]) // plain data
		is, _ := json.Marshal(q)
		if !bytes.Equal(was, is) {
			changes = append(changes, "query "+q.ID+" differs")
		}
		delete(left, q.ID)
	}
	for _, id := range slices.Sorted(maps.Keys(left)) {
		changes = append(changes, "query "+id+" is missing")
	}
	return changes
}
