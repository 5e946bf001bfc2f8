package prompt

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var greeting = Define("greeting", "version: 1\n\nHello {who}.\nBye.\n")

func load(t *testing.T, name, file string) (Set, error) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(file), 0o644); err != nil {
		t.Fatal(err)
	}
	return Load(dir)
}

func TestOverrideChangesTextAndHash(t *testing.T) {
	set, err := load(t, "greeting.txt", "version: 1\nHi {who}, {other}.")
	if err != nil {
		t.Fatal(err)
	}
	if got := set.Text(greeting, "who", "{other}"); got != "Hi {other}, {other}." || set[greeting].Hash == builtIn[greeting].Hash {
		t.Errorf("got %q with hash %s", got, set[greeting].Hash)
	}
}

func TestAWindowsCopyIsTheSamePrompt(t *testing.T) {
	set, err := load(t, "Greeting.TXT", "\ufeff\r\nVersion: 1\r\n\r\nHello {who}.\r\nBye.\r\n\r\n")
	if err != nil || set[greeting] != builtIn[greeting] {
		t.Errorf("got %+v, %v", set[greeting], err)
	}
}

func TestBadOverridesAreNamed(t *testing.T) {
	for _, c := range [][3]string{
		{"greting.txt", "version: 1\nHi", "the prompts are greeting"},
		{"greeting.txt", "Hi", "greeting.txt:1: the first line"},
		{"greeting.txt", "version: 2\n", "no text"},
		{"greeting.md", "version: 2\nHi", "holds no prompt"},
	} {
		if _, err := load(t, c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s with %q: %v", c[0], c[1], err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("version: 1\n\nHello.")
	f.Add("VERSION:x\r\n{a}\r\n")
	f.Fuzz(func(t *testing.T, file string) {
		if p, err := parse("p", file); err == nil {
			if again, err := parse("p", p.file()); err != nil || again != p {
				t.Errorf("%+v came back as %+v, %v", p, again, err)
			}
		}
	})
}
