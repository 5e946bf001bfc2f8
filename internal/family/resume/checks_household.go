package resume

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/audit"
	"rrbench/internal/sys/lists"
)

// reading audits a query of a lived-in home. It hears the jobs and their amendments for itself.
type reading struct{ *audit.Reading }

// Read implements audit.Householder.
func (Family) Read(base *audit.Reading) error {
	const known = "of the jobs job that i gave you what is still unfinished get back to were given left do how much with a remains it"
	r := reading{base}
	var periods []journal.Period
	var subjects []journal.Thing
	_, err := r.Scan(r.Text, known, audit.Collect(&periods, (*audit.Phrase).Period), audit.Collect(&subjects, hearSubject))
	if err != nil {
		return err
	}
	if len(periods) != 1 || len(subjects) > 1 {
		return errors.New("its words do not name one period")
	}
	jobs, err := r.hearJobs()
	if err != nil {
		return err
	}
	m := Meaning{Given: &periods[0]}
	for _, subject := range subjects {
		m.About = subject.Category
	}
	m.Tasks = lists.Where(jobs, func(t Task) bool { return m.Given.Has(t.Since) && (m.About == "" || m.About == t.Category) })
	r.Means(m)
	if m.About != "" && len(m.Tasks) != 1 {
		r.Fault("ambiguous", "the words fit %d jobs", len(m.Tasks))
	}
	if count := countsTasks.FindString(r.Text); count != "" {
		r.Fault("wording-leak", "%q tells how many tasks are pending", count)
	}
	var want []Pending
	for _, t := range m.Tasks {
		if t.Count == 0 { // called off
			continue
		}
		if left := t.Count - r.done(t); left > 0 {
			want = append(want, Pending{t.Said.Text, left})
		}
	}
	if have := r.Expected.(Truth).Pending; len(have) != len(want) || slices.ContainsFunc(want, func(p Pending) bool { return !slices.Contains(have, p) }) {
		r.Fault("truth-progress", "the truth leaves %s, but the state leaves %s", Truth{Pending: have}.Answer(), Truth{Pending: want}.Answer())
	}
	return nil
}

func hearSubject(p *audit.Phrase, look *journal.Thing) bool {
	return (p.Look(true, look) || p.Look(false, look)) && *look == journal.Thing{Category: look.Category} && look.Category != ""
}

var countWords = strings.Fields("zero one two three four five six seven eight nine ten")

// hearJobs gives every job so far, as last amended.
func (r reading) hearJobs() (jobs []Task, err error) {
	const known = `a about after all altogether and asked at break bring but button can carry changed check drop each for forget get go have i in instead
		it job look make me mind my never not of on once over please press presses push second should take that the there those thought time
		times to want what when whenever with you`
	j := r.Recording.Journal()
	for _, said := range r.Heard() {
		var subjects []journal.Thing
		var pieces []journal.Spot
		var counts []int
		p, err := r.Scan(said.Text, known, audit.Collect(&pieces, (*audit.Phrase).Piece), audit.Collect(&subjects, hearSubject),
			audit.Collect(&counts, func(p *audit.Phrase, n *int) bool {
				*n = p.OneOf(countWords)
				return *n != audit.None
			}))
		if err != nil {
			return nil, err
		}
		if len(subjects) == 0 && p.Has("look", "check") {
			continue // an errand
		}
		var latest *Task
		for i := range jobs {
			if len(subjects) == 1 && jobs[i].Category == subjects[0].Category {
				latest = &jobs[i]
			}
		}
		given := Task{Said: said, Since: j.Clock(j.Frame(said.T))}
		switch form := [3]int{len(subjects), len(counts), len(pieces)}; {
		case form == [3]int{1, 1, 1} && !p.Has("instead"):
			given.Command = Command{Kind: Move, Count: counts[0], Category: subjects[0].Category, To: pieces[0]}
			jobs = append(jobs, given)
		case form == [3]int{1, 1, 0} && p.Has("button"):
			given.Command = Command{Kind: Press, Count: counts[0], Category: subjects[0].Category}
			jobs = append(jobs, given)
		case latest != nil && form == [3]int{1, 1, 0} && p.Has("all", "altogether"):
			latest.Count = counts[0]
		case latest != nil && form == [3]int{1, 0, 1} && p.Has("instead"):
			latest.To = pieces[0]
		case latest != nil && form == [3]int{1, 0, 0} && p.Has("never", "forget", "drop"):
			latest.Count = 0
		default:
			return nil, fmt.Errorf("the command %q is not understood", said.Text)
		}
	}
	return jobs, nil
}

// done counts a job's units, and needs each to have been seen.
func (r reading) done(t Task) (n int) {
	things := r.Looking(journal.Thing{Category: t.Category})
	if t.Kind == Press {
		return r.presses(t, things)
	}
	pieces := r.Pieces(t.To)
	if len(pieces) != 1 {
		r.Fault("ambiguous", "the place of %q fits %d pieces", t.Said.Text, len(pieces))
		return 0
	}
	for _, thing := range things {
		there := r.History.At(thing, r.Frame).Piece == pieces[0]
		if there {
			n++
		}
		switch last, seen := r.Run(thing, r.Frame); {
		case !there && (!seen || last.Piece != pieces[0]):
			r.needUndone(thing, pieces[0])
		case !there && last.To < r.Recording.Journal().Frame(t.Said.T):
			r.Glance(thing) // it left before the job was given, so the count does not rest on a sight of it
			r.needUndone(thing, pieces[0])
		case r.Follow(thing).Gone && there:
			r.Fault("last-seen", "%s counts for %q, but was not last seen there", r.Name(thing), t.Said.Text)
		}
	}
	return n
}

// needUndone needs that a thing which is shown at a job's place is later shown elsewhere.
func (r reading) needUndone(thing, piece int) {
	stays := r.History.During(thing, r.Past())
	i := slices.IndexFunc(stays, func(s audit.Stay) bool { return s.Piece == piece })
	if i < 0 {
		return
	}
	r.NeedAnywhere(stays[i], "that "+r.Name(thing)+" was taken away again", func(frames []int) bool {
		for _, s := range slices.Backward(stays) {
			if !s.Held && r.ShowLying(frames, s) {
				return s.Piece != piece || r.ShowEmpty(frames, s.Within(r.Past()))
			}
		}
		return true
	})
}

func (r reading) presses(t Task, appliances []int) int {
	const apart = 10 // seconds: more than the few by which readers are told to know one press
	if len(appliances) != 1 {
		r.Fault("ambiguous", "%q fits %d appliances", t.Said.Text, len(appliances))
		return 0
	}
	j, thing := r.Recording.Journal(), appliances[0]
	since := audit.Span{From: j.Frame(t.Said.T), To: r.Frame}
	presses := lists.Where(r.History.Presses, func(p audit.Press) bool { return p.Thing == thing && since.Has(p.From) })
	for i, p := range presses {
		s := r.History.At(thing, p.From).Within(p.Span)
		r.NeedAnywhere(s, fmt.Sprintf("the press of %s at frame %d", r.Name(thing), p.From), func(frames []int) bool { return r.ShowLying(frames, s) })
		if i > 0 && j.Clock(p.From)-j.Clock(presses[i-1].To) < apart {
			r.As("ambiguous").Report(p.From, thing, "two presses of %s are so close that they look like one", r.Name(thing))
		}
	}
	return len(presses)
}
