package ask

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/reply"
	"rrbench/internal/data/dataset"
	"rrbench/internal/model"
	"rrbench/internal/run/runner"
	"rrbench/internal/run/store"
)

// Answer is what a model said, and the frames that it rests on.
type Answer struct {
	Text      string  `json:"answer"`
	Reasoning string  `json:"reasoning"`
	Frames    []Frame `json:"frames"`
	// Unparsed means that Text is the raw reply, which had the wrong shape even when asked again.
	Unparsed bool `json:"unparsed"`
}

// Frame is a picture that a model was shown.
type Frame struct {
	Index int     `json:"frame"`
	T     float64 `json:"t"`
	Path  string  `json:"path"`
}

// Answer reads the question's row from a finished run of one method, and saves its frames beside the run.
func (q Question) Answer(ctx context.Context, c runner.Config) (Answer, error) {
	s, err := store.Open(c.Out)
	if err != nil {
		return Answer{}, err
	}
	defer s.Close()
	rows, err := s.RowsOf(q.id())
	at := slices.IndexFunc(rows, func(r store.Row) bool { return strings.EqualFold(r.Method, c.Methods[0]) })
	if err != nil || at < 0 {
		return Answer{}, cmp.Or(err, errors.New("the question was not asked"))
	}
	said, complaint := readReply(rows[at].Reply)
	if complaint != nil {
		return Answer{Text: rows[at].Reply, Frames: []Frame{}, Unparsed: true}, nil //nolint:nilerr // it was paid for, so it is shown
	}
	shown, err := picturesShown(s, rows[at])
	if err != nil {
		return Answer{}, err
	}
	frames, err := save(ctx, c.Data, said.cited(shown))
	return Answer{Text: string(said.Answer), Reasoning: reply.Explanation(rows[at].Reply), Frames: frames}, err
}

// picturesShown lists what the reader and the memory's writer saw, in order of time.
func picturesShown(s *store.Store, row store.Row) (shown []model.Picture, err error) {
	windows, err := s.Windows(row.Memory)
	if err != nil {
		return nil, err
	}
	keys := row.Calls
	for _, w := range windows {
		keys = append(keys, w.Calls...)
	}
	calls, err := s.Calls(keys...)
	for _, call := range calls {
		shown = append(shown, call.Request.Pictures()...)
	}
	slices.SortStableFunc(shown, byFrame)
	return shown, err
}

func byFrame(a, b model.Picture) int { return a.Frame - b.Frame }

// cited gives the shown picture nearest to each time, so that no frame is offered that no model saw.
// A time outside the video cites nothing.
func (s said) cited(shown []model.Picture) (cited []model.Picture) {
	const rounding = 1 // seconds
	for _, text := range s.Times {
		t, err := journal.ParseTime(strings.Trim(string(text), "[t=]"))
		if err == nil && len(shown) > 0 && t <= shown[len(shown)-1].T+rounding {
			cited = append(cited, slices.MinFunc(shown, func(a, b model.Picture) int { return cmp.Compare(math.Abs(a.T-t), math.Abs(b.T-t)) }))
		}
	}
	slices.SortFunc(cited, byFrame)
	return slices.Compact(cited)
}

func save(ctx context.Context, data string, pictures []model.Picture) ([]Frame, error) {
	d, err := dataset.Open(data)
	dir := filepath.Join(filepath.Dir(data), "frames")
	if err := cmp.Or(err, os.MkdirAll(dir, 0o755)); err != nil {
		return nil, err
	}
	frames := []Frame{}
	for _, p := range pictures {
		picture, err := d.JPEG(ctx, p)
		if err != nil {
			return nil, err
		}
		frames = append(frames, Frame{Index: p.Frame, T: p.T, Path: filepath.Join(dir, fmt.Sprintf("%06d.jpg", p.Frame))})
		if err := os.WriteFile(frames[len(frames)-1].Path, picture, 0o644); err != nil {
			return nil, err
		}
	}
	return frames, nil
}
