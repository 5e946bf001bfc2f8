package harness_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/goccy/go-yaml"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/memory/harness"
	"rrbench/internal/model"
)

func TestInputsChangeTheMemoryButNotTheView(t *testing.T) {
	for settings, want := range map[string]struct {
		camera string
		frames []int
	}{
		"input: exo4":                              {"exo1", []int{0, 187, 375, 562}},
		"input: EXO10":                             {"exo1", []int{0, 75, 150, 225, 300, 375, 450, 525, 600, 675}},
		"{input: wrist10, frames: 2}":              {"exo1+wrist", []int{0, 375}},
		"{window: 8, frames: 2, cameras: [wrist]}": {"wrist", []int{0, 100}},
		"follow_segments: true":                    {"exo1", []int{0, 50, 100, 150}},
	} {
		s := harness.Defaults()
		if err := yaml.UnmarshalWithOptions([]byte(settings), &s, yaml.Strict()); err != nil {
			t.Fatal(err)
		}
		writer := &spy{}
		view := ofKind(request(t, memory(t, "summary", s, writer), question(1111)), model.Frame)
		if len(view) != 1 || view[0].Picture.Camera != journal.Exo1 || view[0].Picture.Frame != 1111 {
			t.Errorf("%s: the view is %v", settings, view)
		}
		var frames []int
		for _, p := range ofKind(writer.requests[0], model.Frame) {
			if frames = append(frames, p.Picture.Frame); p.Picture.Camera != want.camera {
				t.Errorf("%s: camera %s", settings, p.Picture.Camera)
			}
		}
		last := ofKind(writer.requests[len(writer.requests)-1], model.Frame)
		if !slices.Equal(frames, want.frames) || last[len(last)-1].Picture.Frame != 1111 {
			t.Errorf("%s: frames %v, ending with %v", settings, frames, last)
		}
	}
}

func TestSettingsFromYAML(t *testing.T) {
	s := harness.Defaults()
	if err := yaml.Unmarshal([]byte("{speech: Off, view: false, tagged: {ledger: false}}"), &s); err != nil {
		t.Fatal(err)
	}
	if bool(s.Speech || s.View) || s.Tagged.Ledger || s.Tagged.Entries != harness.Defaults().Tagged.Entries {
		t.Errorf("got %+v", s)
	}
	for _, bad := range []string{"speech: loud", "input: exo5", "window: 0", "window: .nan", "frames: -1", "pictures: 101", "tagged: {entries: 0}", "prompts: nowhere"} {
		s := harness.Defaults()
		if err := yaml.Unmarshal([]byte(bad), &s); err == nil {
			if _, err := harness.New(s, vocab.Standard()); err == nil {
				t.Errorf("%s was accepted", bad)
			}
		}
	}
}

func TestAnOverrideReachesTheRequestAndTheHash(t *testing.T) {
	s := harness.Defaults()
	s.Prompts = t.TempDir()
	if err := os.WriteFile(filepath.Join(s.Prompts, "summary-write.txt"), []byte("version: mine\nUse {words} words."), 0o644); err != nil {
		t.Fatal(err)
	}
	writer := &spy{}
	request(t, memory(t, "summary", s, writer), question(10))
	if !strings.Contains(text(writer.requests...), "Use 800 words.") {
		t.Errorf("the writer got:\n%s", text(writer.requests...))
	}
	for name, changes := range map[string]bool{"summary": true, "tagged": false} {
		if same := slices.Equal(open(t, name, s).Prompts(), open(t, name, harness.Defaults()).Prompts()); same == changes {
			t.Errorf("%s: same prompts is %v", name, same)
		}
	}
}

// The clock is synctest's, so this counts rounds of calls and not real time.
func TestChainIsTheNumberOfRounds(t *testing.T) {
	for name, want := range map[string]int{"tracker": 1, "summary": 7, "tagged": 7, "uniform": 0} {
		synctest.Test(t, func(t *testing.T) {
			m := memory(t, name, harness.Defaults(), &spy{spoil: func(journal.Window, *model.Reply) error { time.Sleep(time.Second); return nil }})
			start := time.Now()
			request(t, m, question(lastFrame))
			if rounds := int(time.Since(start) / time.Second); rounds != want || m.Chain(lastFrame) != want {
				t.Errorf("%s took %d rounds and declares %d, want %d", name, rounds, m.Chain(lastFrame), want)
			}
		})
	}
}

func TestAnUnreadableReplyIsAskedAgainOnceAndMarked(t *testing.T) {
	writer := &spy{spoil: func(w journal.Window, r *model.Reply) error {
		if w.Start == 750 {
			r.Text = "Sorry?"
		}
		return nil
	}}
	var mu sync.Mutex
	var unread []bool
	hooks := harness.Hooks{
		Written: func(_ context.Context, s harness.Snapshot) error {
			mu.Lock()
			defer mu.Unlock()
			unread = append(unread, s.Unread)
			return nil
		},
	}
	m := must[*harness.Memory](t)(open(t, "summary", harness.Defaults()).Memory(story(), writer, hooks))
	request(t, m, question(1500))
	request(t, m, question(1500))
	if len(writer.requests) != 4 || !slices.Equal(unread, []bool{false, true, false}) {
		t.Fatalf("%d calls, unread %v", len(writer.requests), unread)
	}
	if said := ofKind(writer.requests[2], model.Said); len(said) != 1 || said[0].Text != "Sorry?" {
		t.Errorf("the second try holds %v", said)
	}
}
