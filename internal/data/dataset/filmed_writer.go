package dataset

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/textfile"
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
	d.Vocab, err = vocab.Standard().With(w.manifest.Vocabulary)
	if err != nil {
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
