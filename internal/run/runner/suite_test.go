package runner_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/data/dataset"
	"rrbench/internal/data/suite"
	"rrbench/internal/run/results"
	"rrbench/internal/sys/expect"
	"rrbench/internal/sys/table"
	"rrbench/internal/track/runtest"
)

func TestOnlyAWholeUneditedSuiteBearsItsName(t *testing.T) {
	const name = "tiny-1"
	suite.Named[name] = expect.Value(expect.Value(dataset.Open(data)).Hashes())
	t.Cleanup(func() { delete(suite.Named, name) })
	lines := slices.Collect(strings.Lines(string(expect.Value(os.ReadFile(filepath.Join(data, dataset.QueriesFile))))))
	resaved := slices.Clone(lines)
	slices.Reverse(resaved)

	for what, c := range map[string]struct {
		lines    []string
		settings []string
		want     string
	}{
		"as it is":   {lines, nil, name},
		"saved anew": {[]string{"\ufeff" + strings.Join(resaved, "\r\n")}, nil, name},
		"deleted":    {lines[1:], nil, "modified"},
		"added":      {append(slices.Clip(lines), strings.Replace(lines[0], `"id":"`, `"id":"new`, 1)), nil, "modified"},
		"edited":     {append([]string{strings.Replace(lines[0], `"flags":[]`, `"flags":["leak"]`, 1)}, lines[1:]...), nil, "modified"},
		"limited":    {lines, []string{"limit=1"}, "partial"},
		"settings":   {lines, []string{"budget=4000", "view=off"}, name + ", with budget 4000, view false"},
	} {
		dir := runtest.Copy(t, data)
		expect.NoError(t, os.WriteFile(filepath.Join(dir, dataset.QueriesFile), []byte(strings.Join(c.lines, "")), 0o644))
		out := runtest.Plan{Data: dir, Settings: append(c.settings, "methods=none")}.Run(t)
		r := expect.Value(results.Load(out, runtest.Grading()))
		if got := r.Benchmark.String(); got != c.want {
			t.Errorf("%s: got %q, want %q", what, got, c.want)
		}
		for format, text := range outputs(t, r) {
			if said, _, _ := strings.Cut(c.want, ","); !strings.Contains(text, said) || said != name && strings.Contains(text, name) {
				t.Errorf("%s: the %s output does not say %q alone", what, format, said)
			}
		}
	}
}

func outputs(t *testing.T, r *results.Run) map[string]string {
	t.Helper()
	texts := map[string]string{}
	for _, format := range []string{"table", "markdown", "latex", "jsonl", "csv"} {
		var b strings.Builder
		if slices.Contains(results.RowFormats, format) {
			expect.NoError(t, r.Export(&b, format))
		} else {
			expect.NoError(t, table.Write(&b, format, r.Tables()...))
		}
		texts[format] = strings.ReplaceAll(b.String(), `\-`, "-")
	}
	return texts
}
