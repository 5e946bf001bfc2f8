package harness_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"rrbench/internal/memory/harness"
	"rrbench/internal/model"
	"rrbench/internal/sys/expect"
)

// python is a plug-in, given the body of a function from a message m to its answer.
func python(t *testing.T, body string) string {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("needs python3")
	}
	path := filepath.Join(t.TempDir(), "plugin.py")
	program := "import json, sys\nhoard = []\ndef answer(m):" + strings.ReplaceAll(body, "\t\t", "  ") +
		"\nfor line in sys.stdin:\n  m = json.loads(line)\n  print(json.dumps({'id': m['id'], **answer(m)}), flush=True)\n"
	expect.NoError(t, os.WriteFile(path, []byte(program), 0o644))
	return "exec:python3 -S " + path
}

// The program never forgets a message, and tells all that it has ever had.
func TestNeitherAQueryNorALaterMomentLeaksThroughSnapshots(t *testing.T) {
	hoarder := python(t, `
		hoard.append(m)
		loaded = [s for h in hoard if h["op"] == "load" for s in h["states"]]
		if m["op"] == "hello": return {"protocol": 1, "snapshots": True}
		if m["op"] == "write": return {"state": [m["window"]["pictures"][-1]["frame"], "zanzibar" in json.dumps(hoard)]}
		if m["op"] == "recall": return {"answer": {"Latest": max(s[0] for s in loaded), "Overheard": any(s[1] for s in loaded), "Sent": len(loaded)}}
		return {}`)
	s := harness.Defaults()
	s.Plugin.Processes = 1
	m := memory(t, hoarder, s, nil)
	ask := func(frame int) (sent int) {
		said, err := m.Reading(harness.Reader{}).Answer(t.Context(), question(frame), "Tell.", nil, accept)
		var told struct {
			Latest, Sent int
			Overheard    bool
		}
		if err != nil || json.Unmarshal([]byte(said), &told) != nil || told.Latest != frame || told.Overheard {
			t.Errorf("at frame %d it knew %s (%v)", frame, said, err)
		}
		return told.Sent
	}
	// The window that was cut short for the first question is replaced, and no other is sent twice.
	if first, again, later := ask(2000), ask(2000), ask(lastFrame); first != 3 || again != 3 || later != 3+5 {
		t.Errorf("it had been sent %d, %d and %d states", first, again, later)
	}
	var group sync.WaitGroup
	for _, frame := range []int{2000, lastFrame, 700, 3000, 700, lastFrame, 2000} {
		group.Go(func() { ask(frame) })
	}
	group.Wait()
}

func TestAPluginsTurnsShareOneBudget(t *testing.T) {
	talker := python(t, `
		if m["op"] == "hello": return {"protocol": 1, "independent": True, "guides": {"more": "Say more."}}
		if m["op"] == "write": return {"state": m["budget"], "keep": [m["window"]["pictures"][0]["frame"]]}
		if not m["replies"]: return {"ask": {"guide": "more", "text": "a" * 400, "pictures": [{"frame": 750, "crop": [0, 0, 0.5, 0.5]}]}}
		return {"text": f"{m['state'][0]} {m['left']} {m['replies'][0]} {m['view']['frame']} " + "b" * 4000}`)
	reader := &scripted{replies: []string{"more", "There."}}
	r := reading(t, talker, household(1000), nil, harness.Reader{Model: reader})
	expect.Value(r.Answer(t.Context(), question(lastFrame), "Say where.", nil, accept))
	turn, final := reader.requests[0], reader.requests[1]
	if !strings.HasSuffix(text(turn), "Say more.\n") || !strings.Contains(text(final), "1000 500 more 4999 bbb") || final.Pictures()[0].Crop != (model.Crop{0, 0, 0.5, 0.5}) {
		t.Errorf("got:\n%s", text(turn, final))
	}
	if r.Tokens != 1000 || remembered(final) != 1000 || r.Cut != 505 {
		t.Errorf("%d tokens, %d cut", r.Tokens, r.Cut)
	}
}
