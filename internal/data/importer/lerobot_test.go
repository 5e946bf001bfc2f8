package importer

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/video/videotest"
	"rrbench/internal/sys/expect"
)

type listedEpisode struct {
	Index      int64   `parquet:"episode_index"`
	Length     int64   `parquet:"length"`
	DataChunk  int64   `parquet:"data/chunk_index"`
	DataFile   int64   `parquet:"data/file_index"`
	VideoChunk int64   `parquet:"videos/cam/chunk_index"`
	VideoFile  int64   `parquet:"videos/cam/file_index"`
	From       float64 `parquet:"videos/cam/from_timestamp"`
	To         float64 `parquet:"videos/cam/to_timestamp"`
}

// leRobotV3 writes a dataset whose one task is "tidy", and whose video is cam.mp4. features are further ones.
func leRobotV3[Row any](t *testing.T, features string, episodes []listedEpisode, rows []Row) (root string) {
	root = t.TempDir()
	type task struct {
		Index int64  `parquet:"task_index"`
		Text  string `parquet:"task"`
	}
	info := `{"codebase_version": "v3.0", "features": {"cam": {"dtype": "video"}` + features + `}, "data_path": "data.parquet", "video_path": "{video_key}.mp4"}`
	expect.NoError(t,
		os.WriteFile(at(t, root, "meta/info.json"), []byte(info), 0o644),
		os.WriteFile(at(t, root, "cam.mp4"), nil, 0o644),
		parquet.WriteFile(at(t, root, "meta/tasks.parquet"), []task{{0, "tidy"}}),
		parquet.WriteFile(at(t, root, "meta/episodes/chunk-000/file-000.parquet"), episodes),
		parquet.WriteFile(at(t, root, "data.parquet"), rows))
	return root
}

func TestRoundedLengthsDoNotAddUpToAFrame(t *testing.T) {
	videotest.Need(t)
	var episodes []listedEpisode
	var steps []step
	for i := range int64(60) { // 11 frames at 30 a second are 0.3667 s
		episodes = append(episodes, listedEpisode{Index: i, Length: 11, From: 0.367 * float64(i), To: 0.367 * float64(i+1)})
		steps = append(steps, slices.Repeat([]step{{Episode: i}}, 11)...)
	}
	root := leRobotV3(t, "", episodes, steps)
	videotest.Clip(t, at(t, root, "cam.mp4"), 0, 660, "-vf", "settb=1/30,setpts=N", "-r", "30", "-preset", "ultrafast")
	var notes heard
	_, contexts := imported(t, expect.Value(LeRobot(root, []int{55, 59}, notes.note)), Options{}, &notes)
	expectShown(t, contexts[0], "exo1", map[int]int{0: 605})
	expectShown(t, contexts[1], "exo1", map[int]int{0: 649, 10: 659})
}

func TestAShortVideoEndsBeforeTheNextEpisode(t *testing.T) {
	videotest.Need(t)
	steps := slices.Concat(slices.Repeat([]step{{Episode: 0}}, 6), slices.Repeat([]step{{Episode: 1}}, 6))
	root := leRobotV3(t, "", []listedEpisode{{Length: 6, To: 0.4}, {Index: 1, Length: 6, From: 0.4, To: 0.9}}, steps)
	videotest.Clip(t, at(t, root, "cam.mp4"), 0, 9)
	var notes heard
	_, contexts := imported(t, expect.Value(LeRobot(root, nil, notes.note)), Options{}, &notes)
	if a, b := contexts[0].Journal().Frames, contexts[1].Journal().Frames; a != 4 || b != 5 || !strings.Contains(notes.String(), "6 steps in its tables but 4 frames") {
		t.Errorf("%d and %d frames, and the notes:\n%s", a, b, &notes)
	}
	expectShown(t, contexts[1], "exo1", map[int]int{0: 4})
}

func expectSegments(t *testing.T, root, want string) {
	t.Helper()
	var got [][]journal.Segment
	for _, episode := range expect.Value(LeRobot(root, nil, new(heard).note)) {
		got = append(got, episode.Segments)
	}
	if fmt.Sprint(got) != want {
		t.Errorf("segments %v, want %s", got, want)
	}
}

func TestSubtasksByIndexBecomeSegments(t *testing.T) {
	type row struct {
		step
		Subtask int64 `parquet:"subtask_index"`
	}
	type subtask struct {
		Index int64  `parquet:"subtask_index"`
		Text  string `parquet:"subtask"`
	}
	root := leRobotV3(t, "", []listedEpisode{{Length: 4}}, []row{{Subtask: -1}, {Subtask: 1}, {Subtask: 1}, {Subtask: 0}})
	expect.NoError(t, parquet.WriteFile(at(t, root, "meta/subtasks.parquet"), []subtask{{0, "lift"}, {1, "reach"}}))
	expectSegments(t, root, "[[{0 0 tidy} {1 2 reach} {3 3 lift}]]")

	expect.NoError(t, parquet.WriteFile(at(t, root, "meta/subtasks.parquet"), []subtask{{0, "lift"}}))
	_, err := LeRobot(root, nil, new(heard).note)
	expect.Refusal(t, err, "row 1 has subtask 1")
}

func TestSubtasksInTheLanguageColumnBecomeSegments(t *testing.T) {
	type annotation struct {
		Content string  `parquet:"content,optional"`
		Style   string  `parquet:"style,optional"`
		Since   float32 `parquet:"timestamp"`
	}
	type row struct {
		step
		Time     float32      `parquet:"timestamp"`
		Language []annotation `parquet:"language_persistent,list"`
	}
	var rows []row
	for episode, language := range [][]annotation{
		{{"press", "subtask", 0.3}, {"a plan", "plan", 0.2}, {"press", "subtask", 0.1}}, nil, {{"wave", "subtask", 0}},
	} {
		for frame := range 4 {
			rows = append(rows, row{step{Episode: int64(episode)}, float32(frame) / 10, language})
		}
	}
	episodes := []listedEpisode{{Length: 4}, {Index: 1, Length: 4, From: 0.4}, {Index: 2, Length: 4, From: 0.8}}
	root := leRobotV3(t, `, "language_persistent": {"dtype": "language"}`, episodes, rows)
	expectSegments(t, root, "[[{0 0 tidy} {1 2 press} {3 3 press}] [{0 3 tidy}] [{0 3 wave}]]")
}

func TestDepthIsToldByItsFlag(t *testing.T) {
	root := t.TempDir()
	expect.NoError(t,
		os.WriteFile(at(t, root, "meta/tasks.jsonl"), nil, 0o644),
		os.WriteFile(at(t, root, "meta/episodes.jsonl"), []byte(`{"episode_index": 0}`), 0o644),
		os.WriteFile(at(t, root, "meta/info.json"), []byte(`{"codebase_version": "v2.1", "data_path": "d", "video_path": "{video_key}", "features": {
			"front_range": {"dtype": "video", "info": {"is_depth_map": true}},
			"head_z": {"dtype": "video", "video_info": {"video.is_depth_map": true}},
			"depthcam": {"dtype": "video", "info": {"video.is_depth_map": false}},
			"side_depth": {"dtype": "video", "info": null}}}`), 0o644))
	if got := expect.Value(openLeRobot(root)).cameras; !slices.Equal(got, []string{"depthcam"}) {
		t.Errorf("cameras %q", got)
	}
}
