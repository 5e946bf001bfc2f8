package runner_test

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"rrbench/internal/run/runner"
	"rrbench/internal/sys/expect"
)

const sampleConfig = `# a grid
data: 2024
models:
  - sim/ideal
  - {model: openai/q, name: local, base_url: "http://127.0.0.1:8000/v1", profile: {extra: {Top-K: 3}}}
input: exo4, wrist10
methods: [tagged, "exec:python3 mine.py a,b"]
max-cost: 2.5
speech: off
shard: 1/4
tagged:
  ledger: false
`

func loadText(t testing.TB, text string) (runner.Config, error) {
	path, c := filepath.Join(t.TempDir(), "grid.yaml"), runner.Defaults()
	expect.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	err := runner.LoadFile(path, &c)
	return c, err
}

func TestAConfigFileIsReadHoweverItWasSaved(t *testing.T) {
	c, err := loadText(t, sampleConfig)
	expect.NoError(t, err)
	if c.Data != "2024" || c.Models[1].Name != "local" || c.Models[1].Profile.Extra["Top-K"] == nil || len(c.Inputs) != 2 || len(c.Methods) != 2 ||
		c.MaxCost != 2.5 || bool(c.Speech) || c.Shard != (runner.Shard{I: 1, N: 4}) || c.Tagged.Ledger {
		t.Errorf("read as %+v", c)
	}
	if d := runner.Defaults(); c.Tagged.Entries != d.Tagged.Entries || c.View != d.View || c.Repeats != d.Repeats {
		t.Errorf("defaults were lost: %+v", c)
	}
	shared, err := loadText(t, "profile: &p {max_output: 9} # both\nwriter_profile: *p\nlimit: 3 # few")
	if err != nil || shared.WriterProfile.MaxOutput != 9 || shared.Limit != 3 {
		t.Errorf("with an anchor: %v, %+v", err, shared)
	}
	for _, variant := range []string{
		"\ufeff" + sampleConfig, strings.ReplaceAll(sampleConfig, "\n", "\r\n"), strings.ReplaceAll(sampleConfig, "\n", "  \n\n"), "---\n" + sampleConfig,
		strings.NewReplacer("speech: off", "Speech: OFF", "ledger: false", "LEDGER: False").Replace(sampleConfig),
	} {
		if same, err := loadText(t, variant); err != nil || !reflect.DeepEqual(same, c) {
			t.Errorf("%q: %v, %+v", variant, err, same)
		}
	}
}

func TestABadConfigNamesItsLine(t *testing.T) {
	for text, message := range map[string]string{
		"limit: 3\nlimt: 4":                            `grid.yaml:2: there is no setting "limt"`,
		"tagged:\n  legder: true":                      `grid.yaml:2: there is no setting "legder"`,
		"models:\n  - {model: a/b, url: x}":            `grid.yaml:2: there is no setting "url"`,
		"\nlimit: many":                                "grid.yaml:2: expected",
		"\nlimit: 0":                                   "grid.yaml:2: expected a whole number above 0",
		"\nlimit: 2.5":                                 "grid.yaml:2: expected",
		"model: a/b\nmodels: [a/c]":                    `grid.yaml:2: "models" is set twice`,
		"limit: 1\n---\nlimit: 2":                      "grid.yaml:3: expected one YAML document",
		"limit: 1\nspeech: maybe":                      "grid.yaml:2: ",
		"limit: 1\nmax_cost: 0":                        "grid.yaml:2: a cap is",
		"limit: 1\nshard: 4/4":                         "grid.yaml:2: ",
		"limit: 1\nmax_cost:":                          "grid.yaml:2: ",
		"methods: " + strings.Repeat("[", 20000):       "past the limit",
		"a: &a [1]\nb: [" + strings.Repeat("*a, ", 99): "past the limit",
		strings.Repeat("# padding\n", 9000):            "larger than the limit",
	} {
		if _, err := loadText(t, text); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("%.40q: got %v, want %q", text, err, message)
		}
	}
}

func TestSetChangesOneSettingAndKeepsItsNeighbours(t *testing.T) {
	c := with(t, runner.Defaults(), "profile.price.input=1.25", "profile.price.output=10", "profile.extra.a=1", "profile.extra.b=2",
		"tagged.ledger=false", "tagged.entries=7", "method=none,exec:prog --pair a,b,log")
	if p := c.Profile.Price; p.Input != 1.25 || p.Output != 10 || len(c.Profile.Extra) != 2 || c.Tagged.Ledger || c.Tagged.Entries != 7 ||
		!reflect.DeepEqual(c.Methods, runner.List[string]{"none", "exec:prog --pair a,b", "log"}) {
		t.Errorf("read as %+v", c)
	}
	err := runner.Set("base_ur=https://example.test/?key=secret", &c)
	if expect.Refusal(t, err, "no setting"); strings.Contains(err.Error(), "secret") {
		t.Errorf("the value is repeated in %q", err)
	}
}

func FuzzConfig(f *testing.F) {
	for _, seed := range []string{sampleConfig, "", "- a", "a: &x [*x]", "models: [{}]", "<<: {limit: 1}", "? [a]\n: b"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := loadText(t, text); err != nil && !strings.Contains(err.Error(), "grid.yaml") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
