package cli

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/sjson"

	"rrbench/internal/sys/expect"
)

// FuzzDamagedDataset sets one value in a lived-in home's files. A command may then fail, but must say where.
func FuzzDamagedDataset(f *testing.F) {
	files := []string{"queries.jsonl", "contexts/home000_0/context.json", "contexts/home000_0/timeline.json", "houses/test-home000-5e60c16e.json"}
	const queries, context, timeline, house = uint8(0), uint8(1), uint8(2), uint8(3)
	f.Add(queries, "meaning.tasks.0.count", "-7")
	f.Add(queries, "commands.0.text", `""`)
	f.Add(context, "things.0.category", `"zork"`)
	f.Add(timeline, "events.3.where.room", "-7")
	f.Add(house, "furniture.0.room", "99")
	f.Fuzz(func(t *testing.T, file uint8, path, value string) {
		if !json.Valid([]byte(value)) {
			return
		}
		dir := t.TempDir()
		data, run := filepath.Join(dir, "data"), filepath.Join(dir, "run")
		expect.NoError(t, os.CopyFS(data, os.DirFS("testdata/released/format-2/data")))
		damageLastLine(t, filepath.Join(data, files[int(file)%len(files)]), path, value)
		out, err := inProcess(t, "run", "--data", data, "--out", run, "--model", "sim/ideal", "--method", "oracle,log", "--family", "resume")
		if err == nil {
			out, err = inProcess(t, "report", run, data, "--out", filepath.Join(dir, "report"), "--pictures", "1")
		}
		if err != nil && !strings.Contains(out, "home000") && !strings.Contains(out, "queries.jsonl") {
			t.Errorf("the error names no file: %s", out)
		}
	})
}

func damageLastLine(t *testing.T, file, path, value string) {
	text := strings.TrimSpace(string(expect.Value(os.ReadFile(file))))
	start := 0
	if strings.HasSuffix(file, ".jsonl") {
		start = strings.LastIndex(text, "\n") + 1
	}
	damaged, err := sjson.SetRaw(text[start:], path, value)
	if err != nil {
		t.Skip(err)
	}
	expect.NoError(t, os.WriteFile(file, []byte(text[:start]+damaged), 0o600))
}
