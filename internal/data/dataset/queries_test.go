package dataset_test

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/data/dataset"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/task"
	"rrbench/internal/family"
	"rrbench/internal/sys/expect"
)

func TestAResumeQueryHearsAllUpToItsFrameAndNoMore(t *testing.T) {
	dir := t.TempDir()
	resume, err := family.All.Get("resume")
	expect.NoError(t, err)
	_, err = generate.Dataset(t.Context(), dir, generate.Options{Contexts: 1, Families: task.Families{resume}})
	expect.NoError(t, err)
	d, err := dataset.Open(dir)
	expect.NoError(t, err)
	queries, err := d.Queries(family.All)
	expect.NoError(t, err)
	first, last := queries[0], queries[len(queries)-1]

	bare := *first
	bare.Commands, bare.Rooms = nil, nil
	expect.NoError(t, d.CheckQuery(&bare))
	if !reflect.DeepEqual(bare.Question(), first.Question()) {
		t.Errorf("completed as %+v, want %+v", bare.Question(), first.Question())
	}
	bare.Commands = last.Commands
	if err := d.CheckQuery(&bare); err == nil || !strings.Contains(err.Error(), "after the query frame") {
		t.Errorf("a later cut's commands give %v", err)
	}
}

func TestFindingsHiddenSliceFollowsItsTruth(t *testing.T) {
	dir := t.TempDir()
	_, err := generate.Dataset(t.Context(), dir, generate.Options{Contexts: 1, Families: family.All[:1]})
	expect.NoError(t, err, os.WriteFile(filepath.Join(dir, dataset.QueriesFile), []byte(`
{"id": "a", "family": "find", "context": "moves000_0", "query": "?", "truth": [{"category": "egg", "surface": "fridge", "hidden": true}]}
{"id": "b", "family": "find", "context": "moves000_0", "query": "?", "tags": ["hidden", "own"], "truth": [{"category": "egg", "surface": "bed"}]}
`), 0o644))
	d, err := dataset.Open(dir)
	expect.NoError(t, err)
	queries, err := d.Queries(family.All)
	expect.NoError(t, err)
	if a, b := queries[0].Tags, queries[1].Tags; !slices.Equal(a, []string{"hidden"}) || !slices.Equal(b, []string{"own"}) {
		t.Errorf("the tags are %v and %v", a, b)
	}
}
