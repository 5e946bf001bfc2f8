// Package folder tells the program's folders apart, and says what a path is when it is not the one wanted.
package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rrbench/internal/sys/lists"
)

// Kind is a sort of folder, known by one file in it.
type Kind struct{ name, marker, remedy string }

// The files that mark each kind.
const (
	DatasetFile = "dataset.json"
	RunFile     = "run.db"
)

// The kinds of folder that commands read.
var (
	Dataset = Kind{"a dataset", DatasetFile, "`rrbench generate` or `rrbench import`"}
	Run     = Kind{"a run", RunFile, "`rrbench run`"}
)

// At tells whether dir is a folder of this kind.
func (k Kind) At(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, k.marker))
	return err == nil
}

// Want refuses a path that is none of these kinds, and names a folder close to it that is.
func Want(path string, kinds ...Kind) error {
	fits := func(dir string) bool { return slices.ContainsFunc(kinds, func(k Kind) bool { return k.At(dir) }) }
	if fits(path) {
		return nil
	}
	var names, remedies []string
	for _, k := range kinds {
		names, remedies = append(names, k.name), append(remedies, k.remedy)
	}
	next := "give the folder that was the --out of " + strings.Join(remedies, ", ")
	parent := filepath.Dir(filepath.Clean(path))
	for _, near := range [][]string{inside(path), {parent}, inside(parent)} {
		near = slices.DeleteFunc(near, func(dir string) bool { return !fits(dir) })
		if len(near) > 0 {
			const few = 3
			next = "did you mean " + strings.Join(near[:min(few, len(near))], " or ") + "?"
			break
		}
	}
	return fmt.Errorf("%s is not %s: %s; %s", path, strings.Join(names, " or "), describe(path, kinds[0]), next)
}

func describe(path string, wanted Kind) string {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return "there is no such folder"
	case err != nil:
		return errors.Unwrap(err).Error()
	case !info.IsDir():
		return "it is a file"
	}
	for _, k := range []Kind{Dataset, Run} {
		if k.At(path) {
			return "it is " + k.name
		}
	}
	_, err := os.Stat(filepath.Join(path, wanted.marker))
	if !errors.Is(err, fs.ErrNotExist) {
		return fmt.Sprint(err)
	}
	return "it has no " + wanted.marker
}

func inside(dir string) []string {
	entries, _ := os.ReadDir(dir) // a hint may be incomplete
	return lists.Map(entries, func(e fs.DirEntry) string { return filepath.Join(dir, e.Name()) })
}
