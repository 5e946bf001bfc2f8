package importer

import (
	"fmt"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/video/videotest"
	"rrbench/internal/sys/expect"
)

// at makes the folder of a file under root, and gives the file's path.
func at(t *testing.T, root, file string) string {
	path := filepath.Join(root, file)
	expect.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
	return path
}

type heard struct{ strings.Builder }

func (h *heard) note(format string, args ...any) { fmt.Fprintf(h, format+"\n", args...) }

func imported(t *testing.T, episodes []Episode, o Options, notes *heard) (dir string, recordings []recording.Recording) {
	t.Helper()
	dir = t.TempDir()
	journals, err := Write(t.Context(), dir, "test", episodes, o, notes.note)
	expect.NoError(t, err)
	for _, j := range journals {
		_, r, err := dataset.OpenContext(filepath.Join(dir, "contexts", j.Context))
		expect.NoError(t, err)
		recordings = append(recordings, r)
	}
	return dir, recordings
}

func expectShown(t *testing.T, r recording.Recording, camera string, want map[int]int) {
	t.Helper()
	frames := slices.Collect(maps.Keys(want))
	pictures, err := r.JPEG(t.Context(), camera, frames...)
	expect.NoError(t, err)
	for i, frame := range frames {
		if got := videotest.Number(videotest.Decode(t, pictures[i])); got != want[frame] {
			t.Errorf("%s, %s: frame %d shows %d, want %d", r.Journal().Context, camera, frame, got, want[frame])
		}
	}
}

type step struct {
	Episode int64 `parquet:"episode_index"`
	Task    int64 `parquet:"task_index"`
}

func TestLeRobotV3FindsEpisodesDespiteDriftAndJoinsThem(t *testing.T) {
	videotest.Need(t)
	root := t.TempDir()
	type task struct {
		Index int64  `parquet:"task_index"`
		Text  string `parquet:"__index_level_0__"`
	}
	expect.NoError(t,
		os.WriteFile(at(t, root, "meta/info.json"), []byte(`{"codebase_version": "v3.0", "features": {"cam": {"dtype": "video"}},
			"data_path": "data/{chunk_index:03d}-{file_index:03d}.parquet", "video_path": "videos/{video_key}/{file_index:d}.mp4"}`), 0o644),
		parquet.WriteFile(at(t, root, "meta/tasks.parquet"), []task{{1, "wipe"}, {0, "fetch"}}),
		parquet.WriteFile(at(t, root, "meta/episodes/chunk-000/file-000.parquet"), []listedEpisode{
			{Index: 0, Length: 3}, {Index: 1, Length: 4, From: 0.29999}, {Index: 3, Length: 2, From: 0.9001}, {Index: 4, Length: 2, VideoFile: 1},
		}),
		parquet.WriteFile(at(t, root, "data/000-000.parquet"), []step{{0, 0}, {0, 0}, {0, 0}, {1, 0}, {1, 1}, {1, 1}, {1, 1}, {3, 1}, {3, 1}}))
	videotest.Clip(t, at(t, root, "videos/cam/0.mp4"), 0, 11)

	var notes heard
	episodes, err := LeRobot(root, nil, notes.note)
	expect.NoError(t, err)
	_, contexts := imported(t, episodes, Options{Join: math.MaxInt}, &notes)
	if len(contexts) != 2 || !strings.Contains(notes.String(), "1 of 4 episodes are left out") {
		t.Fatalf("%d contexts, and the notes:\n%s", len(contexts), &notes)
	}
	expectShown(t, contexts[0], "exo1", map[int]int{2: 2, 3: 3, 6: 6})
	expectShown(t, contexts[1], "exo1", map[int]int{0: 9, 1: 10})
	want := []journal.Segment{{Start: 0, End: 2, Text: "fetch"}, {Start: 3, End: 3, Text: "fetch"}, {Start: 4, End: 6, Text: "wipe"}}
	if got := contexts[0].Journal().Segments; !slices.Equal(got, want) {
		t.Errorf("segments %v", got)
	}
	if _, err := LeRobot(root, []int{3, 4}, notes.note); err == nil || !strings.Contains(err.Error(), "files of episodes 4 are missing") {
		t.Errorf("asking for a missing episode: %v", err)
	}
}

func TestLeRobotV2KeepsJoinedCamerasInStep(t *testing.T) {
	videotest.Need(t)
	root := t.TempDir()
	expect.NoError(t,
		os.WriteFile(at(t, root, "meta/info.json"), []byte(`{"codebase_version": "v2.0", "chunks_size": 1,
			"features": {"images.a_wrist": {"dtype": "video"}, "images.side": {"dtype": "video"}, "images.unfetched": {"dtype": "video"}},
			"data_path": "{episode_chunk:03d}/{episode_index:06d}.parquet", "video_path": "{video_key}/{episode_index}.mp4"}`), 0o644),
		os.WriteFile(at(t, root, "meta/tasks.jsonl"), []byte(`{"task_index": 0, "task": "fetch"}`), 0o644),
		os.WriteFile(at(t, root, "meta/episodes.jsonl"), []byte("{\"episode_index\": 0}\n{\"episode_index\": 1}"), 0o644),
		parquet.WriteFile(at(t, root, "000/000000.parquet"), make([]step, 6)),
		parquet.WriteFile(at(t, root, "001/000001.parquet"), make([]step, 4)))
	for file, clip := range map[string][2]int{"images.side/0": {0, 6}, "images.a_wrist/0": {100, 5}, "images.side/1": {10, 4}, "images.a_wrist/1": {110, 4}} {
		videotest.Clip(t, at(t, root, file+".mp4"), clip[0], clip[1])
	}
	var notes heard
	episodes, err := LeRobot(root, nil, notes.note)
	expect.NoError(t, err)
	_, contexts := imported(t, episodes, Options{Join: 2}, &notes)
	expectShown(t, contexts[0], "exo1", map[int]int{4: 4, 5: 10})
	expectShown(t, contexts[0], "wrist", map[int]int{4: 104, 5: 110})
	for _, want := range []string{"images.unfetched has no video files", "camera exo1 is cut from 6 frames"} {
		if !strings.Contains(notes.String(), want) {
			t.Errorf("no %q in the notes:\n%s", want, &notes)
		}
	}

	videotest.Clip(t, at(t, root, "images.a_wrist/0.mp4"), 100, 2)
	_, contexts = imported(t, episodes, Options{Join: 2}, &notes)
	if j := contexts[0].Journal(); j.Frames != 10 || len(j.Cameras) != 1 || !strings.Contains(notes.String(), "camera wrist is left out") {
		t.Errorf("a broken wrist video left %d frames of %v, and the notes:\n%s", j.Frames, j.Cameras, &notes)
	}
}

func TestMolmoSpacesInBothLayouts(t *testing.T) {
	videotest.Need(t)
	h5, err := os.ReadFile(filepath.Join(os.Getenv("RRBENCH_TESTDATA"), "molmospaces", "synthetic.h5"))
	if err != nil || exec.Command("python3", "-c", "import h5py").Run() != nil {
		t.Skip("needs RRBENCH_TESTDATA, and python3 with h5py")
	}
	root := t.TempDir()
	for _, file := range []string{"house_3/trajectories_batch_1_of_2.h5", "house_3/trajectories_batch_2_of_2.h5", "memory/it's: 7/traj.h5"} {
		expect.NoError(t, os.WriteFile(at(t, root, file), h5, 0o644))
	}
	for file, first := range map[string]int{
		"house_3/episode_00000000_exo_camera_1_batch_1_of_2": 0, "house_3/episode_00000000_wrist_camera_depth_batch_1_of_2": 0,
		"memory/it's: 7/videos/exo_camera_2": 20, "memory/it's: 7/videos/exo_camera_1": 10, "memory/it's: 7/videos/wrist_camera": 30,
	} {
		videotest.Clip(t, at(t, root, file+".mp4"), first, 4)
	}
	var notes heard
	episodes, err := MolmoSpaces(t.Context(), root, "python3", notes.note)
	expect.NoError(t, err)
	if pose := episodes[0].Poses[1000]; math.Abs(pose[0]-10)+math.Abs(pose[1]-4)+math.Abs(pose[2]-(5-2*math.Pi)) > 1e-3 {
		t.Errorf("pose 1000 is %v", pose)
	}
	dir, contexts := imported(t, episodes, Options{}, &notes)
	batch, memory := contexts[0].Journal(), contexts[1]
	d, _ := dataset.Open(dir)
	if len(batch.Cameras) != 1 || d.House(batch.Context) != "house_3" || batch.Segments[0] != (journal.Segment{End: 3, Text: "synthetic"}) {
		t.Errorf("the batch's episode is %+v", batch)
	}
	for camera, first := range map[string]int{"exo1": 10, "exo2": 20, "wrist": 30} {
		expectShown(t, memory, camera, map[int]int{1: first + 1})
	}
	found := memory.(*recording.Filmed).Disagreements()
	if len(found) != 1 || !strings.Contains(notes.String(), "1 of 3 episodes are left out") || !strings.Contains(notes.String(), "1200 steps") {
		t.Errorf("disagreements %q, and the notes:\n%s", found, &notes)
	}
}

func TestMolmoSpacesLeavesOutWhatItsMaskRejects(t *testing.T) {
	if exec.Command("python3", "-c", "import h5py").Run() != nil {
		t.Skip("needs python3 with h5py")
	}
	root := folderOf(t, "episode_00000000_exo_batch_1_of_1.mp4 episode_00000001_exo_batch_1_of_1.mp4")
	const script = `import h5py, sys
with h5py.File(sys.argv[1], "w") as f:
    f["traj_0/obs_scene"], f["traj_1/obs_scene"], f["valid_traj_mask"] = "{broken", "{}", [False, True]`
	expect.NoError(t, exec.Command("python3", "-c", script, filepath.Join(root, "trajectories_batch_1_of_1.h5")).Run())
	var notes heard
	episodes := expect.Value(MolmoSpaces(t.Context(), root, "python3", notes.note))
	if len(episodes) != 1 || !strings.HasSuffix(episodes[0].Name, "episode_1") || !strings.Contains(notes.String(), "1 of 2 episodes are left out") {
		t.Errorf("%s, and the notes:\n%s", namesOf(episodes), &notes)
	}
}

func TestCameraRoles(t *testing.T) {
	for given, want := range map[string]string{
		"cam_high cam_left_wrist cam_low cam_right_wrist:": "map[cam_high:exo1 cam_left_wrist:wrist cam_low:exo2 cam_right_wrist:wrist2]",
		"front_depth side wrist wrist_depth:":              "map[front_depth:exo2 side:exo1 wrist:wrist wrist_depth:wrist2]",
		"hand_image:":                                      "map[hand_image:exo1]",
		"x.front x.side:side":                              "map[x.front:exo2 x.side:exo1]",
		"x.front x.side:absent":                            "map[]",
	} {
		cameras, main, _ := strings.Cut(given, ":")
		if got, _ := cameraRoles(strings.Fields(cameras), main); fmt.Sprint(got) != want {
			t.Errorf("%s: %v", given, got)
		}
	}
}
