package importer

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/textfile"
)

// lerobotSet is what a LeRobot dataset's meta/ folder says. Its codec, rate and totals are often wrong, and go unused.
type lerobotSet struct {
	root            string
	info            lerobotInfo
	cameras         []string
	tasks, subtasks map[int]string
	episodes        map[int]episodeFiles
	// shared tells that a file holds many episodes.
	shared bool
}

type lerobotInfo struct {
	Version   string             `json:"codebase_version"`
	ChunkSize int                `json:"chunks_size"`
	DataPath  string             `json:"data_path"`
	VideoPath string             `json:"video_path"`
	Features  map[string]feature `json:"features"`
}

type feature struct {
	Type string `json:"dtype"`
	// Versions differ in where they describe a video.
	Info      videoInfo `json:"info"`
	VideoInfo videoInfo `json:"video_info"`
}

type videoInfo struct {
	Depth      *bool `json:"is_depth_map"`
	VideoDepth *bool `json:"video.is_depth_map"`
}

// depth goes by the name only where the feature does not say.
func (f feature) depth(name string) bool {
	if stated := cmp.Or(f.Info.Depth, f.Info.VideoDepth, f.VideoInfo.Depth, f.VideoInfo.VideoDepth); stated != nil {
		return *stated
	}
	return namedDepth(name)
}

type episodeFiles struct {
	data   string
	videos map[string]Part
}

func openLeRobot(root string) (*lerobotSet, error) {
	set := &lerobotSet{root: root, episodes: map[int]episodeFiles{}}
	path := set.meta("info.json")
	if err := textfile.JSON(path, &set.info); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is not a LeRobot dataset, as it has no meta/info.json", root)
	} else if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(set.info.Features)) {
		if f := set.info.Features[name]; f.Type == "video" && !f.depth(name) {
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
		err = cmp.Or(set.readLabels(".parquet"), set.readEpisodesV3())
	default:
		err = cmp.Or(set.readLabels(".jsonl"), set.readEpisodesV2())
	}
	if err == nil && len(set.episodes) == 0 {
		err = fmt.Errorf("%s lists no episodes", set.meta(""))
	}
	return set, err
}

func (set *lerobotSet) meta(name string) string { return filepath.Join(set.root, "meta", name) }

func (set *lerobotSet) readEpisodesV2() error {
	const usualChunk = 1000
	return textfile.Lines(set.meta("episodes.jsonl"), func(_ int, text []byte) error {
		var line struct {
			Index int `json:"episode_index"`
		}
		if err := textfile.Unmarshal(text, &line); err != nil {
			return err
		}
		fields := map[string]any{"episode_index": line.Index, "episode_chunk": line.Index / cmp.Or(set.info.ChunkSize, usualChunk)}
		return set.addEpisode(line.Index, fields, func(string) (map[string]any, Part) { return fields, Part{} })
	})
}

func (set *lerobotSet) readEpisodesV3() error {
	names := []string{"episode_index", "length", "data/chunk_index", "data/file_index"}
	for _, camera := range set.cameras {
		names = append(names, "videos/"+camera+"/chunk_index", "videos/"+camera+"/file_index", "videos/"+camera+"/from_timestamp")
	}
	files, _ := fs.Glob(os.DirFS(set.meta("episodes")), "*/[^.]*.parquet")
	for _, file := range files {
		path := filepath.Join(set.meta("episodes"), file)
		table, err := needColumns(path, names...)
		if err != nil {
			return err
		}
		ends, err := readColumns(path, lists.Map(set.cameras, func(camera string) string { return "videos/" + camera + "/to_timestamp" })...)
		for row := 0; err == nil && row < len(table["length"]); row++ {
			place := func(prefix string) map[string]any {
				return map[string]any{"chunk_index": table.int(prefix+"/chunk_index", row), "file_index": table.int(prefix+"/file_index", row)}
			}
			err = set.addEpisode(table.int("episode_index", row), place("data"), func(camera string) (map[string]any, Part) {
				prefix := "videos/" + camera
				part := Part{Starts: []float64{table.float(prefix+"/from_timestamp", row)}, Frames: table.int("length", row), End: math.Inf(1)}
				if to := prefix + "/to_timestamp"; ends[to] != nil && ends.float(to, row) > part.Starts[0] {
					part.End = ends.float(to, row)
				}
				return place(prefix), part
			})
		}
		if err != nil {
			return err
		}
	}
	for _, camera := range set.cameras {
		set.chain(camera)
	}
	return nil
}

// chain tells each episode of a camera where those before it in its file start, and ends it before the next.
func (set *lerobotSet) chain(camera string) {
	byFile := map[string][]float64{}
	for _, files := range set.episodes {
		part := files.videos[camera]
		byFile[part.Path] = append(byFile[part.Path], part.Starts[0])
	}
	for path, starts := range byFile {
		byFile[path] = lists.Distinct(starts)
	}
	for _, files := range set.episodes {
		part := files.videos[camera]
		starts := byFile[part.Path]
		at, _ := slices.BinarySearch(starts, part.Starts[0])
		part.Starts = starts[:at+1]
		if at+1 < len(starts) {
			part.End = min(part.End, starts[at+1])
		}
		files.videos[camera] = part
	}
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
