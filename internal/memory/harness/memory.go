package harness

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	"rrbench/internal/core/journal"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
)

// Memory is one method's memory of one recording. Each window is written once, when a
// question first needs it and under that caller's context; questions at other frames share
// every whole window. A window that failed stays failed for the life of the Memory.
// It is safe for concurrent use.
type Memory struct {
	harness *Harness
	method  *Method
	journal *journal.Journal
	writer  model.Model
	hooks   Hooks
	camera  string
	id      int64
	names   model.Part
	timelines

	mu     sync.Mutex
	steps  map[stepKey]*step
	states map[int]*prepared // by query frame
	given  map[model.Picture]bool
}

// Hooks let a caller serve and follow the writing. Each may be nil, and may be called concurrently.
type Hooks struct {
	// PictureSource serves a plug-in that asks for pixels.
	PictureSource model.PictureSource
	// Sensors serve methods if the settings give poses.
	Sensors method.Sensors
	// Limits are those of the writer model.
	Limits model.Limits
	// Written is told once of each window after which the memory holds something.
	Written func(ctx context.Context, s Snapshot) error
	// Forget is told of the windows whose replies came from an outage, and must not be replayed.
	Forget func(Stretch) error
}

// Snapshot is a memory after one window.
type Snapshot struct {
	Stretch
	// Unread means that the writer's reply could not be read, even when asked again.
	Unread bool
	// State is what this window wrote.
	State json.RawMessage
	// Text is what the memory holds about the frames from Chapter on. What it holds about earlier ones has not changed.
	Text    string
	Chapter int
}

type stepKey struct {
	end int
	cut bool
}

// step is the writing of one window.
type step struct {
	Stretch
	claimed      atomic.Bool
	written      chan struct{} // closed once state, unread and err are set
	tells        sync.Once
	state        method.State
	read, unread bool   // some of its calls were; some were not
	unusable     string // the last reply that was not
	err, tellErr error
}

// Memory starts an empty memory. The error wraps ErrNeeds if the method cannot work on
// this recording.
func (m *Method) Memory(j *journal.Journal, writer model.Model, hooks Hooks) (*Memory, error) {
	if err := m.check(j); err != nil {
		return nil, err
	}
	camera, err := m.harness.settings.camera(j)
	if err != nil {
		return nil, err
	}
	return &Memory{harness: m.harness, method: m, journal: j, writer: writer, hooks: hooks, camera: camera, id: m.memories.Add(1),
		names: m.harness.NameLists(j), timelines: m.timelines(j),
		steps: map[stepKey]*step{}, states: map[int]*prepared{}, given: map[model.Picture]bool{}}, nil
}

// Chain is how many writer calls must follow one another before a question at this frame.
func (m *Memory) Chain(frame int) int {
	switch {
	case !m.method.Watches:
		return 0
	case m.method.Independent:
		return 1
	}
	return len(m.harness.settings.windows(m.journal, frame))
}

// statesAt gives the states for a recall at a query frame. Questions at one frame share them.
func (m *Memory) statesAt(ctx context.Context, frame int) ([]method.State, error) {
	m.mu.Lock()
	at, begun := m.states[frame]
	if !begun {
		at = &prepared{done: make(chan struct{})}
		m.states[frame] = at
	}
	m.mu.Unlock()
	if !begun {
		at.states, at.err = m.writeAll(ctx, m.stepsTo(frame))
		if p, prepares := m.method.inner.(method.Preparer); prepares && at.err == nil {
			at.states = []method.State{p.Prepare(at.states)}
		}
		m.forgetPrepared()
		close(at.done)
	}
	<-at.done
	return at.states, at.err
}

// forgetPrepared lets go of what has been prepared so far, which would add up to the square of the days.
// Questions that wait for one still get it.
func (m *Memory) forgetPrepared() {
	m.mu.Lock()
	defer m.mu.Unlock()
	for frame, at := range m.states {
		select {
		case <-at.done:
			delete(m.states, frame)
		default:
		}
	}
}

// prepared is waited for on a channel, as a test's clock stands still while anybody waits on a mutex.
type prepared struct {
	done   chan struct{}
	states []method.State
	err    error
}

// stepsTo lists the windows up to a query frame.
func (m *Memory) stepsTo(frame int) []*step {
	m.mu.Lock()
	defer m.mu.Unlock()
	var steps []*step
	for i, span := range m.harness.settings.windows(m.journal, frame) {
		key := stepKey{span.End, span.End == frame}
		if m.steps[key] == nil {
			m.steps[key] = &step{Stretch: Stretch{span, key.cut, i}, written: make(chan struct{})}
		}
		steps = append(steps, m.steps[key])
	}
	return steps
}

// writeAll writes whatever is still unwritten.
func (m *Memory) writeAll(ctx context.Context, steps []*step) ([]method.State, error) {
	if m.method.Independent && m.method.Watches {
		for _, s := range steps {
			if !s.claimed.Swap(true) {
				go m.write(ctx, s, nil)
			}
		}
		for _, s := range steps { // all of them: one failure must not abandon calls that are being paid for
			<-s.written
		}
	}
	states := make([]method.State, 0, len(steps))
	var out outage
	for i, s := range steps {
		if !s.claimed.Swap(true) {
			m.write(ctx, s, slices.Clip(states))
		}
		<-s.written
		if s.err != nil {
			return nil, s.err
		}
		if out.after(s, i == len(steps)-1) {
			return nil, m.lose(steps)
		}
		states = append(states, s.state)
		s.tells.Do(func() { s.tellErr = m.tell(ctx, steps, states) })
		if s.tellErr != nil {
			return nil, s.tellErr
		}
	}
	return slices.Clip(states), nil
}

func (m *Memory) write(ctx context.Context, s *step, past []method.State) {
	defer close(s.written)
	if m.method.Independent {
		past = nil
	}
	w := m.window(s.Window)
	w.PictureSource, w.Limits = m.hooks.PictureSource, m.hooks.Limits
	w.Memory = m.id
	if m.harness.settings.Pose.On() {
		w.Sensors = m.hooks.Sensors
	}
	m.give(slices.Concat(w.Pictures, w.SegmentEnds))
	w.Ask = func(ctx context.Context, call method.Call, out any) (bool, error) {
		text, ok, err := m.ask(ctx, s.Stretch, call, out)
		if ok {
			s.read = true
		} else {
			s.unread, s.unusable = true, text
		}
		return ok, err
	}
	s.state, s.err = m.method.inner.Write(ctx, past, w)
	if s.err != nil {
		s.err = fmt.Errorf("%s memory of %s, window from %.0f s: %w", m.method.Name, m.journal.Context, m.journal.Time(s.Start), s.err)
	}
}

// tell hands the last of the states to the hook.
func (m *Memory) tell(ctx context.Context, steps []*step, states []method.State) error {
	s := steps[len(states)-1]
	if m.hooks.Written == nil || s.state == nil {
		return nil
	}
	state, err := json.Marshal(s.state)
	if err != nil {
		return err
	}
	first := 0
	if length := m.method.Chapter; length > 0 {
		first = s.Index - s.Index%length
	}
	text := m.method.inner.Text(states[first:])
	return m.hooks.Written(ctx, Snapshot{Stretch: s.Stretch, Unread: s.unread, State: state, Text: text, Chapter: steps[first].Start})
}

func (m *Memory) give(pictures []model.Picture) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, p := range pictures {
		m.given[p] = true
	}
}
