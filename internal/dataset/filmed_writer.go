package dataset

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"rrbench/internal/journal"
	"rrbench/internal/recording"
	"rrbench/internal/task"
	"rrbench/internal/textfile"
	"rrbench/internal/video"
	"rrbench/internal/vocab"
)

// AddFilmed stores a context whose clips have absolute paths, and gives its folder.
// The house is only a label, and may be empty.
func (w *Writer) AddFilmed(j *journal.Journal, house string, footage recording.Footage) (dir string, err error) {
	root, err := actualPath(w.dir)
	if err != nil {
		return "", err
	}
	for _, clips := range footage.Videos {
		for i := range clips {
			clips[i].Path = refer(root, clips[i].Path)
		}
	}
	dir, err = w.addContext(&notes{Journal: *j, House: house, Footage: footage})
	if errors.Is(err, fs.ErrExist) {
		err = fmt.Errorf("two recordings would both be context %q: rename one", j.Context)
	}
	return dir, err
}

// refer gives a relative path for a video below the folder that holds the dataset, since the two
// tend to move together, and an absolute one for any other.
func refer(root, video string) string {
	folder, err := actualPath(filepath.Dir(video))
	if err != nil {
		return video
	}
	below, err := filepath.Rel(filepath.Dir(root), filepath.Join(folder, filepath.Base(video)))
	if err != nil || !filepath.IsLocal(below) {
		return video
	}
	return "../../../" + filepath.ToSlash(below)
}

func actualPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// CopyQueries checks a queries file against the contexts stored so far, and adds its lines as they are.
func (w *Writer) CopyQueries(path string, families task.Families) (err error) {
	d := newDataset(w.dir)
	if d.Vocab, err = vocab.Standard().With(w.manifest.Vocabulary); err != nil {
		return err
	}
	check := func(q *task.Query) error {
		if ids, _ := d.Contexts(); len(ids) > 0 && q.Context != "" && !slices.Contains(ids, q.Context) {
			return fmt.Errorf("there is no context %q: those imported are named like %q", q.Context, ids[0])
		}
		return d.CheckQuery(q)
	}
	if _, err := task.ReadQueries(path, families, d.Vocab, check); err != nil {
		return err
	}
	return w.copyLines(path)
}

func (w *Writer) copyLines(path string) error {
	return textfile.Lines(path, func(_ int, line []byte) error {
		_, err := fmt.Fprintf(w.queries, "%s\n", line)
		return err
	})
}

// Film makes a dataset of videos in dir, from the drawn one that draw makes in a scratch folder.
// progress is told how many contexts are finished.
func Film(ctx context.Context, dir string, draw func(scratch string) error, progress func(done, total int)) error {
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
	if err := w.addFilms(ctx, drawn, progress); err != nil {
		return err
	}
	if err := w.copyLines(filepath.Join(scratch, QueriesFile)); err != nil {
		return err
	}
	return w.Close()
}

func (w *Writer) addFilms(ctx context.Context, drawn *Dataset, progress func(done, total int)) error {
	ids, err := drawn.Contexts()
	if err != nil {
		return err
	}
	const coresEach = 4 // three cameras are drawn and encoded at once
	var done atomic.Int64
	films, ctx := errgroup.WithContext(ctx)
	films.SetLimit(max(1, runtime.GOMAXPROCS(0)/coresEach))
	progress(0, len(ids))
	for _, id := range ids {
		films.Go(func() error {
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if err := w.addFilmOf(ctx, drawn, id); err != nil {
				return err
			}
			progress(int(done.Add(1)), len(ids))
			return nil
		})
	}
	return films.Wait()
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
	if n.Footage, err = r.(*recording.Drawn).Film(ctx, dir); err != nil {
		return err
	}
	return writeJSON(filepath.Join(dir, contextFile), n)
}
