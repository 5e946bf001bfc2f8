package export

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/generate"
	"rrbench/internal/family"
	"rrbench/internal/sys/expect"
	"rrbench/internal/sys/lists"
)

func generated(t *testing.T, families ...string) *dataset.Dataset {
	t.Helper()
	dir, o := t.TempDir(), generate.Options{Contexts: 1}
	for _, name := range families {
		o.Families = append(o.Families, expect.Value(family.All.Get(name)))
	}
	expect.Value(generate.Dataset(t.Context(), dir, o))
	return expect.Value(dataset.Open(dir))
}

func options() Options {
	return Options{Families: family.All, Truths: true, Progress: func(int, int) {}}
}

func TestRowsHoldWhatAModelGets(t *testing.T) {
	d, dir := generated(t, "resume"), t.TempDir()
	expect.Value(Dataset(t.Context(), d, dir, options()))
	queries := expect.Value(d.Queries(family.All))
	r := expect.Value(d.Recording(queries[0].Context))
	j := r.Journal()
	rows := expect.Value(parquet.ReadFile[frameRow](dataset.FramesFile(dir, j.Context)))

	var shown []int
	var heard []journal.Utterance
	for _, row := range rows {
		if row.Sampled || row.Frame == j.Frames-1 {
			shown = append(shown, row.Frame)
		}
		for _, u := range row.Utterances {
			heard = append(heard, journal.Utterance{T: u.Time, Text: u.Text})
			if j.Frame(u.Time) > row.Frame {
				t.Errorf("frame %d has %q before it is said", row.Frame, u.Text)
			}
		}
	}
	if !slices.Equal(shown, j.Sampled(j.Frames-1)) || !slices.Equal(heard, j.Utterances) {
		t.Errorf("got frames %v and utterances %v", shown, heard)
	}
	last := rows[len(rows)-1]
	if !bytes.Equal(last.Image.Bytes, expect.Value(r.JPEG(t.Context(), journal.Exo1, last.Frame))[0]) {
		t.Error("the picture differs from the recording's")
	}
	view := expect.Value(r.Coverage(journal.Exo1, rows[1].Frame))
	piece := rows[1].Pixels[len(rows[1].Pixels)-1]
	if piece.Kind != "furniture" || piece.Count != view.Pieces[piece.Index].Pixels {
		t.Errorf("got %+v", piece)
	}
	stored := expect.Value(parquet.ReadFile[answered](filepath.Join(dir, queriesFile)))
	if len(stored) != len(queries) || stored[0].Truth != string(queries[0].Truth) || len(stored[0].Commands) != len(queries[0].Commands) {
		t.Errorf("got %+v", stored)
	}
	if copied := expect.Value(dataset.Open(dir)); expect.Value(copied.Hash()) != expect.Value(d.Hash()) {
		t.Error("the export has another hash")
	}
}

func TestWithoutTruthsNothingTellsThem(t *testing.T) {
	d, dir, o := generated(t, "resume"), t.TempDir(), options()
	o.Truths = false
	expect.Value(Dataset(t.Context(), d, dir, o))
	names := lists.Map(expect.Value(os.ReadDir(dir)), os.DirEntry.Name)
	if want := []string{stampFile, lockFile, "README.md", "frames", queriesFile}; !slices.Equal(names, want) {
		t.Errorf("got the files %v", names)
	}
	file := expect.Value(os.ReadFile(filepath.Join(dir, queriesFile)))
	fields := expect.Value(parquet.OpenFile(bytes.NewReader(file), int64(len(file)))).Schema().Fields()
	if got := strings.Join(lists.Map(fields, parquet.Field.Name), " "); got != "id family context frame query commands rooms" {
		t.Errorf("got the columns %s", got)
	}
	for _, row := range expect.Value(parquet.ReadFile[frameRow](dataset.FramesFile(dir, expect.Value(d.Contexts())[0]))) {
		if len(row.Pixels) > 0 {
			t.Fatalf("frame %d tells what it shows", row.Frame)
		}
	}
}

func TestShardsAndInterruptionsGiveTheSameFiles(t *testing.T) {
	d, whole, pieced := generated(t, "routine", "resume"), t.TempDir(), t.TempDir()
	all := expect.Value(Dataset(t.Context(), d, whole, options()))

	ctx, interrupt := context.WithCancel(t.Context())
	o := options()
	o.Progress = func(done, _ int) {
		if done > 0 {
			interrupt()
		}
	}
	o.Shard, o.Shards = 0, 2
	if _, err := Dataset(ctx, d, pieced, o); err != nil && !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	if s := expect.Value(Dataset(t.Context(), d, pieced, o)); s.Waiting != 1 || dataset.Is(pieced) {
		t.Fatalf("one shard of two gave %+v", s)
	}
	left := 0
	o = options()
	o.Progress = func(_, total int) { left = total }
	expect.Value(Dataset(t.Context(), d, pieced, o))
	if left == 0 || left >= all.Frames {
		t.Errorf("%d frames of %d were left to do", left, all.Frames)
	}
	if !reflect.DeepEqual(contents(t, whole), contents(t, pieced)) {
		t.Error("the files differ")
	}

	o.Truths = false
	_, err := Dataset(t.Context(), d, pieced, o)
	expect.Refusal(t, err, "with other options")
	_, err = Dataset(t.Context(), d, d.Dir, o)
	expect.Refusal(t, err, "is not empty")
}

func contents(t *testing.T, dir string) map[string][]byte {
	files := map[string][]byte{}
	expect.NoError(t, filepath.WalkDir(dir, func(path string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[strings.TrimPrefix(path, dir)], err = os.ReadFile(path)
		}
		return err
	}))
	return files
}
