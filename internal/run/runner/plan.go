package runner

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/memory/harness"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/lists"
)

// job is the cells that share one memory.
type job struct {
	// memory names it in the store, and is empty if the track keeps its own.
	memory  string
	journal *journal.Journal
	sensors method.Sensors
	method  *harness.Method
	writer  *server
	cells   []planned
	// chain is how many of its writer's calls must follow one another.
	chain int
}

type planned struct {
	id    store.Cell
	query *task.Query
	setup *setup
}

// evidence lists the frames on which the cell's query rests.
func (p planned) evidence() []int {
	return lists.Map(p.query.Evidence, func(e task.Evidence) int { return e.Frame })
}

// plan makes the jobs. A recording's jobs stay together, so that its frames are drawn once,
// and recordings with the longest writer chains come first.
func (r *Run) plan(selected []*task.Query) error {
	var contexts []string
	byContext := map[string][]*task.Query{}
	owns := r.config.Shard.owner(r.queries)
	for _, q := range selected {
		if !owns(q.Context) {
			continue
		}
		if byContext[q.Context] == nil {
			contexts = append(contexts, q.Context)
		}
		byContext[q.Context] = append(byContext[q.Context], q)
	}
	var groups [][]*job
	skipped := map[string][]string{}
	for _, context := range contexts {
		jobs, err := r.planContext(byContext[context], skipped)
		if err != nil {
			return err
		}
		if len(jobs) > 0 {
			slices.SortStableFunc(jobs, func(a, b *job) int { return b.chain - a.chain })
			groups = append(groups, jobs)
		}
	}
	slices.SortStableFunc(groups, func(a, b []*job) int { return b[0].chain - a[0].chain })
	r.jobs = slices.Concat(groups...)

	var notes []string
	for _, reason := range slices.Sorted(maps.Keys(skipped)) {
		notes = append(notes, fmt.Sprintf("%s: skipped for %s", reason, lists.Few(slices.Compact(skipped[reason]), ", ")))
	}
	if len(r.jobs) == 0 && len(contexts) > 0 {
		return fmt.Errorf("nothing to run: %s", cmp.Or(strings.Join(notes, "; "), "no cell matches the selection"))
	}
	r.Notes = append(r.Notes, notes...)
	return nil
}

func (r *Run) planContext(queries []*task.Query, skipped map[string][]string) ([]*job, error) {
	recorded, err := r.data.Recording(queries[0].Context)
	if err != nil {
		return nil, err
	}
	j := recorded.Journal()
	var sensors method.Sensors
	if drawn, ok := recorded.(*recording.Drawn); ok {
		sensors = drawn.Sensors()
	} else if slices.ContainsFunc(r.inputs, func(in *input) bool { return in.given.Pose.On() }) {
		return nil, Mistake{fmt.Errorf("--pose needs generated recordings, and %s is filmed", j.Context)}
	}
	setups := slices.DeleteFunc(slices.Clone(r.setups), func(s *setup) bool {
		err := r.observable(s, j)
		if err != nil {
			skipped[err.Error()] = append(skipped[err.Error()], j.Context)
		}
		return err != nil
	})
	var jobs []*job
	for _, name := range r.methodNames() {
		for _, s := range setups {
			next := &job{journal: j, sensors: sensors, method: s.input.methods[name], writer: s.writer, cells: r.cells(queries, name, s)}
			if err := next.measure(s); errors.Is(err, harness.ErrNeeds) {
				skipped[err.Error()] = append(skipped[err.Error()], j.Context)
				continue
			} else if err != nil {
				return nil, err
			}
			if i := slices.IndexFunc(jobs, func(other *job) bool {
				return other.memory != "" && other.memory == next.memory && other.method == next.method
			}); i >= 0 {
				jobs[i].cells = append(jobs[i].cells, next.cells...)
			} else if len(next.cells) > 0 {
				jobs = append(jobs, next)
			}
		}
	}
	return jobs, nil
}

// observable refuses a simulated observer a filmed recording that does not say what it shows.
func (r *Run) observable(s *setup, j *journal.Journal) error {
	if drawn := r.data.Manifest.Renderer != 0; drawn || !s.reader.endpoint.Simulated() && !s.writer.endpoint.Simulated() {
		return nil
	}
	if _, err := r.data.Sight(model.Picture{Context: j.Context, Camera: j.MainCamera()}); errors.Is(err, recording.ErrMissing) {
		return errors.New("a simulated observer cannot see real pictures, so give a real --model")
	}
	return nil
}

func (r *Run) cells(queries []*task.Query, name string, s *setup) []planned {
	var cells []planned
	for _, q := range queries {
		for repeat := range r.config.Repeats {
			id := store.Cell{Query: q.ID, Method: name, Setup: s.name, Repeat: repeat}
			if r.about.Admits == nil || r.about.Admits(id) {
				cells = append(cells, planned{id, q, s})
			}
		}
	}
	return cells
}

// measure names the job's memory and finds the length of its chain, without writing it.
func (j *job) measure(s *setup) error {
	if j.method == nil {
		return nil
	}
	if j.method.Evidence && !slices.ContainsFunc(j.cells, func(c planned) bool { return len(c.query.Evidence) > 0 }) {
		return j.method.NeedsEvidence()
	}
	memory, err := j.method.Memory(j.journal, nil, harness.Hooks{})
	if err != nil {
		return err
	}
	j.memory = store.MemoryName(j.journal.Context, j.method.MemoryName(), s.stored())
	j.chain = memory.Chain(j.lastFrame())
	return nil
}

func (j *job) lastFrame() (frame int) {
	for _, c := range j.cells {
		frame = max(frame, c.query.Frame)
	}
	return frame
}

// cellIDs lists the planned cells in the order of the queries.
func (r *Run) cellIDs() []store.Cell {
	byQuery := map[string][]store.Cell{}
	for _, j := range r.jobs {
		for _, c := range j.cells {
			byQuery[c.id.Query] = append(byQuery[c.id.Query], c.id)
		}
	}
	var ids []store.Cell
	for _, q := range r.queries {
		ids = append(ids, byQuery[q.ID]...)
	}
	return ids
}

// unfinished gives the jobs without the cells that have a scored row.
func unfinished(jobs []*job, done map[store.Cell]bool) (left []*job, cells int) {
	for _, j := range jobs {
		rest := *j
		rest.cells = slices.DeleteFunc(slices.Clone(j.cells), func(c planned) bool { return done[c.id] })
		if len(rest.cells) > 0 {
			left, cells = append(left, &rest), cells+len(rest.cells)
		}
	}
	return left, cells
}
