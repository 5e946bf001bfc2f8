package importer

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/language"
)

var subtitleExtensions = []string{".srt", ".vtt"}

// subtitles finds a video's subtitles among the files beside it: k.srt before k.en.srt, and that before another language.
func subtitles(video string, siblings []os.DirEntry, note Notes) (string, error) {
	byLanguage := map[string]string{}
	var names []string
	for _, entry := range siblings {
		if !hasExtension(entry, subtitleExtensions) {
			continue
		}
		name := entry.Name()
		lang, ok := languageOf(name, filepath.Base(video))
		if !ok || (lang != "" && hasOwnVideo(name, siblings)) {
			continue
		}
		names = append(names, name)
		if known := byLanguage[lang]; known == "" || len(name) < len(known) { // k.en.srt before k.en.forced.srt
			byLanguage[lang] = name
		}
	}
	if len(names) == 0 {
		return "", nil
	}
	chosen := cmp.Or(byLanguage[""], byLanguage["en"])
	if len(byLanguage) == 1 {
		chosen = slices.Collect(maps.Values(byLanguage))[0]
	}
	if chosen == "" {
		return "", fmt.Errorf("%s has subtitles in several languages (%s): name one %s%s, or give it with --utterances",
			video, strings.Join(names, ", "), stem(video), filepath.Ext(names[0]))
	}
	note("utterances come from %s", chosen)
	return filepath.Join(filepath.Dir(video), chosen), nil
}

// languageOf tells whether subtitles are named after a video, and their language if the name has one.
func languageOf(subtitles, video string) (lang string, ok bool) {
	name, video := strings.ToLower(stem(subtitles)), strings.ToLower(video)
	if name == stem(video) || name == video {
		return "", true
	}
	rest, ok := strings.CutPrefix(name, stem(video)+".")
	if !ok {
		return "", false
	}
	if end := strings.IndexAny(rest, ".-_"); end >= 0 {
		rest = rest[:end]
	}
	base, err := language.ParseBase(rest)
	return base.String(), err == nil
}

func hasOwnVideo(subtitles string, siblings []os.DirEntry) bool {
	return slices.ContainsFunc(siblings, func(entry os.DirEntry) bool {
		return hasExtension(entry, videoExtensions) && strings.EqualFold(stem(entry.Name()), stem(subtitles))
	})
}
