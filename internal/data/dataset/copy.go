package dataset

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"rrbench/internal/sys/textfile"
)

// videosDir holds the videos of a copy, each named by its content.
const videosDir = "videos"

// FramesFile is where an export keeps the frames of a context.
func FramesFile(dir, context string) string { return filepath.Join(dir, "frames", context+".parquet") }

// CopyTo copies the dataset into a folder that holds other files too, with the videos that it refers to.
// The manifest comes last, so the folder is no dataset until all of it is there.
func (d *Dataset) CopyTo(dir string, manifest Manifest) error {
	contexts, err := d.Contexts()
	if err != nil {
		return err
	}
	for _, name := range []string{housesDir, modelsDir} {
		if err := copyFiles(filepath.Join(d.Dir, name), filepath.Join(dir, name), hidden); err != nil {
			return err
		}
	}
	for _, id := range contexts {
		if err := d.copyContext(id, dir); err != nil {
			return err
		}
	}
	if err := copyFile(filepath.Join(d.Dir, QueriesFile), filepath.Join(dir, QueriesFile)); err != nil {
		return err
	}
	text, err := json.MarshalIndent(manifest, "", "  ")
	if err != nil {
		return err
	}
	return textfile.WriteAtomic(filepath.Join(dir, ManifestFile), append(text, '\n'))
}

func (d *Dataset) copyContext(id, dir string) error {
	to := filepath.Join(dir, contextsDir, id)
	n, err := d.notes(id)
	if err := errors.Join(err, copyFiles(d.contextPath(id), to, notData)); err != nil || n.Videos == nil {
		return err
	}
	for _, clips := range n.Videos {
		for i, clip := range clips {
			sum, err := clip.Hash(d.contextPath(id))
			if err != nil {
				return err
			}
			name := sum[:16] + filepath.Ext(clip.Path)
			clips[i].Path = "../../" + videosDir + "/" + name
			copied := filepath.Join(dir, videosDir, name)
			if _, err := os.Stat(copied); err == nil {
				continue
			}
			if err := copyFile(clip.File(d.contextPath(id)), copied); err != nil {
				return err
			}
		}
	}
	return writeJSON(filepath.Join(to, contextFile), n)
}

func hidden(entry fs.DirEntry) bool { return entry.IsDir() || entry.Name()[0] == '.' }

// copyFiles does nothing if there is no such folder.
func copyFiles(from, to string, skip func(fs.DirEntry) bool) error {
	entries, err := os.ReadDir(from)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, entry := range slices.DeleteFunc(entries, skip) {
		if err := copyFile(filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

func copyFile(from, to string) error {
	file, err := os.Open(from)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return err
	}
	return textfile.StreamAtomic(to, func(w io.Writer) error {
		_, err := io.Copy(w, file)
		return err
	})
}
