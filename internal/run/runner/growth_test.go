package runner_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/memory/catalog"
	"rrbench/internal/memory/tracker"
	"rrbench/internal/model"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/expect"
	"rrbench/internal/sys/folder"
	"rrbench/internal/track/runtest"
)

// looped gives a dataset of one recording that repeats for some minutes, with one query at its end.
func looped(t testing.TB, context string, minutes int) string {
	dir, last := runtest.Copy(t, data), minutes*60*25-1
	for _, name := range []string{"context.json", "timeline.json"} {
		path := filepath.Join(dir, "contexts", context, name)
		var file map[string]any
		expect.NoError(t, json.Unmarshal(expect.Value(os.ReadFile(path)), &file))
		frames := file["frames"].(float64)
		loops := last/int(frames) + 1
		for key, value := range file {
			file[key] = repeat(value, frames, loops)
		}
		file["frames"] = loops * int(frames)
		expect.NoError(t, os.WriteFile(path, expect.Value(json.Marshal(file)), 0o644))
	}
	query := fmt.Sprintf(`{"id": "q", "family": "find", "context": %q, "frame": %d, "query": "Fetch the mug.", "truth": [{"category": "mug", "surface": "bed"}]}`, context, last)
	expect.NoError(t, os.WriteFile(filepath.Join(dir, "queries.jsonl"), []byte(query), 0o644))
	return dir
}

// repeat loops a list of timed things, or a list of such lists, and leaves anything else as it is.
func repeat(value any, frames float64, loops int) any {
	items, ok := value.([]any)
	if !ok {
		return value
	}
	var all []any
	for loop := range loops {
		for _, item := range items {
			if later, timed := delay(item, float64(loop)*frames); timed {
				all = append(all, later)
			} else if loop == 0 {
				all = append(all, repeat(item, frames, loops))
			}
		}
	}
	return all
}

func delay(item any, frames float64) (later any, timed bool) {
	if keyframe, ok := item.([]any); ok && len(keyframe) > 0 {
		frame, timed := keyframe[0].(float64)
		return append([]any{frame + frames}, keyframe[1:]...), timed
	}
	fields, _ := item.(map[string]any)
	fields = maps.Clone(fields)
	for key, by := range map[string]float64{"frame": frames, "start": frames, "end": frames, "t": frames / 25} {
		if value, ok := fields[key].(float64); ok {
			fields[key], timed = value+by, true
		}
	}
	return fields, timed
}

func runLooped(t testing.TB, data, method string) (dir string, bytes float64) {
	dir = runtest.Plan{Data: data, Settings: []string{"model=sim/noisy", "method=" + method}}.Run(t)
	return dir, float64(expect.Value(os.Stat(filepath.Join(dir, folder.RunFile))).Size())
}

// Storing the whole text after each window took 16 times the bytes for tagged here.
func TestARunGrowsInStepWithItsRecording(t *testing.T) {
	short, long := looped(t, "moves000_0", 30), looped(t, "moves000_0", 180)
	for _, method := range []string{"log", "tagged"} {
		_, small := runLooped(t, short, method)
		if _, large := runLooped(t, long, method); large > 7*small {
			t.Errorf("%s: %.0f bytes became %.0f at 6 times the length", method, small, large)
		}
	}
}

func TestAMemorysChaptersAddUpToIt(t *testing.T) {
	data := looped(t, "moves000_0", 20)
	dir, _ := runLooped(t, data, "log,tracker")
	s, rows := open(t, dir), load(t, dir).Rows
	log := store.Text(expect.Value(s.Windows(rows[0].Memory)), 0)
	if given := expect.Value(s.Calls(rows[0].Calls...))[0].Request.Parts; log == "" || !slices.ContainsFunc(given, func(p model.Part) bool { return p.Text == "Your memory:\n"+log }) {
		t.Errorf("the reader was not given the stored log:\n%s", log)
	}
	windows := expect.Value(s.Windows(rows[1].Memory))
	first, second := windows[tracker.Chapter-1].Text, windows[len(windows)-1].Text
	if text := store.Text(windows, 0); text != first+"\n"+second || strings.Contains(second, first) {
		t.Errorf("two chapters came to:\n%s", text)
	}
}

// BenchmarkLongRecording is one question about a looped recording. The robot is given a command
// about once in ten minutes in moves000_0, and every minute in tasks000_0.
func BenchmarkLongRecording(b *testing.B) {
	for _, context := range []string{"moves000_0", "tasks000_0"} {
		for _, hours := range []int{1, 8} {
			data := looped(b, context, 60*hours)
			for _, method := range catalog.Names() {
				b.Run(fmt.Sprintf("%s/%dh/%s", context, hours, method), func(b *testing.B) {
					for b.Loop() {
						_, bytes := runLooped(b, data, method)
						b.ReportMetric(bytes/1e6, "MB")
					}
				})
			}
		}
	}
}
