package importer

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/sys/lists"
)

var videoExtensions = []string{
	".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".ts", ".mts", ".m2ts", ".mpg", ".mpeg", ".wmv", ".flv", ".3gp", ".ogv", ".mxf",
}

// Videos lists a video file, or those of a folder in the order of their names. Subtitles named
// after a video give the utterances. A single file may instead be given utterances and a wrist video.
func Videos(path, utterances, wrist string, note Notes) ([]Episode, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		siblings, _ := os.ReadDir(filepath.Dir(path)) // a folder that cannot be listed has no subtitles
		if utterances == "" {
			utterances, err = subtitles(path, siblings, note)
		}
		episode := videoEpisode(path, utterances)
		if wrist != "" {
			episode.Videos[journal.Wrist] = Part{Path: wrist}
		}
		return []Episode{episode}, err
	}
	if utterances != "" || wrist != "" {
		return nil, errors.New("--utterances and --wrist go with one video; in a folder, give each video's subtitles its name")
	}
	return videosIn(path, note)
}

func videosIn(folder string, note Notes) ([]Episode, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(entries, byName())
	var episodes []Episode
	var unused []string
	used := map[string]bool{}
	for _, entry := range entries {
		if !hasExtension(entry, videoExtensions) {
			continue
		}
		file := filepath.Join(folder, entry.Name())
		utterances, err := subtitles(file, entries, note)
		if err != nil {
			return nil, err
		}
		episodes, used[filepath.Base(utterances)] = append(episodes, videoEpisode(file, utterances)), true
	}
	if len(episodes) == 0 {
		return nil, fmt.Errorf("%s holds no video: no name in it ends in %s", folder, strings.Join(videoExtensions, ", "))
	}
	for _, entry := range entries {
		if name := entry.Name(); !used[name] && !hasExtension(entry, videoExtensions) && !strings.HasPrefix(name, ".") {
			unused = append(unused, name)
		}
	}
	if len(unused) > 0 {
		note("other files and folders are not read: %s", lists.Few(unused, ", "))
	}
	return episodes, nil
}

func videoEpisode(path, utterances string) Episode {
	return Episode{Name: stem(path), Videos: map[string]Part{journal.Exo1: {Path: path}}, Utterances: utterances, Follows: true}
}

// hasExtension passes over hidden files, such as the "._clip.mp4" that macOS leaves on other disks.
func hasExtension(entry os.DirEntry, extensions []string) bool {
	name := strings.ToLower(entry.Name())
	return !entry.IsDir() && !strings.HasPrefix(name, ".") && slices.Contains(extensions, filepath.Ext(name))
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
