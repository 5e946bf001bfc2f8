package ask

import (
	"context"
	"encoding/json"
	"math"
	"os"
	"path/filepath"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/prompt"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/importer"
	"rrbench/internal/data/video"
	"rrbench/internal/memory/harness"
	"rrbench/internal/run/runner"
	"rrbench/internal/run/store"
)

// contextID is fixed, so that a video keeps its memories when it is renamed.
const contextID = "video"

// importVersion rises when the same files give other pictures or utterances, so that memories of the old ones go unused.
const importVersion = "2"

// Prepare points the config at a video's dataset and run under root, importing it if need be.
// Each content of the video and its utterances has a folder, with a run for each model and
// settings. A window of 0 is fitted to the video's length.
func Prepare(ctx context.Context, root string, episode importer.Episode, c *runner.Config) error {
	dir, err := folderOf(root, episode)
	if err != nil {
		return err
	}
	c.Data = filepath.Join(dir, "data")
	d, err := dataset.Open(c.Data)
	if err == nil {
		_, err = d.Hash() // fails if the video has moved since
	}
	if err != nil {
		d, err = importAnew(ctx, c.Data, episode)
		if err != nil {
			return err
		}
	}
	r, err := d.Recording(contextID)
	if err != nil {
		return err
	}
	if j := r.Journal(); c.Window == 0 {
		const fewestWindows = 4 // or a clip of ten seconds would be three pictures
		c.Window = min(math.Ceil(j.Time(j.Frames)/fewestWindows), harness.Defaults().Window)
	}
	key, err := settingsKey(*c)
	c.Out = filepath.Join(dir, "run-"+key)
	return err
}

func folderOf(root string, episode importer.Episode) (string, error) {
	content := importVersion
	for _, path := range []string{episode.Videos[journal.Exo1].Path, episode.Utterances} {
		if path != "" {
			sum, err := video.Hash(path)
			if err != nil {
				return "", err
			}
			content += sum
		}
	}
	return filepath.Join(root, store.Hash([]byte(content))[:16]), nil
}

func importAnew(ctx context.Context, dir string, episode importer.Episode) (*dataset.Dataset, error) {
	if err := os.RemoveAll(dir); err != nil {
		return nil, err
	}
	episode.Name = contextID
	if _, err := importer.Write(ctx, dir, name, []importer.Episode{episode}, importer.Options{}, func(string, ...any) {}); err != nil {
		return nil, err
	}
	return dataset.Open(dir)
}

// settingsKey names all that a run cannot change.
func settingsKey(c runner.Config) (string, error) {
	prompts, err := prompt.Load(c.Prompts)
	if err != nil {
		return "", err
	}
	c.Profile.Price, c.WriterProfile.Price = nil, nil
	text, err := json.Marshal([]any{c.Models, c.BaseURL, c.Profile, c.WriterModel, c.WriterBaseURL, c.WriterProfile, c.Inputs, c.Settings, prompts.List()})
	return store.Hash(text)[:12], err
}
