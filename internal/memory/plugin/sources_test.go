//go:build unix

package plugin

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"rrbench/internal/sys/expect"
	"rrbench/internal/sys/lists"
)

func lay(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, text := range files {
		expect.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
		expect.NoError(t, os.WriteFile(name, []byte(text), 0o755))
	}
}

func sourcesOf(command string) string {
	return strings.Join(lists.Distinct(lists.Map(Sources(command), filepath.Base)), " ")
}

func TestSourcesAreAllThatAPlugInIsMadeOf(t *testing.T) {
	lay(t, map[string]string{
		"my methods/diary.py":   "import json, helper as h\nopen('prompt.txt'); open('log.txt', 'a')",
		"my methods/helper.py":  "import diary",
		"my methods/unused.py":  "",
		"my methods/prompt.txt": "",
		"log.txt":               "",
		"mine.py":               "from kit.words import split",
		"kit/words.py":          "from . import stems",
		"kit/stems.py":          "",
		"k.json":                "",
		"start":                 "#!/bin/sh\nexec python3 -m mine\n",
		"js/main.js":            "require('./part')",
		"js/part.js":            "",
		"cmd/main.go":           "",
	})
	const diary, mine = "diary.py helper.py prompt.txt", "mine.py stems.py words.py"
	t.Setenv("METHODS", "my methods")
	for command, want := range map[string]string{
		`python3 'my methods/diary.py'`:       diary,
		`python3 my\ methods/diary.py`:        diary,
		`python3 "$METHODS/diary.py"`:         diary,
		`cd "my methods" && python3 diary.py`: diary,
		`python3 -u -m mine --config=k.json`:  "k.json " + mine,
		`sh -c 'python3 mine.py'`:             mine,
		`./start`:                             "mine.py start stems.py words.py",
		`node js/main.js`:                     "main.js part.js",
		`go run ./cmd`:                        "main.go",
	} {
		if got := sourcesOf(command); got != want {
			t.Errorf("%s is made of %q, want %q", command, got, want)
		}
	}
}

func TestSourcesOfAnInstalledPackage(t *testing.T) {
	python, err := exec.LookPath("python3")
	if err != nil {
		t.Skip("needs python3")
	}
	lay(t, map[string]string{"far/away/__init__.py": "", "far/away/cli.py": "", "bin/away": "#!" + python + "\nimport sys\nfrom away.cli import main\n"})
	t.Setenv("PYTHONUSERBASE", expect.Value(filepath.Abs("user")))
	site := strings.TrimSpace(string(expect.Value(exec.Command(python, "-c", "import site; print(site.ENABLE_USER_SITE and site.USER_SITE or '')").Output())))
	if site == "" {
		t.Skip("needs a python3 that reads the user's packages")
	}
	expect.NoError(t, os.MkdirAll(site, 0o755))
	expect.NoError(t, os.WriteFile(filepath.Join(site, "away.pth"), []byte(expect.Value(filepath.Abs("far"))), 0o644))
	t.Setenv("PATH", os.Getenv("PATH")+":"+expect.Value(filepath.Abs("bin")))
	for command, want := range map[string]string{"python3 -m away.cli": "__init__.py cli.py", "away --k 3": "__init__.py away cli.py"} {
		if got := sourcesOf(command); got != want {
			t.Errorf("%s is made of %q, want %q", command, got, want)
		}
	}
}
