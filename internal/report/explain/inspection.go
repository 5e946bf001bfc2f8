package explain

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/run/results"
	"rrbench/internal/run/store"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// inspection is one context under audit, with all that has been read of it so far.
type inspection struct {
	id        string
	livedIn   bool
	run       *results.Run
	store     *store.Store
	rec       recording.Recording
	scene     *world.Scene
	vocab     *vocab.Vocabulary
	lookAlike map[string]string
	journal   *journal.Journal
	history
	// Each of these is nil if the recording has the data.
	recordingLack, eventsLack, pixelsLack error
	// err is the first failure to read the run.
	err error

	windows   map[string][]store.Window
	memories  map[memoryKey]*memory
	readings  map[string][]note
	requested map[store.Key][]model.Picture
	sights    map[model.Picture]fact.Sight
	shots     []shot
}

// scoredRow is a scored row with its truth. The answer is nil if it could not be read.
type scoredRow struct {
	row    *results.Row
	query  *task.Query
	truth  task.Truth
	needs  task.Needs
	answer task.Answer
}

func newInspection(run *results.Run, s *store.Store, data *dataset.Dataset, id string) *inspection {
	e := &inspection{id: id, livedIn: run.Manifest.LivedIn, run: run, store: s, vocab: run.Vocab, lookAlike: map[string]string{}, sights: map[model.Picture]fact.Sight{},
		windows: map[string][]store.Window{}, memories: map[memoryKey]*memory{}, readings: map[string][]note{}, requested: map[store.Key][]model.Picture{}}
	for _, term := range e.vocab.Terms(vocab.Object) {
		e.lookAlike[term.Name] = term.LookAlike
	}
	e.recordingLack = errors.New("there is no dataset")
	if data != nil {
		e.rec, e.recordingLack = data.Recording(id)
	}
	if e.recordingLack != nil {
		// Times then serve only to order things, so any rate will do.
		e.journal = &journal.Journal{FPS: world.FPS, Cameras: []string{journal.Exo1}}
		e.eventsLack, e.pixelsLack = e.recordingLack, e.recordingLack
		return e
	}
	e.journal = e.rec.Journal()
	e.scene, _ = e.rec.Scene() // pixelsLack tells if there is none
	e.eventsLack = recording.ErrMissing
	if e.journal.Events != nil {
		e.history, e.eventsLack = historyOf(e.rec), nil
	}
	_, e.pixelsLack = recording.Sight(e.rec, e.journal.MainCamera(), 0)
	return e
}

func (e *inspection) time(frame int) float64 { return e.journal.Clock(frame) }

func (e *inspection) fail(err error) { e.err = cmp.Or(e.err, err) }

// examine audits the context's rows, which come in the order of their queries.
func (e *inspection) examine(rows []*results.Row, withBeliefs bool) (*part, error) {
	p := &part{context: e.id, fingerprint: fingerprint(rows), methods: map[seriesKey]*Method{}, beliefs: map[memoryKey]map[journal.Thing]Belief{}}
	latest := map[seriesKey]*results.Row{}
	var asked [][]*results.Row
	for _, row := range lists.Where(rows, func(row *results.Row) bool { return row.Status.Scored() }) {
		key := seriesKey{row.ID.Setup, row.ID.Method}
		if latest[key] == nil {
			p.methods[key] = newMethod(key.setup, key.method)
		}
		if latest[key] == nil || latest[key].Query.Frame < row.Query.Frame {
			latest[key] = row
		}
		if len(asked) == 0 || asked[len(asked)-1][0].Query != row.Query {
			asked = append(asked, nil)
		}
		asked[len(asked)-1] = append(asked[len(asked)-1], row)
	}
	// Moment by moment, since the memories of all a week's moments would take a gigabyte.
	slices.SortStableFunc(asked, func(a, b []*results.Row) int { return a[0].Query.Frame - b[0].Query.Frame })
	for i, rows := range asked {
		if i > 0 && asked[i-1][0].Query.Frame != rows[0].Query.Frame {
			clear(e.memories)
		}
		e.examineQuery(rows, p)
		if withBeliefs {
			e.addBeliefs(p.beliefs, rows)
		}
	}
	for key, row := range latest {
		e.measure(e.memory(row, row.Query.Frame), row.Query.Frame, p.methods[key])
	}
	if len(asked) > 0 { // the first of the queries that most methods have answered
		e.compareTerms(slices.MaxFunc(asked, func(a, b []*results.Row) int { return len(a) - len(b) }), p)
	}
	p.skipped = append(lists.Distinct(p.skipped), e.skipped()...)
	return p, e.err
}

func (e *inspection) examineQuery(rows []*results.Row, p *part) {
	q := rows[0].Query
	var truth task.Truth
	var needs task.Needs
	family, err := e.run.Families.Get(q.Family)
	if err == nil && answers(e.run) {
		truth, err = family.ReadTruth(e.vocab, q)
		if err != nil {
			e.fail(fmt.Errorf("query %s: %w", q.ID, err))
			return
		}
		if explainer, ok := family.(task.Explainer); ok {
			needs = explainer.Needs(e.vocab, q, truth)
		} else {
			needs.Untraced = fmt.Sprintf("The %s family does not say what its answers rest on.", family.Name())
			p.skipped = append(p.skipped, fmt.Sprintf("causes are not traced for the %s family", family.Name()))
		}
		p.suspects = append(p.suspects, e.suspects(family, truth, rows)...)
	}
	for _, row := range rows {
		m, t := p.methods[seriesKey{row.ID.Setup, row.ID.Method}], scoredRow{row, q, truth, needs, row.Answer}
		if row.Flagged() {
			m = newMethod("", "") // explained, but not counted
		}
		m.Scored++
		if truth != nil && row.ID.Repeat == 0 && row.Memory != "" && !e.livedIn {
			e.measureQuery(t, m)
		}
		if row.Scores[e.run.Track.Headline] == 1 {
			continue
		}
		m.Wrong++
		v := Verdict{Cause: Cause(row.Labels["cause"])}
		if truth != nil {
			v = e.judge(t)
		}
		if truth != nil && row.Memory != "" {
			m.count(NotMemory, !v.Cause.ofMemory())
		}
		if v.Cause != "" {
			m.Causes[v.Cause]++
			p.rows = append(p.rows, Row{q.ID, row.ID.Method, row.ID.Setup, row.ID.Repeat, v})
		}
	}
}

func (e *inspection) skipped() []string {
	if e.recordingLack != nil {
		return []string{fmt.Sprintf("the recording was not read (%v), so causes rest on the memories' words alone, and memories are not compared with events", e.recordingLack)}
	}
	var skipped []string
	if e.livedIn {
		skipped = append(skipped, householdLimits)
	}
	if e.eventsLack != nil {
		skipped = append(skipped, "there are no recorded events, so actions noted, lost and invented are not counted, and no truth is confirmed")
	}
	if e.pixelsLack != nil {
		skipped = append(skipped, fmt.Sprintf("what frames show is not known (%v), so never-sampled is not told from not-written, and kept pictures are not examined", e.pixelsLack))
	}
	return skipped
}
