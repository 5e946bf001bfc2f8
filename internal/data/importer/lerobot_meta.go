package importer

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"rrbench/internal/sys/textfile"
)

// lerobotSet is what a LeRobot dataset's meta/ folder says. Its codec, rate and totals are often wrong, and go unused.
type lerobotSet struct {
	root     string
	info     lerobotInfo
	cameras  []string
	tasks    map[int]string
	episodes map[int]episodeFiles
	// shared tells that a file holds many episodes.
	shared bool
}

type lerobotInfo struct {
	Version   string `json:"codebase_version"`
	ChunkSize int    `json:"chunks_size"`
	DataPath  string `json:"data_path"`
	VideoPath string `json:"video_path"`
	Features  map[string]struct {
		Type string `json:"dtype"`
	} `json:"features"`
}

type episodeFiles struct {
	data   string
	videos map[string]Part
}

func openLeRobot(root string) (*lerobotSet, error) {
	set := &lerobotSet{root: root, tasks: map[int]string{}, episodes: map[int]episodeFiles{}}
	path := set.meta("info.json")
	if err := textfile.JSON(path, &set.info); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is not a LeRobot dataset, as it has no meta/info.json", root)
	} else if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(set.info.Features)) {
		if set.info.Features[name].Type == "video" && !isDepth(name) {
			set.cameras = append(set.cameras, name)
		}
	}
	var err error
	switch version := set.info.Version; {
	case !slices.Contains([]string{"v2.0", "v2.1", "v3.0"}, version):
		err = fmt.Errorf("%s: version %q cannot be read: convert the dataset to v2.0, v2.1 or v3.0", path, version)
	case len(set.cameras) == 0:
		err = fmt.Errorf(`%s: no feature is a colour video; pictures of type "image" must be encoded as videos first`, path)
	case version == "v3.0":
		set.shared = true
		err = cmp.Or(set.readTasksV3(), set.readEpisodesV3())
	default:
		err = set.readV2()
	}
	if err == nil && len(set.episodes) == 0 {
		err = fmt.Errorf("%s lists no episodes", set.meta(""))
	}
	return set, err
}

func isDepth(camera string) bool { return strings.Contains(strings.ToLower(camera), "depth") }

func (set *lerobotSet) meta(name string) string { return filepath.Join(set.root, "meta", name) }

func (set *lerobotSet) readV2() error {
	const usualChunk = 1000
	tasksErr := textfile.Lines(set.meta("tasks.jsonl"), func(_ int, text []byte) error {
		var line struct {
			Index int    `json:"task_index"`
			Task  string `json:"task"`
		}
		err := textfile.Unmarshal(text, &line)
		set.tasks[line.Index] = line.Task
		return err
	})
	return cmp.Or(tasksErr, textfile.Lines(set.meta("episodes.jsonl"), func(_ int, text []byte) error {
		var line struct {
			Index int `json:"episode_index"`
		}
		if err := textfile.Unmarshal(text, &line); err != nil {
			return err
		}
		fields := map[string]any{"episode_index": line.Index, "episode_chunk": line.Index / cmp.Or(set.info.ChunkSize, usualChunk)}
		return set.addEpisode(line.Index, fields, func(string) (map[string]any, Part) { return fields, Part{} })
	}))
}

func (set *lerobotSet) readTasksV3() error {
	const index, pandasIndex = "task_index", "__index_level_0__"
	path := set.meta("tasks.parquet")
	table, err := readColumns(path, index, pandasIndex, "task")
	if err != nil {
		return err
	}
	texts := table["task"]
	if texts == nil {
		texts = table[pandasIndex]
	}
	if texts == nil || table[index] == nil {
		return fmt.Errorf("%s needs the columns %s and %s", path, index, pandasIndex)
	}
	for row, text := range texts {
		set.tasks[table.int(index, row)] = text.String()
	}
	return nil
}

func (set *lerobotSet) readEpisodesV3() error {
	names := []string{"episode_index", "length", "data/chunk_index", "data/file_index"}
	for _, camera := range set.cameras {
		names = append(names, "videos/"+camera+"/chunk_index", "videos/"+camera+"/file_index", "videos/"+camera+"/from_timestamp")
	}
	files, _ := fs.Glob(os.DirFS(set.meta("episodes")), "*/[^.]*.parquet")
	for _, file := range files {
		table, err := needColumns(filepath.Join(set.meta("episodes"), file), names...)
		for row := 0; err == nil && row < len(table["length"]); row++ {
			place := func(prefix string) map[string]any {
				return map[string]any{"chunk_index": table.int(prefix+"/chunk_index", row), "file_index": table.int(prefix+"/file_index", row)}
			}
			err = set.addEpisode(table.int("episode_index", row), place("data"), func(camera string) (map[string]any, Part) {
				return place("videos/" + camera), Part{Start: table.float("videos/"+camera+"/from_timestamp", row), Frames: table.int("length", row)}
			})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addEpisode fills the path templates with the fields of the data file, and of each camera's video.
func (set *lerobotSet) addEpisode(index int, data map[string]any, video func(camera string) (map[string]any, Part)) (err error) {
	files := episodeFiles{videos: map[string]Part{}}
	files.data, err = set.fill(set.info.DataPath, data)
	if err != nil {
		return err
	}
	for _, camera := range set.cameras {
		fields, part := video(camera)
		fields["video_key"] = camera
		part.Path, err = set.fill(set.info.VideoPath, fields)
		if err != nil {
			return err
		}
		files.videos[camera] = part
	}
	set.episodes[index] = files
	return nil
}

// placeholder is the part of Python's format strings that the templates use.
var placeholder = regexp.MustCompile(`\{(\w+)(?::(\d{0,2})d)?\}`)

func (set *lerobotSet) fill(template string, fields map[string]any) (string, error) {
	path := placeholder.ReplaceAllStringFunc(template, func(text string) string {
		parts := placeholder.FindStringSubmatch(text)
		if value, ok := fields[parts[1]]; ok {
			return fmt.Sprintf("%"+parts[2]+"v", value)
		}
		return text
	})
	if strings.Contains(path, "{") || !filepath.IsLocal(path) {
		return "", fmt.Errorf("the template %q in %s gives no path inside the dataset", template, set.meta("info.json"))
	}
	return filepath.Join(set.root, path), nil
}
