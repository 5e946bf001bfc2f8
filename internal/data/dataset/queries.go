package dataset

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
)

// Queries reads queries.jsonl, and checks that each query can be asked of its context.
func (d *Dataset) Queries(families task.Families) ([]*task.Query, error) {
	return task.ReadQueries(filepath.Join(d.Dir, QueriesFile), families, d.Vocab, d.CheckQuery)
}

// CheckQuery refuses a query that cannot be asked, and takes what its line leaves out from the
// recording. A query flagged "integrity" is known to be broken, and passes.
func (d *Dataset) CheckQuery(q *task.Query) error {
	if err := d.complete(q); !slices.Contains(q.Flags, "integrity") {
		return err
	}
	return nil
}

func (d *Dataset) complete(q *task.Query) error {
	frames, err := d.length(q.Context)
	if err != nil {
		return err
	}
	if q.Frame == task.NoFrame {
		q.Frame = frames - 1
	}
	switch {
	case q.Frame < 0 || q.Frame >= frames:
		return fmt.Errorf("frame %d is outside context %s, whose frames are 0 to %d", q.Frame, q.Context, frames-1)
	case strings.TrimSpace(q.Text) == "":
		return errors.New(`the query has no "query" text`)
	case !q.Briefed && len(q.Commands) == 0:
		return nil
	}
	if err := d.completeCommands(q); err != nil {
		return err
	}
	return d.completeRooms(q)
}

func (d *Dataset) completeCommands(q *task.Query) error {
	j, err := d.Speech(q.Context)
	if err != nil {
		return err
	}
	late := func(u journal.Utterance) bool { return j.Frame(u.T) > q.Frame }
	if i := slices.IndexFunc(q.Commands, late); i >= 0 {
		return fmt.Errorf(`the command at %g s comes after the query frame, at %.1f s: remove it, or leave out "commands" to take them from the recording`,
			q.Commands[i].T, j.Time(q.Frame))
	}
	if len(q.Commands) == 0 {
		q.Commands = slices.DeleteFunc(slices.Clone(j.Utterances), late)
	}
	return nil
}

// Speech gives a journal with at least a context's clock and utterances, without opening it if its notes suffice.
func (d *Dataset) Speech(id string) (*journal.Journal, error) {
	if h, err := d.header(id); err != nil || h.speech != nil {
		return h.speech, err
	}
	r, err := d.Recording(id)
	if err != nil {
		return nil, err
	}
	return r.Journal(), nil
}

func (d *Dataset) completeRooms(q *task.Query) error {
	if !q.Briefed || len(q.Rooms) > 0 {
		return nil
	}
	r, err := d.Recording(q.Context)
	if err != nil {
		return err
	}
	scene, err := r.Scene()
	if errors.Is(err, recording.ErrMissing) {
		return nil
	} else if err != nil {
		return err
	}
	q.Rooms = scene.House.RoomNames()
	return nil
}
