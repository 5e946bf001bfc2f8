package runner

import (
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/data/task"
	"rrbench/internal/run/store"
)

// selectQueries applies --family, --context, --query and --limit, in the file's order, so that a
// larger limit extends a smaller one.
func (r *Run) selectQueries() ([]*task.Query, error) {
	c := r.config
	if len(r.queries) == 0 {
		return nil, fmt.Errorf("%s has no query for `rrbench %s` to ask; docs/tasks.md shows how to write queries.jsonl", c.Data, r.about.Name)
	}
	var families []string
	for _, name := range c.Families {
		family, err := r.program.Families.Get(name)
		if err != nil {
			return nil, Mistake{err}
		}
		families = append(families, family.Name())
	}
	inFamily := func(q *task.Query) bool { return len(families) == 0 || slices.Contains(families, q.Family) }
	inContext, err := r.filter("--context", c.Contexts, func(q *task.Query) string { return q.Context })
	if err != nil {
		return nil, err
	}
	named, err := r.filter("--query", c.Queries, func(q *task.Query) string { return q.ID })
	if err != nil {
		return nil, err
	}
	var selected []*task.Query
	taken := map[string]int{}
	for _, q := range r.queries {
		if inFamily(q) && inContext(q) && named(q) && (c.Limit == 0 || taken[q.Family] < int(c.Limit)) && r.askable(q) {
			selected = append(selected, q)
			taken[q.Family]++
		}
	}
	if len(selected) == 0 {
		return nil, fmt.Errorf("no query of %s that this command can ask matches --family, --context and --query together", c.Data)
	}
	return selected, nil
}

// filter keeps the queries whose field is wanted, and refuses a wanted value that none has.
func (r *Run) filter(flag string, wanted []string, field func(*task.Query) string) (func(*task.Query) bool, error) {
	set := map[string]bool{}
	for _, value := range wanted {
		if !slices.ContainsFunc(r.queries, func(q *task.Query) bool { return field(q) == value }) {
			return nil, Mistake{fmt.Errorf("%s %q matches no query of %s that this command can ask; one that does is %q", flag, value, r.config.Data, field(r.queries[0]))}
		}
		set[value] = true
	}
	return func(q *task.Query) bool { return len(set) == 0 || set[field(q)] }, nil
}

// askable passes over a query that is flagged as broken and is so.
func (r *Run) askable(q *task.Query) bool {
	unflagged := *q
	unflagged.Flags = nil
	if !slices.Contains(q.Flags, "integrity") || r.data.CheckQuery(&unflagged) == nil {
		return true
	}
	r.Notes = append(r.Notes, fmt.Sprintf("query %s is flagged integrity and cannot be asked: skipped", q.ID))
	return false
}

// owner tells which recordings are the shard's. They are dealt out from those of all the track's
// queries, so that a wider selection moves none to another shard.
func (s Shard) owner(all []*task.Query) (owns func(context string) bool) {
	var contexts []string
	for _, q := range all {
		contexts = append(contexts, q.Context)
	}
	slices.Sort(contexts)
	contexts = slices.Compact(contexts)
	return func(context string) bool {
		place, _ := slices.BinarySearch(contexts, context)
		return s.N == 0 || place%s.N == s.I
	}
}

// selection names what was asked for, the same in every shard.
func (r *Run) selection(selected []*task.Query) string {
	var ids []string
	for _, q := range selected {
		ids = append(ids, q.ID)
	}
	slices.Sort(ids)
	methods := slices.Sorted(slices.Values(r.methodNames()))
	return fmt.Sprintf("%d queries (%.8s) by %s, repeats %d",
		len(ids), store.Hash([]byte(strings.Join(ids, "\n"))), strings.Join(methods, ","), r.config.Repeats)
}
