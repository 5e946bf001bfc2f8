package results

import (
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/data/prior"
	"rrbench/internal/data/task"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/lists"
)

// Verdict is the outcome of a gate, from best to worst.
type Verdict string

// A gate is Skipped if the run lacks the methods or queries that it needs.
const (
	Skipped   Verdict = "skipped"
	Pass      Verdict = "pass"
	Undecided Verdict = "undecided"
	Fail      Verdict = "fail"
)

var verdicts = []Verdict{Skipped, Pass, Undecided, Fail}

// Gate is a sanity check on one setup. It is as bad as its worst finding, and a gate that
// could be checked only in part does not pass.
type Gate struct {
	Setup    string    `json:"setup"`
	Name     string    `json:"name"`
	Verdict  Verdict   `json:"status"`
	Findings []Finding `json:"findings"`
}

// Finding is one measurement of a gate.
type Finding struct {
	Verdict Verdict `json:"status"`
	Text    string  `json:"text"`
}

const (
	// solved is the score at which a method solves a slice, and 1-solved the rate of faults it may have.
	solved = 0.9

	blind, speech, log = "none", "speech", "log"
)

func (r *Run) priors() map[string]prior.Level {
	levels := map[string]prior.Level{}
	for _, family := range r.Families {
		fitted, err := prior.CrossScore(family, r.Vocab, r.Queries, func(context string) string { return r.Manifest.Houses[context] })
		if err == nil && fitted.N > 0 {
			best := fitted.Best()
			// Always abstaining needs no memory either, and wins the controls however truths are shuffled.
			if empty := r.abstaining(family.Name()); empty > best.Score {
				best = prior.Level{Score: empty, Chance: empty}
			}
			levels[family.Name()] = best
		}
	}
	return levels
}

func (r *Run) abstaining(family string) float64 {
	mean := new(runningMean)
	for _, q := range r.Queries {
		if q.Family == family && len(q.Flags) == 0 {
			if g, err := r.Track.Grade(r.Vocab, q, `{"abstain": true}`); err == nil {
				mean.add(nil, g.Scores[r.Track.Headline])
			}
		}
	}
	return mean.value
}

func (r *Run) gates(priors map[string]prior.Level) []Gate {
	var gates []Gate
	for _, setup := range r.Manifest.Setups {
		g := newGatekeeper(r, setup)
		gates = append(gates,
			g.gate("none does no better than a guesser fitted on priors", g.blindness(priors)),
			g.gate(fmt.Sprintf("log beats none, solves %s, and fails %s", names(g.logged), names(g.observed)), g.actionLog()),
			g.gate("visual memories beat none on "+names(g.observed), g.sight()),
			g.gate("methods leave control items alone, by the rate of inventing a place", g.controls()))
	}
	return gates
}

// gatekeeper holds one setup to the gates of all known families.
type gatekeeper struct {
	*Run
	setup store.Setup
	// A slice of controlled is named by its score.
	logged, observed, controlled []familySlice
}

type familySlice struct {
	family task.Family
	task.Slice
}

func newGatekeeper(r *Run, setup store.Setup) gatekeeper {
	g := gatekeeper{Run: r, setup: setup}
	for _, family := range r.known {
		gater, ok := family.(task.Gater)
		if !ok {
			continue
		}
		gates := gater.Gates()
		for _, s := range gates.Logged {
			g.logged = append(g.logged, familySlice{family, s})
		}
		for _, s := range gates.Observed {
			g.observed = append(g.observed, familySlice{family, s})
		}
		if gates.Control != "" {
			g.controlled = append(g.controlled, familySlice{family, task.Slice{Name: gates.Control}})
		}
	}
	return g
}

func names(parts []familySlice) string {
	var names []string
	for _, s := range parts {
		names = append(names, s.Name)
	}
	return strings.Join(names, " and ")
}

func (g gatekeeper) gate(name string, findings []Finding) Gate {
	gate := Gate{Setup: g.setup.Name, Name: name, Verdict: Skipped, Findings: findings}
	for _, f := range findings {
		if slices.Index(verdicts, f.Verdict) > slices.Index(verdicts, gate.Verdict) {
			gate.Verdict = f.Verdict
		}
	}
	if gate.Verdict == Pass && slices.ContainsFunc(findings, func(f Finding) bool { return f.Verdict == Skipped }) {
		gate.Verdict = Undecided
	}
	return gate
}

// rows gives a method's headline rows in a slice. The zero slice is all families.
func (g gatekeeper) rows(method string, in familySlice) []*Row {
	s := g.series(g.setup.Name, method)
	switch {
	case s == nil:
		return nil
	case in.family == nil:
		return s.Headline("")
	}
	return lists.Where(s.Headline(in.family.Name()), func(row *Row) bool { return in.Has == nil || in.Has(row.Query) })
}

func finding(pass, fail bool, format string, args ...any) Finding {
	f := Finding{Undecided, fmt.Sprintf(format, args...)}
	if pass {
		f.Verdict = Pass
	} else if fail {
		f.Verdict = Fail
	}
	return f
}

func lacking(what string) Finding { return Finding{Skipped, "needs " + what} }

func (g gatekeeper) blindness(priors map[string]prior.Level) (findings []Finding) {
	for _, family := range g.Families {
		level, fitted := priors[family.Name()]
		if _, ok := family.(prior.Family); !ok {
			findings = append(findings, lacking("a guesser for "+family.Title()))
		}
		if s := ScoreOf(g.rows(blind, familySlice{family: family}), g.Track.Headline); s != nil && fitted {
			above := s.Low > max(level.Score, level.Chance)
			findings = append(findings, finding(!above && s.Houses > 1, above, "%s: none %.2f, guesser %.2f, chance %.2f", family.Title(), s.Mean, level.Score, level.Chance))
		}
	}
	if findings == nil {
		return []Finding{lacking("none")}
	}
	return findings
}

func (g gatekeeper) lead(method string, in familySlice) Difference {
	return Pair(g.rows(method, in), g.rows(blind, in), g.Track.Headline)
}

func (g gatekeeper) actionLog() (findings []Finding) {
	for _, family := range g.Families {
		if _, ok := family.(task.Gater); !ok {
			findings = append(findings, lacking("gates for "+family.Title()))
		}
	}
	if g.series(g.setup.Name, log) == nil {
		return append(findings, lacking("log"))
	}
	overall := g.lead(log, familySlice{})
	findings = append(findings, beatsNone(overall, fmt.Sprintf("%+.2f over none", overall.Mean)))
	for _, in := range g.logged {
		f := lacking(in.Name)
		if s := ScoreOf(g.rows(log, in), g.Track.Headline); s != nil {
			f = finding(s.Mean >= solved, s.High < solved, "%s %.2f", in.Name, s.Mean)
		}
		findings = append(findings, f)
	}
	for _, in := range g.observed {
		f := lacking(in.Name)
		if d := g.lead(log, in); d.N > 0 {
			f = finding(d.Mean <= 1-solved && d.Low <= 0, d.Low > 0, "%s %+.2f over none", in.Name, d.Mean)
		}
		findings = append(findings, f)
	}
	return findings
}

func beatsNone(d Difference, text string) Finding {
	if d.N == 0 {
		return lacking("none")
	}
	return finding(d.Low > 0, d.Mean <= 0 && d.High < 1-solved, "%s", text)
}

func (g gatekeeper) sight() (findings []Finding) {
	for _, in := range g.observed {
		for _, m := range g.Manifest.Methods {
			if d := g.lead(m.Name, in); d.N > 0 && !m.Privileged && m.Name != blind && m.Name != speech {
				findings = append(findings, beatsNone(d, fmt.Sprintf("%s %+.2f", Label(m), d.Mean)))
			}
		}
	}
	if findings == nil {
		return []Finding{lacking("none, a visual memory and " + names(g.observed))}
	}
	return findings
}

func (g gatekeeper) controls() (findings []Finding) {
	for _, in := range g.controlled {
		before := len(findings)
		for _, m := range g.Manifest.Methods {
			read := lists.Where(g.rows(m.Name, in), func(row *Row) bool { return row.Answer != nil })
			if s := ScoreOf(read, in.Name); s != nil {
				findings = append(findings, finding(s.Mean >= solved, s.High < solved, "%s %.2f", Label(m), 1-s.Mean))
			}
		}
		if len(findings) == before {
			findings = append(findings, lacking(in.family.Title()+" queries with a control item"))
		}
	}
	return findings
}

// detail tells what kept a gate from passing or, if all is asked for, everything measured.
func (g Gate) detail(all bool) string {
	var texts []string
	for _, f := range g.Findings {
		if all || f.Verdict != Pass {
			texts = append(texts, f.Text)
		}
	}
	return strings.Join(texts, "; ")
}
