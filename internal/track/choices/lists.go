package choices

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rrbench/internal/core/reply"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/run/store"
)

// The fields of an answer.
const (
	taskType = iota
	object
	room
	surface
)

// fields give each list its title, whose first letter begins its ids, and its score.
var fields = [...]struct{ title, key, score string }{
	{"Task types", "task_type", "type_acc"}, {"Objects", "object_id", "obj_acc"}, {"Rooms", "room_id", "room_acc"}, {"Surfaces", "surface_id", "surface_acc"},
}

// The task types.
const (
	fetch   = "pick up an object"
	goTo    = "go to an object"
	putBack = "put an object back"
)

// lists are the names on offer for each field, and picks one name of each, or none.
type (
	lists [len(fields)][]string
	picks [len(fields)]string
)

// offer lists what the house holds, or the whole vocabulary if the house is unknown. The order
// depends on the query's words and the names alone, so it tells nothing and twins share it.
func offer(d *dataset.Dataset, q *task.Query) (lists, error) {
	l, err := contents(d, q.Context)
	l[taskType] = []string{fetch, goTo, putBack}
	for field := range l {
		l[field] = slices.DeleteFunc(append(l[field], rightPicks(d.Vocab, q)[0][field]), func(name string) bool { return name == "" })
		rank := map[string]string{}
		for _, name := range l[field] {
			rank[name] = store.Hash([]byte(q.Text + "\n" + name))
		}
		slices.SortFunc(l[field], func(a, b string) int { return cmp.Compare(rank[a], rank[b]) })
		l[field] = slices.Compact(l[field])
	}
	return l, err
}

func contents(d *dataset.Dataset, context string) (lists, error) {
	r, err := d.Recording(context)
	if err != nil {
		return lists{}, err
	}
	l := lists{object: d.Vocab.Names(vocab.Object), room: d.Vocab.Names(vocab.Room), surface: d.Vocab.Names(vocab.Surface)}
	scene, err := r.Scene()
	if errors.Is(err, recording.ErrMissing) {
		return l, nil
	} else if err != nil {
		return l, err
	}
	if len(scene.Things) > 0 {
		l[object] = nil
	}
	l[room], l[surface] = nil, []string{vocab.Floor}
	for _, thing := range scene.Things {
		l[object] = append(l[object], d.Vocab.Name(vocab.Object, thing.Category))
	}
	for _, r := range scene.House.Rooms {
		l[room] = append(l[room], d.Vocab.Name(vocab.Room, r.Type))
	}
	for _, piece := range scene.House.Furniture {
		if !piece.Fixture {
			l[surface] = append(l[surface], d.Vocab.Name(vocab.Surface, piece.Name))
		}
	}
	return l, nil
}

func id(field, index int) string { return fields[field].title[:1] + strconv.Itoa(index+1) }

func (l lists) String() string {
	var b strings.Builder
	for field, names := range l {
		fmt.Fprintf(&b, "%s:\n", fields[field].title)
		for i, name := range names {
			fmt.Fprintf(&b, "%s: %s\n", id(field, i), name)
		}
	}
	return strings.TrimSpace(b.String())
}

// read finds the picks in a reply, all empty if it abstains. If the only fault is an id that is
// not on offer, the other picks come too.
func (l lists) read(text string) (*picks, error) {
	var a answer[reply.Text, reply.Bool]
	if err := reply.Decode(text, &a); err != nil {
		return nil, err
	}
	if a.Abstain {
		return new(picks), nil
	}
	var p picks
	var faults []string
	for field, said := range []reply.Text{a.Type, a.Object, a.Room, a.Surface} {
		word, _, _ := strings.Cut(strings.ToUpper(strings.TrimSpace(string(said))), ":")
		if n, err := strconv.Atoi(strings.TrimPrefix(word, fields[field].title[:1])); err == nil && 1 <= n && n <= len(l[field]) {
			p[field] = l[field][n-1]
		} else {
			faults = append(faults, fmt.Sprintf("%q must be one of %s to %s", fields[field].key, id(field, 0), id(field, len(l[field])-1)))
		}
	}
	if len(faults) == 0 {
		return &p, nil
	}
	complaint := errors.New(strings.Join(faults, "; "))
	if p == (picks{}) {
		return nil, complaint
	}
	return &p, complaint
}
