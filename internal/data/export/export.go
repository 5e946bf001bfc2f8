// Package export writes a dataset's sampled frames and queries as a Hugging Face dataset:
//
//	README.md              the dataset card, which names the two configurations
//	frames/ID.parquet      the frames of one context
//	queries.parquet
//
// With its truths it also holds a copy of the dataset, and so is one itself.
package export

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/gofrs/flock"

	"rrbench/internal/data/dataset"
	"rrbench/internal/data/photo"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/progress"
	"rrbench/internal/sys/textfile"
)

// Options say what is exported, and which share of the work is this process's.
type Options struct {
	Families task.Families
	// Truths keeps the answers, and all that tells them.
	Truths bool
	// Photo, if not nil, path-traces the frames.
	Photo *photo.Tracer
	// Shard is a share, from 0, of Shards. With no Shards it is the whole.
	Shard, Shards int
	// Progress is told how many frames are finished.
	Progress func(done, total int)
}

// Summary tells how far an export has come.
type Summary struct {
	Contexts, Frames, Queries int
	// Waiting counts the contexts that other shards have yet to write.
	Waiting int
}

type exporter struct {
	Options
	data    *dataset.Dataset
	dir     string
	queries []*task.Query
}

// Dataset exports into a folder that is new or empty, or goes on with the same export there.
func Dataset(ctx context.Context, d *dataset.Dataset, dir string, o Options) (Summary, error) {
	queries, err := d.Queries(o.Families)
	if err != nil {
		return Summary{}, err
	}
	e := &exporter{o, d, dir, queries}
	if err := e.checkPhoto(ctx); err != nil {
		return Summary{}, err
	}
	plans, err := e.plan()
	if err != nil {
		return Summary{}, err
	}
	if err := e.claim(); err != nil {
		return Summary{}, err
	}
	if err := e.writeShare(ctx, plans); err != nil {
		return Summary{}, err
	}
	s := Summary{Contexts: len(plans), Frames: countFrames(plans), Queries: len(queries), Waiting: len(lists.Where(plans, e.unwritten))}
	if s.Waiting > 0 {
		return s, nil
	}
	return s, e.locked(func() error { return e.finish(s) })
}

func (e *exporter) writeShare(ctx context.Context, plans []plan) error {
	// Twins share a house, and so a shard.
	houses := lists.Distinct(lists.Map(plans, func(p plan) string { return e.data.House(p.context) }))
	own := lists.Where(plans, func(p plan) bool {
		place, _ := slices.BinarySearch(houses, e.data.House(p.context))
		return place%max(e.Shards, 1) == e.Shard && e.unwritten(p)
	})
	var done atomic.Int64
	total := countFrames(own)
	workers := runtime.GOMAXPROCS(0)
	if e.Photo != nil {
		workers = 1 // Cycles takes every core, and a twin must find the photos of the other
	}
	e.Progress(0, total)
	return progress.Each(ctx, own, workers, nil, func(ctx context.Context, _ int, p plan) error {
		return e.writeFrames(ctx, p, func() { e.Progress(int(done.Add(1)), total) })
	})
}

func (e *exporter) unwritten(p plan) bool {
	_, err := os.Stat(dataset.FramesFile(e.dir, p.context))
	return err != nil
}

func (e *exporter) finish(s Summary) error {
	if err := errors.Join(e.writeQueries(), e.writeCard(s), os.RemoveAll(filepath.Join(e.dir, tracedDir))); err != nil || !e.Truths {
		return err
	}
	manifest := e.data.Manifest
	if e.Photo != nil {
		manifest.Photos = photo.Version
	}
	return e.data.CopyTo(e.dir, manifest)
}

// The hidden files of an export. The stamp stands for its dataset and options.
const (
	stampFile = ".export"
	lockFile  = ".export.lock"
)

// claim makes sure that the folder holds this export, or nothing.
func (e *exporter) claim() error {
	stamp, err := e.stamp()
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(e.dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("cannot export to %s: %w", e.dir, err)
	}
	begun := slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return strings.HasPrefix(entry.Name(), stampFile) })
	if len(entries) > 0 && !begun {
		return fmt.Errorf("%s is not empty: choose a new or empty folder for --out", e.dir)
	}
	if err := os.MkdirAll(e.dir, 0o755); err != nil {
		return err
	}
	return e.locked(func() error {
		path := filepath.Join(e.dir, stampFile)
		found, err := os.ReadFile(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return textfile.WriteAtomic(path, []byte(stamp))
		case err == nil && string(found) != stamp:
			return fmt.Errorf("%s holds an export of other data or with other options: choose another --out", e.dir)
		}
		return err
	})
}

func (e *exporter) stamp() (string, error) {
	recordings, err := e.data.Hash()
	if err != nil {
		return "", err
	}
	look := "as it is"
	if e.Photo != nil {
		look = fmt.Sprint("photo", photo.Version, e.Photo.Samples)
	}
	queries, err := os.ReadFile(filepath.Join(e.data.Dir, dataset.QueriesFile))
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(queries, recordings, e.Truths, look))), err
}

// locked keeps shards from starting or finishing at once.
func (e *exporter) locked(work func() error) error {
	lock := flock.New(filepath.Join(e.dir, lockFile))
	if err := lock.Lock(); err != nil {
		return err
	}
	return errors.Join(work(), lock.Unlock())
}
