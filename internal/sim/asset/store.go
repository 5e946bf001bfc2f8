package asset

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"rrbench/internal/sim/obj"
	"rrbench/internal/sim/shape"
	"rrbench/internal/sys/progress"
	"rrbench/internal/sys/textfile"
)

const indexFile = "catalog.json"

// index lists a folder of stored models.
type index struct {
	Objects map[string]shape.Import `json:"objects"`
	Models  []entry                 `json:"models"`
}

type entry struct {
	shape.Asset
	Credit
}

// Credit says whose work a model is.
type Credit struct {
	Source  string `json:"source"`
	Creator string `json:"creator,omitempty"`
	Licence string `json:"licence,omitempty"`
}

func (e *entry) load(folder fs.FS) error {
	m, err := obj.Read(folder, e.ID+".obj")
	switch {
	case err != nil:
	case e.Name == shape.Person:
		e.Parts = partsOf(m)
	default:
		e.Mesh = meshOf(m)
	}
	return err
}

// Save stores some of the models in a new folder.
func (l *Library) Save(dir string, used map[string]bool) error {
	saved := index{Objects: l.Catalog.Objects}
	if err := os.Mkdir(dir, 0o755); err != nil {
		return err
	}
	for _, m := range l.models {
		if !used[m.ID] {
			continue
		}
		saved.Models = append(saved.Models, m.entry)
		if err := os.CopyFS(dir, m.files); err != nil {
			return err
		}
	}
	text, err := json.MarshalIndent(saved, "", " ")
	return errors.Join(err, os.WriteFile(filepath.Join(dir, indexFile), append(text, '\n'), 0o644))
}

// Credits is a Markdown page that names the makers of some of the models.
func (l *Library) Credits(used map[string]bool) string {
	var page strings.Builder
	page.WriteString("# Credits\n\nThe pictures of this dataset show these models. Each was resized and simplified, and some are recoloured.\n\n")
	page.WriteString("| shown as | model | creator | licence |\n|---|---|---|---|\n")
	for _, m := range l.models {
		if used[m.ID] {
			fmt.Fprintf(&page, "| %s | %s | %s | %s |\n", plain(m.Name), plain(m.Source), plain(m.Creator), plain(m.Licence))
		}
	}
	return page.String()
}

var markdownSigns = regexp.MustCompile("[\\\\`*_<>\\[\\]|&~]")

// plain keeps text as text in a cell of a table.
func plain(text string) string {
	return cmp.Or(markdownSigns.ReplaceAllString(strings.Join(strings.Fields(text), " "), `\$0`), "not stated")
}

// Load reads what Save stored. It gives nil if there is no such folder.
func Load(dir string) (*shape.Catalog, error) {
	if _, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var stored index
	path := filepath.Join(dir, indexFile)
	if err := textfile.JSON(path, &stored); err != nil {
		return nil, err
	}
	for name, object := range stored.Objects {
		if len(object.Colours) == 0 || min(object.Size.Elem()) <= 0 {
			return nil, fmt.Errorf(`%s: %q needs "size" and "colours"`, path, name)
		}
	}
	slices.SortFunc(stored.Models, func(a, b entry) int { return strings.Compare(a.ID, b.ID) })
	catalog := &shape.Catalog{Objects: stored.Objects, Assets: make([]shape.Asset, len(stored.Models))}
	err := progress.Each(context.Background(), stored.Models, runtime.GOMAXPROCS(0), nil, func(_ context.Context, i int, e entry) error {
		err := e.load(os.DirFS(dir))
		catalog.Assets[i] = e.Asset
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, err)
	}
	return catalog, nil
}
