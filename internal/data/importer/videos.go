package importer

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"rrbench/internal/core/journal"
)

var (
	videoExtensions    = []string{".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".ts", ".mts"}
	subtitleExtensions = []string{".srt", ".vtt"}
)

// Videos lists a video file, or those of a folder in the order of their names. Subtitles of the
// same name give the utterances. A single file may instead be given utterances and a wrist video.
func Videos(path, utterances, wrist string, note Notes) ([]Episode, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		siblings, _ := os.ReadDir(filepath.Dir(path)) // a folder that cannot be listed has no subtitles
		if utterances == "" {
			utterances = subtitles(path, siblings, note)
		}
		episode := videoEpisode(path, utterances)
		if wrist != "" {
			episode.Videos[journal.Wrist] = Part{Path: wrist}
		}
		return []Episode{episode}, nil
	}
	if utterances != "" || wrist != "" {
		return nil, errors.New("--utterances and --wrist go with one video; in a folder, give each video's subtitles its name")
	}
	entries, err := os.ReadDir(path)
	slices.SortStableFunc(entries, byNumberedName())
	var episodes []Episode
	for _, entry := range entries {
		if file := filepath.Join(path, entry.Name()); hasExtension(entry, videoExtensions) {
			episodes = append(episodes, videoEpisode(file, subtitles(file, entries, note)))
		}
	}
	if err == nil && len(episodes) == 0 {
		err = fmt.Errorf("%s holds no video: no name in it ends in %s", path, strings.Join(videoExtensions, ", "))
	}
	return episodes, err
}

// byNumberedName puts part2 before part10.
func byNumberedName() func(a, b os.DirEntry) int {
	order := collate.New(language.Und, collate.Numeric)
	return func(a, b os.DirEntry) int { return order.CompareString(a.Name(), b.Name()) }
}

func videoEpisode(path, utterances string) Episode {
	return Episode{Name: stem(path), Videos: map[string]Part{journal.Exo1: {Path: path}}, Utterances: utterances, Follows: true}
}

func subtitles(video string, siblings []os.DirEntry, note Notes) string {
	for _, entry := range siblings {
		if hasExtension(entry, subtitleExtensions) && stem(entry.Name()) == stem(video) {
			note("utterances come from %s", entry.Name())
			return filepath.Join(filepath.Dir(video), entry.Name())
		}
	}
	return ""
}

// hasExtension passes over hidden files, such as the "._clip.mp4" that macOS leaves on other disks.
func hasExtension(entry os.DirEntry, extensions []string) bool {
	name := strings.ToLower(entry.Name())
	return !entry.IsDir() && !strings.HasPrefix(name, ".") && slices.Contains(extensions, filepath.Ext(name))
}

func stem(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
