package importer

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rrbench/internal/data/video/videotest"
	"rrbench/internal/sys/expect"
	"rrbench/internal/sys/lists"
)

func folderOf(t *testing.T, names string) string {
	dir := t.TempDir()
	for _, name := range strings.Fields(names) {
		expect.NoError(t, os.WriteFile(filepath.Join(dir, name), nil, 0o644))
	}
	return dir
}

func namesOf(episodes []Episode) string {
	return strings.Join(lists.Map(episodes, func(e Episode) string { return e.Name }), " ")
}

func TestSubtitlesAreFoundUnderTheirUsualNames(t *testing.T) {
	for beside, want := range map[string]string{
		"k.en.vtt":                    "k.en.vtt",
		"K.SRT k.en.vtt":              "K.SRT",
		"k.mp4.srt":                   "k.mp4.srt",
		"k.de.srt k.en-orig.vtt":      "k.en-orig.vtt",
		"k.eng.forced.srt k.eng.srt":  "k.eng.srt",
		"k.pt_BR.srt":                 "k.pt_BR.srt",
		"k.cam.mp4 k.cam.srt":         ".",
		"k.part2.srt k2.srt k.en.txt": ".",
	} {
		episodes := expect.Value(Videos(filepath.Join(folderOf(t, "k.mp4 "+beside), "k.mp4"), "", "", new(heard).note))
		if got := filepath.Base(episodes[0].Utterances); got != want {
			t.Errorf("among %s: %s, want %s", beside, got, want)
		}
	}
	_, err := Videos(folderOf(t, "k.mp4 k.de.srt k.fr.srt"), "", "", new(heard).note)
	expect.Refusal(t, err, "several languages (k.de.srt, k.fr.srt)")
}

func TestAFolderIsListedInTheOrderOfItsRecordings(t *testing.T) {
	for _, want := range []string{"GX010001 GX020001 GH010002", "GOPR0007 GP010007 GOPR0008", "part2 part10"} {
		dir := folderOf(t, strings.ReplaceAll(want+" ", " ", ".MP4 "))
		if got := namesOf(expect.Value(Videos(dir, "", "", new(heard).note))); got != want {
			t.Errorf("%s, want %s", got, want)
		}
	}
}

func TestWhatAFolderHoldsBesidesIsNamed(t *testing.T) {
	var notes heard
	episodes := expect.Value(Videos(folderOf(t, "a.mpg a.srt b.insv said.srt .hidden"), "", "", notes.note))
	if namesOf(episodes) != "a" || !strings.Contains(notes.String(), "not read: b.insv, said.srt") {
		t.Errorf("%s, and the notes:\n%s", namesOf(episodes), &notes)
	}
}

func TestRecordingTimesOrderVideosIfAllHaveOne(t *testing.T) {
	videotest.Need(t)
	dir := t.TempDir()
	sorted := func() string {
		episodes := expect.Value(Videos(dir, "", "", new(heard).note))
		expect.NoError(t, SortByTime(t.Context(), episodes, new(heard).note))
		return namesOf(episodes)
	}
	videotest.Clip(t, filepath.Join(dir, "a.mp4"), 0, 1, "-metadata", "creation_time=2025-03-01T10:00:00Z")
	videotest.Clip(t, filepath.Join(dir, "b.mkv"), 0, 1, "-metadata", "creation_time=2025-03-01T09:00:00Z")
	videotest.Clip(t, filepath.Join(dir, "c.mov"), 0, 1, "-metadata", "creation_time=2025-06-01T00:00:00Z",
		"-movflags", "use_metadata_tags", "-metadata", "com.apple.quicktime.creationdate=2025-03-01T11:30:00+0200")
	if got := sorted(); got != "b c a" {
		t.Errorf("by time: %s", got)
	}
	videotest.Clip(t, filepath.Join(dir, "d.mp4"), 0, 1)
	if got := sorted(); got != "a b c d" {
		t.Errorf("with a video that has no time: %s", got)
	}
}
