package cli

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/data/video/videotest"
	"rrbench/internal/model/modeltest"
	"rrbench/internal/track/ask"
)

func TestAskCitesFramesAndKeepsItsMemory(t *testing.T) {
	videotest.Need(t)
	server := modeltest.Start(func(c modeltest.Call) modeltest.Answer {
		if strings.Contains(c.Text(), "The user asks") {
			return modeltest.Answer{Text: `{"explanation": "", "answer": "On the desk.", "times": [2.4, 500]}`}
		}
		return modeltest.Fitting(c)
	})
	defer server.Close()
	path := filepath.Join(t.TempDir(), "my 'clip'.mp4")
	videotest.Clip(t, path, 0, 80)
	if err := os.WriteFile(strings.TrimSuffix(path, "mp4")+"srt", []byte("1\n00:00:03,000 --> 00:00:04,000\nFetch the mug.\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	asked := func(question string, more ...string) (answer ask.Answer) {
		t.Helper()
		var out, log bytes.Buffer
		root := newRoot()
		root.SetArgs(append([]string{"ask", path, question, "--model", "openai/local", "--base-url", server.URL("openai"), "--format", "json"}, more...))
		root.SetOut(&out)
		root.SetErr(&log)
		if err := root.ExecuteContext(t.Context()); err != nil || json.Unmarshal(out.Bytes(), &answer) != nil {
			t.Fatalf("%v\n%s%s", err, &out, &log)
		}
		return answer
	}

	answer := asked("Where is the mug?")
	if answer.Text != "On the desk." || len(answer.Frames) != 1 || answer.Frames[0].Index != 25 {
		t.Fatalf("answer %+v", answer)
	}
	cited, _ := os.ReadFile(answer.Frames[0].Path)
	calls := server.Calls()
	sent := slices.ContainsFunc(calls, func(c modeltest.Call) bool {
		return slices.ContainsFunc(c.Pictures(), func(picture []byte) bool { return bytes.Equal(picture, cited) })
	})
	if !sent || videotest.Number(videotest.Decode(t, cited)) != 25 || len(calls) < 5 || !strings.Contains(calls[len(calls)-1].Text(), "Fetch the mug.") {
		t.Errorf("%d calls; the cited picture was sent: %v; the reader got\n%s", len(calls), sent, calls[len(calls)-1].Text())
	}

	moved := filepath.Join(filepath.Dir(path), "moved.mp4")
	if err := os.Rename(path, moved); err != nil {
		t.Fatal(err)
	}
	subtitles := strings.TrimSuffix(path, "mp4") + "srt"
	path = moved
	asked("And the pen?", "--utterances", subtitles)
	if more := len(server.Calls()) - len(calls); more != 1 {
		t.Errorf("a second question took %d calls", more)
	}
}
