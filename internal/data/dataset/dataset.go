// Package dataset reads and writes a benchmark's folder:
//
//	dataset.json                  the manifest, written last
//	queries.jsonl                 the queries, which users may edit
//	houses/ID.json
//	models/, CREDITS.md           the imported models that it uses, if any, and whose work they are
//	contexts/ID/context.json      the journal, and the house and things if known
//	contexts/ID/timeline.json     what a drawn context is drawn from
//	contexts/ID/*.jsonl           what was measured in a filmed context, whose videos may lie anywhere
package dataset

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/sim/asset"
	"rrbench/internal/sim/shape"
	"rrbench/internal/sys/folder"
	"rrbench/internal/sys/textfile"
)

// Format is the version of the folder's layout. Format 2 only adds to format 1, which opens as it is.
const Format = 2

// The names in a dataset's folder.
const (
	ManifestFile = folder.DatasetFile
	QueriesFile  = task.QueriesFile
	housesDir    = "houses"
	modelsDir    = "models"
	CreditsFile  = "CREDITS.md"
	contextsDir  = "contexts"
	contextFile  = "context.json"
	timelineFile = "timeline.json"
)

// Manifest is dataset.json.
type Manifest struct {
	Format int `json:"format"`
	// Renderer is the version that drawn contexts were certified with.
	Renderer int `json:"renderer,omitempty"`
	// Photos is the version of the tracer, in an export whose contexts show photos in place of drawn frames.
	Photos int `json:"photos,omitempty"`
	// Source says how the dataset was made, for people.
	Source string `json:"source,omitempty"`
	Seed   uint64 `json:"seed,omitempty"`
	Split  string `json:"split,omitempty"`
	// LivedIn says that the recordings are of households, as in the long suites.
	LivedIn bool `json:"lived_in,omitempty"`
	// Vocabulary adds rows to the standard table.
	Vocabulary []vocab.Term `json:"vocabulary,omitempty"`
}

// Dataset is an open folder, safe for concurrent use. Contexts are read when asked for,
// and only recent ones stay in memory.
type Dataset struct {
	Dir      string
	Manifest Manifest
	Vocab    *vocab.Vocabulary

	headers    *cache[string, header]
	recordings *cache[string, recording.Recording]
	pictures   *cache[model.Picture, []byte]
	sights     *cache[model.Picture, fact.Sight]
	liveViews  liveViews
	catalog    func() (*shape.Catalog, error)
}

// Is tells whether a folder holds a dataset.
func Is(dir string) bool { return folder.Dataset.At(dir) }

func newDataset(dir string) *Dataset {
	return &Dataset{
		Dir:        dir,
		catalog:    sync.OnceValues(func() (*shape.Catalog, error) { return asset.Load(filepath.Join(dir, modelsDir)) }),
		headers:    newCache[string, header](1 << 16),
		recordings: newCache[string, recording.Recording](64),
		pictures:   newCache[model.Picture, []byte](768),
		sights:     newCache[model.Picture, fact.Sight](1 << 15),
	}
}

// Open reads a dataset's manifest.
func Open(dir string) (*Dataset, error) {
	if err := folder.Want(dir, folder.Dataset); err != nil {
		return nil, err
	}
	d := newDataset(dir)
	path := filepath.Join(dir, ManifestFile)
	err := textfile.JSON(path, &d.Manifest)
	switch {
	case err != nil:
		return nil, err
	case d.Manifest.Format > Format:
		return nil, fmt.Errorf("%s: format %d is newer than this program's %d: upgrade rrbench", path, d.Manifest.Format, Format)
	case d.Manifest.Format < 1:
		return nil, fmt.Errorf(`%s: no format version: add "format": %d`, path, Format)
	}
	d.Vocab, err = vocab.Standard().With(d.Manifest.Vocabulary)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return d, nil
}

// Contexts lists the ids of the contexts, sorted.
func (d *Dataset) Contexts() ([]string, error) {
	entries, err := os.ReadDir(filepath.Join(d.Dir, contextsDir))
	var ids []string
	for _, entry := range entries {
		if !entry.Type().IsRegular() && !strings.HasPrefix(entry.Name(), ".") {
			ids = append(ids, entry.Name())
		}
	}
	return ids, err
}

// House names the house of a context, by which intervals are clustered.
// A context whose house is unknown is a cluster of its own.
func (d *Dataset) House(context string) string {
	if h, err := d.header(context); err == nil && h.house != "" {
		return h.house
	}
	return context
}

// RefuseLivedIn fails for a dataset of lived-in homes, saying what cannot be done with it and why.
func (d *Dataset) RefuseLivedIn(what, why string) error {
	if !d.Manifest.LivedIn {
		return nil
	}
	return fmt.Errorf("%s does not work on lived-in homes, such as those in %s: %s. Use a dataset of --suite short-1", what, d.Dir, why)
}
