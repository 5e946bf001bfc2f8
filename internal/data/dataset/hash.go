package dataset

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"rrbench/internal/data/suite"
	"rrbench/internal/data/video"
	"rrbench/internal/sim/obj"
	"rrbench/internal/sys/textfile"
)

// Hash identifies all that a model can be shown: recordings, videos, photos, houses, models, vocabulary and renderer.
// It leaves out the queries, so that correcting a truth invalidates nothing.
func (d *Dataset) Hash() (string, error) {
	hash := sha256.New()
	if err := json.NewEncoder(hash).Encode([]any{d.Manifest.Renderer, d.Manifest.Vocabulary}); err != nil {
		return "", err
	}
	contexts, err := d.Contexts()
	if err != nil {
		return "", err
	}
	if err := d.hashModels(hash); err != nil {
		return "", err
	}
	folders := []string{housesDir}
	for _, id := range contexts {
		folders = append(folders, contextsDir+"/"+id)
		if d.Manifest.Photos > 0 {
			sum, err := video.Hash(FramesFile(d.Dir, id))
			if err != nil {
				return "", err
			}
			fmt.Fprintf(hash, "photos of %s %s\n", id, sum)
		}
	}
	for _, folder := range folders {
		entries, err := os.ReadDir(filepath.Join(d.Dir, folder))
		if err != nil && !os.IsNotExist(err) {
			return "", err
		}
		for _, entry := range slices.DeleteFunc(entries, notData) {
			text, err := textfile.Read(filepath.Join(d.Dir, folder, entry.Name()), maxFile)
			if err != nil {
				return "", err
			}
			if entry.Name() == contextFile && folder != housesDir {
				text, err = d.withVideos(path.Base(folder), text)
				if err != nil {
					return "", err
				}
			}
			fmt.Fprintf(hash, "%s/%s %x\n", folder, entry.Name(), sha256.Sum256(text))
		}
	}
	return hex.EncodeToString(hash.Sum(nil)), nil
}

// Hashes tell whether the dataset is a named suite.
func (d *Dataset) Hashes() (suite.Hashes, error) {
	recordings, err := d.Hash()
	if err != nil {
		return suite.Hashes{}, err
	}
	queries, err := suite.HashQueries(filepath.Join(d.Dir, QueriesFile))
	return suite.Hashes{Recordings: suite.Short(recordings), Queries: queries}, err
}

func (d *Dataset) hashModels(hash io.Writer) error {
	dir := os.DirFS(filepath.Join(d.Dir, modelsDir))
	names, _ := fs.Glob(dir, "[^.]*") // the pattern is sound
	for _, name := range names {
		content, err := obj.ReadFile(dir, name)
		if err != nil {
			return fmt.Errorf("%s: %w", filepath.Join(d.Dir, modelsDir), err)
		}
		fmt.Fprintf(hash, "%s/%s %x\n", modelsDir, name, sha256.Sum256(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))))
	}
	return nil
}

const maxFile = 256 << 20

// notData passes over what file browsers and editors leave behind.
func notData(entry fs.DirEntry) bool {
	return strings.HasPrefix(entry.Name(), ".") || !slices.Contains([]string{".json", ".jsonl"}, filepath.Ext(entry.Name()))
}
