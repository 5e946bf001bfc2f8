package env

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image/jpeg"
	"slices"
	"strings"
	"time"

	"rrbench/internal/act/skill"
	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/sys/child"
)

// Remote is an environment in a child process. A program that crashes, hangs or prints rubbish
// fails its cell, and is started afresh by the next reset.
type Remote struct {
	command string
	timeout time.Duration
	vocab   *vocab.Vocabulary
	process *child.Process
	// last is the latest state since the reset.
	last *State
}

// NewRemote starts nothing yet. Timeout is how long the program may take over one message.
func NewRemote(command string, timeout time.Duration, v *vocab.Vocabulary) *Remote {
	return &Remote{command: command, timeout: timeout, vocab: v}
}

// Close ends the program.
func (r *Remote) Close() {
	if r.process != nil {
		r.process.Close()
		r.process = nil
	}
}

// Running is false after the program has crashed, hung or printed rubbish.
func (r *Remote) Running() bool { return r.process != nil }

func (r *Remote) call(ctx context.Context, req request) (answer response, err error) {
	if r.process == nil {
		return answer, errNoReset
	}
	if err := r.process.Call(ctx, req, &answer); err != nil {
		r.Close()
		return answer, fmt.Errorf("the environment %w", err)
	}
	if answer.Error != "" {
		return answer, fmt.Errorf("the environment could not %s: %.300s", req.Op, answer.Error)
	}
	return answer, nil
}

// Reset implements Env.
func (r *Remote) Reset(ctx context.Context, start Start) (err error) {
	r.last = nil
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if r.process == nil {
		r.process, err = child.Start(r.command, r.timeout)
		if err != nil {
			return err
		}
	}
	_, err = r.call(ctx, request{Op: "reset", Protocol: Protocol, Start: &start})
	return err
}

// Observe implements Env.
func (r *Remote) Observe(ctx context.Context, camera string) (View, error) {
	answer, err := r.call(ctx, request{Op: "observe", Camera: camera})
	if err != nil {
		return View{}, err
	}
	const longestSide = 4096
	if size, err := jpeg.DecodeConfig(bytes.NewReader(answer.JPEG)); err != nil || max(size.Width, size.Height) > longestSide {
		return View{}, fmt.Errorf(`the environment must answer observe with "jpeg": a JPEG in base64, of up to %d pixels a side`, longestSide)
	}
	return View{
		Key:   keyOf(answer.JPEG),
		JPEG:  func() ([]byte, error) { return answer.JPEG, nil },
		Sight: func() (fact.Sight, error) { return fact.Sight{}, nil },
	}, nil
}

var results = []skill.Result{skill.OK, skill.Absent, skill.Shut, skill.Unknown, skill.Refused, skill.Blocked, skill.Failed}

// Do implements Env.
func (r *Remote) Do(ctx context.Context, c skill.Command) (skill.Outcome, error) {
	const longestMessage = 1000
	answer, err := r.call(ctx, request{Op: "do", Command: &c})
	if err != nil {
		return skill.Outcome{}, err
	}
	if answer.Outcome == nil || !slices.Contains(results, answer.Result) {
		return skill.Outcome{}, fmt.Errorf(`the environment must answer do with a "result" out of %q`, results)
	}
	answer.Message = fmt.Sprintf("%.*s", longestMessage, answer.Message)
	return *answer.Outcome, nil
}

// State implements Env, and puts the program's words in standard form.
func (r *Remote) State(ctx context.Context) (State, error) {
	answer, err := r.call(ctx, request{Op: "state"})
	if err != nil {
		return State{}, err
	}
	if answer.State == nil {
		answer.State = new(State)
	}
	if err := r.standardise(answer.State); err != nil {
		return State{}, fmt.Errorf("the environment's state: %w", err)
	}
	r.last = answer.State
	return *answer.State, nil
}

// standardise refuses a word outside the vocabulary, which would fail a goal that was met.
func (r *Remote) standardise(s *State) error {
	var errs []error
	name := func(kind vocab.Kind, word *string) {
		term, ok := r.vocab.Lookup(kind, *word)
		if !ok {
			errs = append(errs, fmt.Errorf("%.60q is no %s of the dataset's vocabulary", *word, kind))
		}
		*word = term.Name
	}
	name(vocab.Room, &s.Room)
	for i := range s.Entered {
		name(vocab.Room, &s.Entered[i])
	}
	for i, piece := range s.Furniture {
		s.Furniture[i] = journal.Spot{Room: r.vocab.Name(vocab.Room, piece.Room), Surface: r.vocab.Name(vocab.Surface, piece.Surface)}
	}
	for i := range s.Things {
		t := &s.Things[i]
		name(vocab.Object, &t.Category)
		t.Colour, t.Pattern = cmp.Or(journal.Colour(strings.ToLower(t.Colour)), t.Colour), strings.ToLower(t.Pattern)
		switch {
		case t.Held:
			t.Spot = journal.Spot{Room: s.Room}
		case t.Away:
			t.Spot = journal.Spot{}
		default:
			name(vocab.Room, &t.Room)
			name(vocab.Surface, &t.Surface)
		}
	}
	if s.Driven != nil && *s.Driven < 0 {
		errs = append(errs, errors.New(`"driven" cannot be negative`))
	}
	if last := r.last; last != nil && (s.Steps < last.Steps || len(s.Entered) < len(last.Entered) ||
		!slices.EqualFunc(s.Things, last.Things, func(a, b Thing) bool { return a.Category == b.Category })) {
		errs = append(errs, errors.New(`until the next reset, "steps" and "entered" can only grow, and "things" must keep their order`))
	}
	return cmp.Or(errs...)
}
