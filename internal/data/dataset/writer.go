package dataset

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/task"
	"rrbench/internal/sim/asset"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/render"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/textfile"
)

// unfinishedFile marks a folder that a Writer began. It is locked while the Writer lives.
const unfinishedFile = ".unfinished"

// Writer makes a dataset, which cannot be opened until Close has written its manifest.
// It is not safe for concurrent use.
type Writer struct {
	// Assets has the imported models of the drawn contexts, if any. Those that are used get stored.
	Assets *asset.Library

	used     map[string]bool
	dir      string
	manifest Manifest
	madeDir  bool
	lock     *flock.Flock
	file     *os.File
	queries  *bufio.Writer
}

// Create starts a dataset in a folder that is new, empty, or left by a Writer that was killed.
func Create(dir string, manifest Manifest) (*Writer, error) {
	entries, err := os.ReadDir(dir)
	w := &Writer{used: map[string]bool{}, dir: dir, manifest: manifest, madeDir: errors.Is(err, fs.ErrNotExist)}
	if err != nil && !w.madeDir {
		return nil, fmt.Errorf("cannot make a dataset in %s: %w", dir, err)
	}
	unfinished := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == unfinishedFile })
	switch {
	case Is(dir):
		return nil, fmt.Errorf("%s already holds a dataset: choose another --out, or remove it first", dir)
	case len(entries) > 0 && !unfinished:
		return nil, fmt.Errorf("%s is not empty: choose a new or empty folder for --out", dir)
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	w.lock = flock.New(filepath.Join(dir, unfinishedFile))
	if locked, err := w.lock.TryLock(); !locked {
		return nil, errors.Join(fmt.Errorf("another rrbench is writing %s", dir), err)
	}
	err = errors.Join(w.clear(), os.Mkdir(filepath.Join(dir, housesDir), 0o755), os.Mkdir(filepath.Join(dir, contextsDir), 0o755))
	if err == nil {
		w.file, err = os.Create(filepath.Join(dir, QueriesFile))
	}
	if err != nil {
		w.Abort()
		return nil, err
	}
	w.queries = bufio.NewWriter(w.file)
	return w, nil
}

// AddHouse stores a house under its id.
func (w *Writer) AddHouse(h *house.House) error {
	if err := checkID(h.ID); err != nil {
		return fmt.Errorf("house %q: %w", h.ID, err)
	}
	return writeJSON(filepath.Join(w.dir, housesDir, h.ID+".json"), h)
}

// AddDrawn stores a context whose house is stored too.
func (w *Writer) AddDrawn(j *journal.Journal, scene *world.Scene, timeline *world.Timeline) error {
	w.manifest.Renderer = render.Version
	for _, id := range scene.Imported() {
		w.used[id] = true
	}
	dir, err := w.addContext(&notes{Journal: *j, House: scene.House.ID, Things: scene.Things, Models: scene.Models, People: scene.People})
	if err != nil {
		return err
	}
	return writeJSON(filepath.Join(dir, timelineFile), timeline)
}

func (w *Writer) addContext(n *notes) (dir string, err error) {
	if err := checkID(n.Context); err != nil {
		return "", fmt.Errorf("context %q: %w", n.Context, err)
	}
	dir = filepath.Join(w.dir, contextsDir, n.Context)
	if err := os.Mkdir(dir, 0o755); err != nil {
		return "", err
	}
	return dir, writeJSON(filepath.Join(dir, contextFile), n)
}

// AddQueries appends to queries.jsonl.
func (w *Writer) AddQueries(queries ...*task.Query) error {
	lines := json.NewEncoder(w.queries)
	lines.SetEscapeHTML(false)
	for _, q := range queries {
		line := *q
		line.Flags = append([]string{}, q.Flags...)
		if err := lines.Encode(line); err != nil {
			return err
		}
	}
	return nil
}

// Close finishes the dataset.
func (w *Writer) Close() error {
	w.manifest.Format = Format
	manifest, err := json.MarshalIndent(w.manifest, "", "  ")
	if err := errors.Join(err, w.queries.Flush(), w.file.Close(), w.addModels()); err != nil {
		return err
	}
	if err := textfile.WriteAtomic(filepath.Join(w.dir, ManifestFile), append(manifest, '\n')); err != nil {
		return err
	}
	return w.release()
}

func (w *Writer) addModels() error {
	if w.Assets == nil {
		return nil
	}
	credits := w.Assets.Credits(w.used)
	return errors.Join(w.Assets.Save(filepath.Join(w.dir, modelsDir), w.used), os.WriteFile(filepath.Join(w.dir, CreditsFile), []byte(credits), 0o644))
}

// Abort removes what was written. After Close it does nothing, so it can be deferred.
func (w *Writer) Abort() {
	if !w.lock.Locked() {
		return
	}
	// Whatever cannot be removed stays marked as unfinished.
	_ = w.file.Close()
	if w.clear() == nil && w.release() == nil && w.madeDir {
		_ = os.Remove(w.dir)
	}
}

func (w *Writer) clear() error {
	var errs []error
	for _, name := range []string{housesDir, contextsDir, modelsDir, CreditsFile, QueriesFile} {
		errs = append(errs, os.RemoveAll(filepath.Join(w.dir, name)))
	}
	return errors.Join(errs...)
}

func (w *Writer) release() error {
	return errors.Join(w.lock.Unlock(), os.Remove(w.lock.Path()))
}

func writeJSON(path string, v any) error {
	text, err := json.Marshal(v)
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(text, '\n'), 0o644)
}
