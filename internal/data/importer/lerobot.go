package importer

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/sys/lists"
)

// LeRobot lists the wanted episodes of a LeRobot dataset, or all whose files are there.
func LeRobot(root string, wanted []int, note Notes) ([]Episode, error) {
	set, err := openLeRobot(root)
	if err != nil {
		return nil, err
	}
	set.noteUnread(note)
	for _, index := range wanted {
		if _, ok := set.episodes[index]; !ok {
			return nil, fmt.Errorf("%s has no episode %d: it lists %s", root, index, ranges(slices.Collect(maps.Keys(set.episodes))))
		}
	}
	indices := wanted
	if len(wanted) == 0 {
		indices = slices.Collect(maps.Keys(set.episodes))
	}
	present, err := set.present(lists.Distinct(indices), len(wanted) > 0, note)
	if err != nil {
		return nil, err
	}
	var episodes []Episode
	var loaded string
	var segments map[int][]journal.Segment
	for i, index := range present {
		files := set.episodes[index]
		if files.data != loaded { // in v3.0, consecutive episodes share a file
			segments, err = set.readSegments(files.data, index)
			if err != nil {
				return nil, err
			}
			loaded = files.data
		}
		own := segments[index]
		if len(own) == 0 {
			return nil, fmt.Errorf("%s has no rows of episode %d", files.data, index)
		}
		episodes = append(episodes, Episode{
			Name: fmt.Sprintf("episode_%06d", index), Videos: files.videos, Segments: own,
			Steps: own[len(own)-1].End + 1, Follows: i > 0 && present[i-1] == index-1,
		})
	}
	return episodes, nil
}

// noteUnread names the pictures and annotations that no context gets.
func (set *lerobotSet) noteUnread(note Notes) {
	for _, name := range slices.Sorted(maps.Keys(set.info.Features)) {
		switch f := set.info.Features[name]; {
		case f.Type == "image":
			note("camera %s is left out, as it is stored as pictures and not as video", name)
		case f.Type == "video" && f.depth(name):
			note("camera %s is left out, as it is depth", name)
		case name == subtaskColumn && len(set.subtasks) == 0:
			note("subtasks are left out, as meta/ has no subtasks.parquet or subtasks.jsonl with their texts")
		}
	}
}

// present keeps the episodes whose files are there, and drops the cameras that have no files at all.
func (set *lerobotSet) present(indices []int, needAll bool, note Notes) ([]int, error) {
	var absentCameras []string
	for _, camera := range set.cameras {
		if !slices.ContainsFunc(indices, func(i int) bool { return !absent(set.episodes[i].videos[camera].Path) }) {
			absentCameras = append(absentCameras, camera)
		}
	}
	if len(absentCameras) == len(set.cameras) {
		return nil, fmt.Errorf("%s has no video files for episodes %s; the first would be %s. Download its videos/ folder too",
			set.root, ranges(indices), set.episodes[indices[0]].videos[set.cameras[0]].Path)
	}
	for _, camera := range absentCameras {
		note("camera %s has no video files, and is left out", camera)
		for _, files := range set.episodes {
			delete(files.videos, camera)
		}
	}
	var present, missing []int
	var example string
	for _, index := range indices {
		if path := set.episodes[index].firstAbsent(); path != "" {
			missing, example = append(missing, index), cmp.Or(example, path)
		} else {
			present = append(present, index)
		}
	}
	if len(missing) > 0 && (needAll || len(present) == 0) {
		return nil, fmt.Errorf("files of episodes %s are missing, such as %s: download them, or choose other --episodes", ranges(missing), example)
	} else if len(missing) > 0 {
		note("%d of %d episodes are left out because their files are missing (%s), such as %s", len(missing), len(indices), ranges(missing), example)
	}
	return present, nil
}

func (f episodeFiles) firstAbsent() string {
	for _, camera := range slices.Sorted(maps.Keys(f.videos)) {
		if absent(f.videos[camera].Path) {
			return f.videos[camera].Path
		}
	}
	if absent(f.data) {
		return f.data
	}
	return ""
}

func absent(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// ranges gives "0, 3-99".
func ranges(numbers []int) string {
	const most = 8
	numbers = slices.Sorted(slices.Values(numbers))
	var parts []string
	for first, i := 0, 0; i < len(numbers); i++ {
		if i+1 < len(numbers) && numbers[i+1] == numbers[i]+1 {
			continue
		}
		part := fmt.Sprint(numbers[first])
		if i > first {
			part += fmt.Sprint("-", numbers[i])
		}
		parts, first = append(parts, part), i+1
	}
	if len(parts) > most {
		parts = append(parts[:most], "...")
	}
	return strings.Join(parts, ", ")
}
