package dataset

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"rrbench/internal/data/recording"
	"rrbench/internal/data/video"
	"rrbench/internal/sys/progress"
)

// Film makes a dataset of videos in dir, from the drawn one that draw makes in a scratch folder.
// Report is told how many contexts are finished.
func Film(ctx context.Context, dir string, draw func(scratch string) error, report func(done, total int)) error {
	if err := video.Installed(); err != nil {
		return err
	}
	w, err := Create(dir, Manifest{})
	if err != nil {
		return err
	}
	defer w.Abort()
	scratch, err := os.MkdirTemp("", "rrbench-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if err := draw(scratch); err != nil {
		return err
	}
	drawn, err := Open(scratch)
	if err != nil {
		return err
	}
	w.manifest = drawn.Manifest
	w.manifest.Renderer = 0 // videos look the same under any
	if err := os.CopyFS(filepath.Join(dir, housesDir), os.DirFS(filepath.Join(scratch, housesDir))); err != nil {
		return err
	}
	if err := w.copyModels(scratch); err != nil {
		return err
	}
	if err := w.addFilms(ctx, drawn, report); err != nil {
		return err
	}
	if err := w.copyLines(filepath.Join(scratch, QueriesFile)); err != nil {
		return err
	}
	return w.Close()
}

func (w *Writer) copyModels(from string) error {
	credits, err := os.ReadFile(filepath.Join(from, CreditsFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return errors.Join(err, os.WriteFile(filepath.Join(w.dir, CreditsFile), credits, 0o644),
		os.CopyFS(filepath.Join(w.dir, modelsDir), os.DirFS(filepath.Join(from, modelsDir))))
}

func (w *Writer) addFilms(ctx context.Context, drawn *Dataset, report func(done, total int)) error {
	ids, err := drawn.Contexts()
	if err != nil {
		return err
	}
	const coresEach = 4 // three cameras are drawn and encoded at once
	report(0, len(ids))
	return progress.Each(ctx, ids, max(1, runtime.GOMAXPROCS(0)/coresEach), report, func(ctx context.Context, _ int, id string) error {
		return w.addFilmOf(ctx, drawn, id)
	})
}

func (w *Writer) addFilmOf(ctx context.Context, d *Dataset, id string) error {
	n, err := d.notes(id)
	if err != nil {
		return err
	}
	r, err := d.drawn(n)
	if err != nil {
		return err
	}
	dir, err := w.addContext(n)
	if err != nil {
		return err
	}
	n.Footage, err = r.(*recording.Drawn).Film(ctx, dir)
	if err != nil {
		return err
	}
	return writeJSON(filepath.Join(dir, contextFile), n)
}
