package dataset_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"image"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/data/video"
	"rrbench/internal/data/video/videotest"
	"rrbench/internal/model"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/expect"
)

// byHand writes files into a dataset's context "c", and opens it afresh.
func byHand(t *testing.T, root string, files map[string]string) (*dataset.Dataset, recording.Recording, error) {
	dir := filepath.Join(root, "contexts", "c")
	expect.NoError(t, os.MkdirAll(dir, 0o755), os.WriteFile(filepath.Join(root, "dataset.json"), []byte(`{"format": 1}`), 0o644))
	for name, text := range files {
		expect.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	return dataset.OpenContext(dir)
}

func shown(t *testing.T, r recording.Recording, camera string, frames ...int) (numbers []int) {
	t.Helper()
	pictures, err := r.JPEG(t.Context(), camera, frames...)
	expect.NoError(t, err)
	for _, picture := range pictures {
		numbers = append(numbers, videotest.Number(videotest.Decode(t, picture)))
	}
	return numbers
}

func TestClipsAreJoinedAndOtherCamerasFollowByTime(t *testing.T) {
	videotest.Need(t)
	root := t.TempDir()
	videotest.Clip(t, filepath.Join(root, "a.mp4"), 0, 30)
	videotest.Clip(t, filepath.Join(root, "b.mkv"), 100, 10, "-vf", "setpts=2*N", "-r", "5")
	videotest.Clip(t, filepath.Join(root, "wrist.mp4"), 200, 8, "-vf", "setpts=5*N", "-r", "2")
	d, r, err := byHand(t, root, map[string]string{"context.json": `{
		"videos": {"exo1": [{"path": "../../a.mp4", "from": 5, "frames": 20}, "../../b.mkv"], "wrist": "../../wrist.mp4"},
		"max_side": 96, "utterances": [{"t": 3, "text": "second"}, {"t": 1, "text": "first"}]}`})
	expect.NoError(t, err)
	if got := shown(t, r, "exo1", 29, 0, 19, 20); !slices.Equal(got, []int{109, 5, 24, 100}) {
		t.Errorf("exo1 shows %v", got)
	}
	if got := shown(t, r, "wrist", 4, 5, 29); !slices.Equal(got, []int{200, 201, 207}) {
		t.Errorf("the wrist shows %v", got)
	}
	if j := r.Journal(); j.Frames != 30 || j.Frame(2.39) != 21 || math.Abs(j.Time(25)-3) > 1e-9 || j.Utterances[0].Text != "first" {
		t.Errorf("journal %+v", j)
	}
	if found := r.(*recording.Filmed).Disagreements(); found != nil {
		t.Errorf("cameras of equal length disagree: %v", found)
	}
	both, err := d.JPEG(t.Context(), model.Picture{Context: "c", Camera: "exo1+wrist", Frame: 3})
	expect.NoError(t, err)
	if size := videotest.Decode(t, both).Bounds().Size(); size != image.Pt(144, 32) {
		t.Errorf("side by side they measure %v", size)
	}
	q := &task.Query{Context: "c", Text: "Where?", Frame: task.NoFrame}
	if err := d.CheckQuery(q); err != nil || q.Frame != 29 {
		t.Errorf("the last frame is %d: %v", q.Frame, err)
	}
}

func TestMissingChangedAndBrokenFilesAreNamed(t *testing.T) {
	videotest.Need(t)
	root := t.TempDir()
	clip := filepath.Join(root, "a.mp4")
	videotest.Clip(t, clip, 0, 30)
	sum, _ := video.Hash(clip)
	says := func(err error, want string) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	for notes, want := range map[string]string{
		`{"videos": {"wrist": "../../a.mp4"}}`:                                          `needs the camera "exo1"`,
		"{\"videos\": {\"exo1\": \"../../a.mp4\"},\n\"utterence\": []}":                 `context.json:2: unknown field "utterence"`,
		`{"videos": {"exo1": "gone.mp4"}}`:                                              "there is no video at",
		`{"videos": {"exo1": {"path": "../../a.mp4", "from": 20, "frames": 11}}}`:       "has frames 0 to 29",
		`{"videos": {"exo1": {"path": "../../a.mp4", "start": 20}}}`:                    `unknown field "start"`,
		`{"videos": {"exo1": "../../a.mp4"}, "events": [{"frame": 1, "action": "go"}]}`: "event 1",
	} {
		_, _, err := byHand(t, root, map[string]string{"context.json": notes})
		says(err, want)
	}

	d, r, err := byHand(t, root, map[string]string{
		"context.json": `{"frames": 31, "house": "h", "videos": {"exo1": {"path": "../../a.mp4", "sha256": "` + sum + `"}}}`,
		"robot.jsonl":  `{"frame": 0, "at": [1, 2]}` + "\n" + `{"frame": 20, "at": [1, 3]}`,
	})
	expect.NoError(t, err)
	if found := r.(*recording.Filmed).Disagreements(); len(found) != 2 || !strings.Contains(found[1], "end at frame 20") {
		t.Errorf("disagreements: %q", found)
	}
	_, err = r.Scene()
	says(err, "a house: not in this recording")

	plan, err := json.Marshal(house.Generate("h", 1))
	expect.NoError(t, err, os.Mkdir(filepath.Join(root, "houses"), 0o755), os.WriteFile(filepath.Join(root, "houses", "h.json"), plan, 0o644))
	_, r, err = byHand(t, root, map[string]string{"pixels-exo1.jsonl": `{"frame": 0}` + "\n" + `{"frame": 5, "things": [[0, 300]]}`})
	expect.NoError(t, err)
	_, err = r.State(0)
	if !errors.Is(err, recording.ErrMissing) || !strings.Contains(err.Error(), "object positions") {
		t.Errorf("without objects.jsonl: %v", err)
	}
	_, err = r.Coverage("exo1", 0)
	says(err, "pixels-exo1.jsonl:2: there is no thing 0")

	videotest.Clip(t, clip, 1, 30)
	_, err = d.Hash()
	says(err, "has changed")
	_, _, err = byHand(t, root, nil)
	says(err, "has changed")
	d, _, _ = byHand(t, root, map[string]string{"context.json": `{"videos": {"exo1": "../../a.mp4"}}`})
	before, _ := d.Hash()
	expect.NoError(t, os.Rename(clip, clip+".mov"))
	clip += ".mov"
	d, _, _ = byHand(t, root, map[string]string{"context.json": `{"videos": {"exo1": "../../a.mp4.mov"}}`})
	if moved, err := d.Hash(); err != nil || moved != before {
		t.Errorf("correcting a moved video's path changed the dataset's hash: %v", err)
	}
	videotest.Clip(t, clip, 2, 30)
	if after, err := d.Hash(); err != nil || after == before {
		t.Errorf("a changed video left the dataset's hash as it was: %v", err)
	}
}

// drawShort stores a robot picking up a mug, between two dwells.
func drawShort(dir string) error {
	scene := &world.Scene{House: house.Generate("h", 1), Things: []journal.Thing{{Category: "mug", Colour: "red"}}}
	setup := world.Begin(scene, 1)
	for piece := 0; piece < len(scene.House.Furniture) && setup.Put(0, world.Target{Piece: piece}) != nil; {
		piece++
	}
	err := cmp.Or(setup.StandIn(0), setup.GoToThing(0))
	w := world.New(scene, setup.State(), 1)
	w.Wait(5)
	err = cmp.Or(err, w.Pick(0))
	w.Wait(5)
	j := &journal.Journal{
		Context: "c", FPS: world.FPS, Frames: w.Timeline().Frames, Cameras: []string{journal.Exo1},
		Events: w.Scene().Describe(w.Events()), Utterances: []journal.Utterance{{T: 0.1, Text: "Pick up the mug."}},
	}
	out, createErr := dataset.Create(dir, dataset.Manifest{Seed: 7})
	if createErr != nil {
		return createErr
	}
	return cmp.Or(err, out.AddHouse(scene.House), out.AddDrawn(j, scene, w.Timeline()), out.Close())
}

func TestTheFilmedFormEqualsTheDrawn(t *testing.T) {
	videotest.Need(t)
	drawnDir, filmedDir := t.TempDir(), t.TempDir()
	expect.NoError(t, drawShort(drawnDir), dataset.Film(t.Context(), filmedDir, drawShort, func(int, int) {}))
	_, drawn, err := dataset.OpenContext(filepath.Join(drawnDir, "contexts", "c"))
	expect.NoError(t, err)
	_, filmed, err := dataset.OpenContext(filepath.Join(filmedDir, "contexts", "c"))
	expect.NoError(t, err)
	if !reflect.DeepEqual(drawn.Journal(), filmed.Journal()) || filmed.(*recording.Filmed).Disagreements() != nil {
		t.Fatalf("journals differ:\n%+v\n%+v", drawn.Journal(), filmed.Journal())
	}
	frames := drawn.Journal().Frames
	for n := range frames {
		wantState, _ := drawn.State(n)
		wantPixels, _ := drawn.Coverage("exo1", n)
		state, stateErr := filmed.State(n)
		pixels, pixelsErr := filmed.Coverage("exo1", n)
		expect.NoError(t, stateErr, pixelsErr)
		if !reflect.DeepEqual(state, wantState) || !reflect.DeepEqual(pixels, wantPixels) {
			t.Fatalf("frame %d differs:\n%v %v\n%v %v", n, state, pixels, wantState, wantPixels)
		}
	}
	// In the thick of the motion, a video frame must be nearer to its own drawing than to its neighbours'.
	n := frames / 4
	picture, err := filmed.Image(t.Context(), "exo1", n)
	expect.NoError(t, err)
	var off [3]float64
	for i := range off {
		drawing, _ := drawn.Image(t.Context(), "exo1", n-1+i)
		off[i] = meanDifference(picture, drawing)
	}
	if off[1] > 3 || off[1] >= min(off[0], off[2]) {
		t.Errorf("frame %d differs from the drawings before, at and after it by %v", n, off)
	}
}

func meanDifference(a, b image.Image) (sum float64) {
	size := a.Bounds().Size()
	for y := range size.Y {
		for x := range size.X {
			_, one, _, _ := a.At(x, y).RGBA()
			_, other, _, _ := b.At(x, y).RGBA()
			sum += math.Abs(float64(one)-float64(other)) / 257
		}
	}
	return sum / float64(size.X*size.Y)
}
