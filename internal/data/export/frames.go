package export

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/parquet-go/parquet-go"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/recording"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/textfile"
)

// frameRow is a row of the configuration "frames".
type frameRow struct {
	Context string  `parquet:"context"`
	Frame   int     `parquet:"frame"`
	Time    float64 `parquet:"time"`
	Clock   string  `parquet:"clock,optional"`
	Image   Picture `parquet:"image,optional"`
	// Sampled is false for a frame that writers do not get as a rule, such as a query's current view.
	Sampled bool `parquet:"sampled"`
	// Utterances are those since the row before.
	Utterances []utterance `parquet:"utterances,list"`
	Pixels     []patch     `parquet:"pixels,list"`
}

// Picture is how Hugging Face stores an image. It takes the column for one only if every part is optional.
type Picture struct {
	Bytes []byte `parquet:"bytes,optional"`
	Path  string `parquet:"path,optional"`
}

type utterance struct {
	Time float64 `parquet:"time"`
	Text string  `parquet:"text"`
}

// patch is what one thing, piece of furniture or person fills of a frame.
type patch struct {
	Kind  string `parquet:"kind"`
	Index int    `parquet:"index"`
	Name  string `parquet:"name"`
	Count int    `parquet:"count"`
	// Box is left, top, right and bottom.
	Box []int `parquet:"box,list"`
}

// rowsAtOnce is the size of a row group, which is all that is held in memory.
const rowsAtOnce = 64

// imageFeature has Hugging Face decode the column.
var imageFeature = parquet.KeyValueMetadata("huggingface", `{"info":{"features":{"image":{"_type":"Image"}}}}`)

func (e *exporter) writeFrames(ctx context.Context, p plan, finished func()) error {
	r, err := e.data.OpenRecording(p.context)
	if err != nil {
		return err
	}
	rows, err := e.describe(r, p.frames)
	if err != nil {
		return err
	}
	source, err := e.pictures(ctx, r, p.frames, finished)
	if err != nil {
		return err
	}
	path := dataset.FramesFile(e.dir, p.context)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return textfile.StreamAtomic(path, func(w io.Writer) error {
		out := parquet.NewGenericWriter[frameRow](w, imageFeature, parquet.SkipPageBounds("image", "bytes"))
		for group := range slices.Chunk(rows, rowsAtOnce) {
			pictures, err := source(lists.Map(group, func(row frameRow) int { return row.Frame }))
			if err != nil {
				return err
			}
			for i, row := range group {
				row.Image = Picture{pictures[i], fmt.Sprintf("%s-%06d.jpg", p.context, row.Frame)}
				if _, err := out.Write([]frameRow{row}); err != nil {
					return err
				}
			}
			if err := out.Flush(); err != nil {
				return err
			}
		}
		return out.Close()
	})
}

// describe makes the rows, all but their pictures.
func (e *exporter) describe(r recording.Recording, frames []int) ([]frameRow, error) {
	j := r.Journal()
	sampled := j.Sampled(j.Frames)
	rows := make([]frameRow, len(frames))
	for i, frame := range frames {
		rows[i] = frameRow{Context: j.Context, Frame: frame, Time: j.Time(frame)}
		_, rows[i].Sampled = slices.BinarySearch(sampled, frame)
		if len(j.Days) > 0 {
			rows[i].Clock = journal.FormatClock(j.Clock(frame))
		}
		if !e.Truths {
			continue
		}
		var err error
		rows[i].Pixels, err = pixels(r, frame)
		if err != nil && !errors.Is(err, recording.ErrMissing) {
			return nil, err
		}
	}
	for _, u := range j.Utterances {
		next, _ := slices.BinarySearch(frames, j.Frame(u.T))
		row := &rows[min(next, len(rows)-1)]
		row.Utterances = append(row.Utterances, utterance{u.T, u.Text})
	}
	return rows, nil
}

func pixels(r recording.Recording, frame int) (found []patch, err error) {
	scene, err := r.Scene()
	if err != nil {
		return nil, err
	}
	view, err := r.Coverage(r.Journal().MainCamera(), frame)
	add := func(kind string, patches []world.Patch, name func(int) string) {
		for i, p := range patches {
			if p.Pixels > 0 {
				found = append(found, patch{kind, i, name(i), p.Pixels, []int{p.Box.Min.X, p.Box.Min.Y, p.Box.Max.X, p.Box.Max.Y}})
			}
		}
	}
	add("thing", view.Things, func(i int) string { return scene.Things[i].String() })
	add("furniture", view.Pieces, func(i int) string { return scene.House.Furniture[i].Name })
	add("person", view.People, func(i int) string { return "person in " + scene.People[i].Colour })
	return found, err
}
