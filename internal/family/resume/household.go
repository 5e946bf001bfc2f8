package resume

import (
	_ "embed"
	"fmt"
	"slices"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/life"
	"rrbench/internal/data/task"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// In a lived-in home a query asks about the jobs that were given in some period, or about one of them.

//go:embed resume-household.txt
var householdFile string

var householdPrompt = task.DefineHouseholdPrompt("resume", householdFile)

// HouseholdForm implements task.Householder.
func (Family) HouseholdForm() task.Form {
	return task.Form{Prompt: householdPrompt, Schema: readerSchema}
}

// Kinds implements generate.Miner.
func (Family) Kinds() []generate.Kind {
	return []generate.Kind{{Name: "helped", Share: 2.8, Draw: draw}, {Name: "amended", Share: 2.8, Draw: draw}, {Name: "across", Share: 2.8, Draw: draw}}
}

func draw(at *generate.Moment) task.Meaning {
	period := generate.Any(at, at.Past)
	m := Meaning{Given: &period.Period}
	if at.Chance(0.5) {
		m.About = at.Scene.Things[generate.Any(at, m.jobs(at)).Things[0]].Category
	}
	for _, job := range m.jobs(at) {
		spoken := job.TermsAt(at.Frame)
		terms := spoken[len(spoken)-1]
		t := Task{Command: Command{Kind: Press, Count: terms.Count, Category: at.Scene.Things[job.Things[0]].Category}, Said: spoken[0].Said, Since: at.Clock(spoken[0].Frame)}
		if terms.Piece != world.None {
			t.Kind, t.To = Move, at.Spot(terms.Piece)
		}
		m.Tasks = append(m.Tasks, t)
	}
	return m
}

func (m Meaning) jobs(at *generate.Moment) []*life.Job {
	return lists.Where(at.Jobs, func(job *life.Job) bool {
		return m.Given.Has(at.Clock(job.Terms[0].Frame)) && (m.About == "" || m.About == at.Scene.Things[job.Things[0]].Category)
	})
}

// Word implements generate.Miner.
func (Family) Word(at *generate.Moment, meaning task.Meaning) string {
	m := meaning.(Meaning)
	when := at.Period(*m.Given).Words
	switch {
	case m.About == "":
		return fmt.Sprintf(generate.Any(at, aboutPeriod), when)
	case m.Tasks[0].Kind == Press:
		return fmt.Sprintf(generate.Any(at, aboutJob), when, m.About)
	}
	return fmt.Sprintf(generate.Any(at, aboutJob), when, at.Vocab.Plural(m.About))
}

// Measure implements generate.Miner.
func (Family) Measure(at *generate.Moment, meaning task.Meaning) generate.Measured {
	m := meaning.(Meaning)
	jobs := m.jobs(at)
	generate.Require(len(jobs) > 1 || len(jobs) == 1 && m.About != "", "too few jobs were given then")
	truth := Truth{Pending: []Pending{}, Finished: []string{}}
	measured := generate.Measured{Kind: "across", Subject: fmt.Sprint(*m.Given, m.About)}
	for _, job := range jobs {
		generate.Require(at.Frame < job.Until, "the job is too old")
		spoken := job.TermsAt(at.Frame)
		terms, left := spoken[len(spoken)-1], remainingOf(at, job)
		if left > 0 {
			truth.Pending = append(truth.Pending, Pending{spoken[0].Said.Text, left})
		} else {
			truth.Finished = append(truth.Finished, spoken[0].Said.Text)
		}
		switch {
		case job.Helped > 0 && job.Helped <= at.Frame:
			measured.Kind = "helped"
		case len(spoken) > 1 && measured.Kind != "helped":
			measured.Kind = "amended"
		}
		if terms.Count == 0 {
			measured.Tags = append(measured.Tags, "called-off")
		}
	}
	generate.Require(measured.Kind != "across" || !m.Given.Has(at.Clock(at.Frame)), "the job was given just now")
	generate.Require(len(truth.Pending) > 0 || measured.Tags == nil, "speech alone gives the answer")
	measured.Truth = truth
	return measured
}

func remainingOf(at *generate.Moment, job *life.Job) int {
	spoken := job.TermsAt(at.Frame)
	terms := spoken[len(spoken)-1]
	if terms.Piece == world.None {
		pressed := func(e world.Event) bool { return e.Action == journal.Press && e.Thing == job.Things[0] }
		return terms.Count - len(lists.Where(at.Events(spoken[0].Frame, at.Frame), pressed))
	}
	return terms.Count - len(lists.Where(job.Things, func(thing int) bool { return at.Stay(thing, at.Frame).Piece == terms.Piece }))
}

// Prove implements generate.Miner.
func (Family) Prove(p *fact.Proof, meaning task.Meaning) task.Answer {
	answer := Answer{Explanation: "I counted what was done for each job.", Unfinished: []Unfinished{}}
	for _, t := range meaning.(Meaning).Tasks {
		looks := p.Things(func(look journal.Thing) bool { return look.Category == t.Category })
		done := t.brought
		if t.Kind == Press {
			done = t.pressed
		}
		if left := t.Count - done(p, looks); left > 0 {
			answer.Unfinished = append(answer.Unfinished, Unfinished{t.Said.Text, left})
		}
	}
	p.Require(len(p.Cited) > 0, "nothing of the jobs was seen")
	return answer
}

func (t Task) pressed(p *fact.Proof, looks []journal.Thing) (n int) {
	var held []fact.Fact
	for _, look := range looks {
		held = append(held, p.Of(look, fact.After(t.Since), fact.Touch, fact.Pushes, fact.Pressed)...)
	}
	for held = fact.Ordered(held); len(held) > 0; n++ {
		same := fact.During(held, journal.Period{From: held[0].T, To: held[0].T + fact.Glance})
		p.Cite(same)
		held = held[len(same):]
	}
	return n
}

// brought counts the things at the job's place, and cites those that were there and are no longer.
func (t Task) brought(p *fact.Proof, looks []journal.Thing) (n int) {
	there := p.At(t.To, fact.After(t.Since), fact.See)
	for _, look := range looks {
		if !slices.ContainsFunc(there, func(f fact.Fact) bool { return f.Thing == look }) {
			continue
		}
		if now, _ := p.Now(look); now.Spot == t.To && !now.Gone {
			n++
		}
	}
	if whole := p.At(t.To, fact.After(t.Since), fact.SeeAll); len(whole) > 0 {
		p.Cite(whole)
	}
	return n
}
