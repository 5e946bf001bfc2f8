// Package prompt keeps the versioned texts that models are sent. Each package defines its
// own, and a user can override any of them from a folder.
package prompt

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rrbench/internal/sys/textfile"
)

const maxFile = 1 << 20

// Prompt is one text. A run stores the version and hash of each.
type Prompt struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	Hash    string `json:"hash"`
	Text    string `json:"-"`
}

// file gives the prompt in the form that Load reads.
func (p Prompt) file() string { return "version: " + p.Version + "\n\n" + p.Text + "\n" }

var builtIn = Set{}

// Define adds a built-in prompt, given its file, and returns its name. It is meant for
// package-level variables.
func Define(name, file string) string {
	p, err := parse(name, file)
	if _, taken := builtIn[name]; taken || err != nil {
		panic(fmt.Sprintf("prompt %q is defined twice or malformed: %v", name, err))
	}
	builtIn[name] = p
	return name
}

func parse(name, file string) (Prompt, error) {
	file = strings.TrimSpace(strings.ReplaceAll(file, "\r", ""))
	header, text, _ := strings.Cut(file, "\n")
	key, version, _ := strings.Cut(header, ":")
	version, text = strings.TrimSpace(version), strings.TrimSpace(text)
	if !strings.EqualFold(strings.TrimSpace(key), "version") || version == "" {
		return Prompt{}, errors.New(`the first line must give a version, such as "version: 2"`)
	}
	if text == "" {
		return Prompt{}, errors.New("no text follows the version line")
	}
	sum := sha256.Sum256([]byte(text))
	return Prompt{Name: name, Version: version, Hash: fmt.Sprintf("%x", sum[:8]), Text: text}, nil
}

// Set holds the prompts of one run, by name.
type Set map[string]Prompt

// Load gives the built-in prompts, each replaced by NAME.txt if dir has such a file.
// An empty dir means no overrides.
func Load(dir string) (Set, error) {
	set := maps.Clone(builtIn)
	if dir == "" {
		return set, nil
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("prompt folder: %w", err)
	}
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool {
		return strings.HasPrefix(e.Name(), ".") || !strings.EqualFold(filepath.Ext(e.Name()), ".txt")
	})
	if len(entries) == 0 {
		return nil, fmt.Errorf("%s holds no prompt; write the built-in ones there with `rrbench prompts --out` and edit them", dir)
	}
	for _, entry := range entries {
		if err := set.override(filepath.Join(dir, entry.Name())); err != nil {
			return nil, err
		}
	}
	return set, nil
}

func (s Set) override(path string) error {
	name := strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".txt")
	if _, known := s[name]; !known {
		return fmt.Errorf("%s: no prompt has that name; the prompts are %s", path, strings.Join(slices.Sorted(maps.Keys(s)), ", "))
	}
	file, err := textfile.Read(path, maxFile)
	if err != nil {
		return err
	}
	if s[name], err = parse(name, string(file)); err != nil {
		return fmt.Errorf("%s:1: %w", path, err)
	}
	return nil
}

// Text gives a defined prompt with its blanks filled: Text(name, "cap", "8") turns "{cap}" into "8".
func (s Set) Text(name string, blanks ...string) string {
	p, ok := s[name]
	if !ok {
		panic(fmt.Sprintf("prompt %q was never defined", name))
	}
	if len(blanks) == 0 {
		return p.Text
	}
	pairs := slices.Clone(blanks)
	for i := 0; i < len(pairs); i += 2 {
		pairs[i] = "{" + pairs[i] + "}"
	}
	return strings.NewReplacer(pairs...).Replace(p.Text)
}

// Household ends the name of a prompt that takes another's place for lived-in homes.
const Household = "-household"

// For gives the prompts for lived-in homes if so told: each then answers to the name of the one that it replaces.
func (s Set) For(livedIn bool) Set {
	chosen := maps.Clone(s)
	for name, p := range s {
		plain, replaces := strings.CutSuffix(name, Household)
		if replaces && livedIn {
			chosen[plain] = p
		}
	}
	return chosen
}

// List gives the prompts in order of name.
func (s Set) List() []Prompt {
	return slices.SortedFunc(maps.Values(s), func(a, b Prompt) int { return strings.Compare(a.Name, b.Name) })
}

// Export writes each prompt to dir as NAME.txt, unless that file exists: it may hold a user's edits.
func (s Set) Export(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for name, p := range s {
		path := filepath.Join(dir, name+".txt")
		if _, err := os.Stat(path); err == nil {
			continue
		}
		if err := textfile.WriteAtomic(path, []byte(p.file())); err != nil {
			return err
		}
	}
	return nil
}
