package cli

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/model/modeltest"
	"rrbench/internal/run/store"
)

// inProcess runs a command in this process, and gives all that it printed, its error included.
func inProcess(t *testing.T, args ...string) (string, error) {
	var out bytes.Buffer
	root := newRoot()
	root.SetArgs(args)
	root.SetOut(&out)
	root.SetErr(&out)
	err := root.ExecuteContext(t.Context())
	if err != nil {
		out.WriteString(err.Error())
	}
	return out.String(), err
}

func mustRun(t *testing.T, args ...string) string {
	t.Helper()
	out, err := inProcess(t, args...)
	if err != nil {
		t.Fatalf("rrbench %s: %s", args[0], out)
	}
	return out
}

func TestNoKeyIsStoredOrShown(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("OPENAI_API_KEY", "PLANTED-in-the-environment")
	server := modeltest.Start(behaviours["echoing"])
	defer server.Close()
	mustRun(t, "generate", "--out=data", "--contexts=2", "--family=find")
	command := []string{"run", "--data=data", "--out=run", "--model=openai/tiny", "--method=none,uniform", "--limit=2",
		"--set=profile.key_env=OPENAI_API_KEY",
		"--base-url=" + server.URL("openai") + "?token=PLANTED-in-the-url"}
	seen, err := inProcess(t, command...)
	if err == nil || server.Calls()[0].Key != "PLANTED-in-the-environment" {
		t.Fatalf("the server must get the key and refuse uniform's calls: %s", seen)
	}
	seen += mustRun(t, append([]string{"submit", "--shards=2", "--dry-run", "--"}, append(command, "--out=other")...)...)
	seen += mustRun(t, "results", "run", "--format=jsonl")

	files, _ := filepath.Glob("run/*")
	for _, file := range files {
		content, _ := os.ReadFile(file)
		seen += string(content)
	}
	calls := storedCalls(t, "run") // which the file may hold compressed
	if strings.Count(calls, "you sent [hidden] to") < 4 {
		t.Errorf("the echoes were not stored: %s", calls)
	}
	if _, after, found := strings.Cut(seen+calls, "PLANTED"); found {
		t.Errorf("a key shows: PLANTED%.30s", after)
	}
}

func storedCalls(t *testing.T, dir string) string {
	s, err := store.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	calls, _ := s.Dearest(math.MaxInt32)
	text, _ := json.Marshal(calls)
	return string(text)
}

func TestAWriterGetsTheReadersKeyOnlyOnItsServer(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("LAB", "lab-key")
	shared, other := modeltest.Start(nil), modeltest.Start(nil)
	defer shared.Close()
	defer other.Close()
	mustRun(t, "generate", "--out=data", "--contexts=1", "--family=find")
	command := []string{"run", "--data=data", "--model=openai/reader", "--writer-model=openai/writer", "--method=summary", "--limit=1",
		"--base-url=" + shared.URL("openai"), "--set=profile.key_env=LAB"}
	mustRun(t, append(command, "--out=a")...)
	mustRun(t, append(command, "--out=b", "--writer-base-url="+other.URL("openai"))...)
	for server, want := range map[*modeltest.Server]string{shared: "lab-key", other: ""} {
		calls := server.Calls()
		if len(calls) == 0 || slices.ContainsFunc(calls, func(c modeltest.Call) bool { return c.Key != want }) {
			t.Errorf("not every one of %d calls had the key %q", len(calls), want)
		}
	}
}
