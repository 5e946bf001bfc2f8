// Package importer makes datasets of real recordings. A reader for each format lists episodes,
// and Write stores them as filmed contexts that refer to the videos where they lie.
package importer

import (
	"context"
	"fmt"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/textfile"
)

// Episode is one unbroken recording. Its frames and times count from its own start.
type Episode struct {
	Name string
	// House is a label for episodes that are not independent.
	House string
	// Videos holds a part of a file for each camera, under the format's own name for it.
	Videos map[string]Part
	// Steps is the length by the format's tables, or 0. The video's length prevails.
	Steps    int
	Segments []journal.Segment
	// Utterances names a file of them, or is empty.
	Utterances string
	// Poses holds the base's x, y and yaw at each step.
	Poses [][3]float64
	// Follows tells that it comes right after the episode listed before it.
	Follows bool
}

// Part is a whole file, or one episode of a file that holds many.
type Part struct {
	Path string
	// Starts are the seconds at which the file's episodes start by its table, up to and including this one.
	Starts []float64
	// The episode has at most Frames frames, and ends at End seconds by the table if that is sooner.
	Frames int
	End    float64
}

// Options say how episodes become a dataset. The zero value makes a context of each, without queries.
type Options struct {
	// Camera is the one that models get; if empty, it is chosen by its name.
	Camera  string
	MaxSide int
	// Join is the most consecutive episodes in one context.
	Join int
	// Queries and Vocabulary name files to attach.
	Queries, Vocabulary string
	Families            task.Families
}

// Notes receives whatever a user should know about an import that still succeeds.
type Notes func(format string, args ...any)

// Write makes a dataset in dir, whole or not at all, and gives its contexts.
func Write(ctx context.Context, dir, source string, episodes []Episode, o Options, note Notes) ([]*journal.Journal, error) {
	manifest := dataset.Manifest{Source: source}
	if o.Vocabulary != "" {
		if err := textfile.JSON(o.Vocabulary, &manifest.Vocabulary); err != nil {
			return nil, err
		}
		if _, err := vocab.Standard().With(manifest.Vocabulary); err != nil {
			return nil, fmt.Errorf("%s: %w", o.Vocabulary, err)
		}
	}
	w, err := dataset.Create(dir, manifest)
	if err != nil {
		return nil, err
	}
	defer w.Abort()
	all, err := measure(ctx, episodes, o.Camera, note)
	if err != nil {
		return nil, err
	}
	var journals []*journal.Journal
	for _, group := range join(all, o.Join) {
		j, err := addContext(w, group, o.MaxSide, note)
		if err != nil {
			return nil, err
		}
		journals = append(journals, j)
	}
	if o.Queries != "" {
		if err := w.CopyQueries(o.Queries, o.Families); err != nil {
			return nil, err
		}
	}
	return journals, w.Close()
}
