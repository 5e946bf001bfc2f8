package results

import (
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/family/prior"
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
	mean := new(tally)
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
		g := gatekeeper{r, setup}
		gates = append(gates,
			g.gate("none does no better than a guesser fitted on priors", g.blindness(priors)),
			g.gate("log beats none, solves self rules and Resume, and fails observed rules", g.actionLog()),
			g.gate("visual memories beat none on observed rules", g.sight()),
			g.gate("methods leave control items alone, by the rate of inventing a place", g.controls()))
	}
	return gates
}

type gatekeeper struct {
	*Run
	setup store.Setup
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

// rows gives a method's headline rows in a family; with a tag, those whose rules are all of that sort.
func (g gatekeeper) rows(method, family, tag string) []*Row {
	s := g.series(g.setup.Name, method)
	if s == nil {
		return nil
	}
	return lists.Where(s.Headline(family), func(row *Row) bool {
		has := func(tag string) bool { return row.Query.Kind == tag || slices.Contains(row.Query.Tags, tag) }
		return tag == "" || has(tag) && has("self") != has("observed")
	})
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
		if s := ScoreOf(g.rows(blind, family.Name(), ""), g.Track.Headline); s != nil && fitted {
			above := s.Low > max(level.Score, level.Chance)
			findings = append(findings, finding(!above && s.Houses > 1, above, "%s: none %.2f, guesser %.2f, chance %.2f", family.Title(), s.Mean, level.Score, level.Chance))
		}
	}
	if findings == nil {
		return []Finding{lacking("none")}
	}
	return findings
}

func (g gatekeeper) lead(method, family, tag string) Difference {
	return Pair(g.rows(method, family, tag), g.rows(blind, family, tag), g.Track.Headline)
}

func (g gatekeeper) actionLog() []Finding {
	if g.series(g.setup.Name, log) == nil {
		return []Finding{lacking("log")}
	}
	findings := []Finding{lacking("none"), lacking("self rules"), lacking("Resume"), lacking("observed rules")}
	if d := g.lead(log, "", ""); d.N > 0 {
		findings[0] = finding(d.Low > 0, d.Mean <= 0 && d.High < 1-solved, "%+.2f over none", d.Mean)
	}
	if s := ScoreOf(g.rows(log, "routine", "self"), g.Track.Headline); s != nil {
		findings[1] = finding(s.Mean >= solved, s.High < solved, "self rules %.2f", s.Mean)
	}
	if s := ScoreOf(g.rows(log, "resume", ""), g.Track.Headline); s != nil {
		findings[2] = finding(s.Mean >= solved, s.High < solved, "Resume %.2f", s.Mean)
	}
	if d := g.lead(log, "routine", "observed"); d.N > 0 {
		findings[3] = finding(d.Mean <= 1-solved && d.Low <= 0, d.Low > 0, "observed rules %+.2f over none", d.Mean)
	}
	return findings
}

func (g gatekeeper) sight() (findings []Finding) {
	for _, m := range g.Manifest.Methods {
		if d := g.lead(m.Name, "routine", "observed"); d.N > 0 && !m.Privileged && m.Name != blind && m.Name != speech {
			findings = append(findings, finding(d.Low > 0, d.Mean <= 0 && d.High < 1-solved, "%s %+.2f", Label(m), d.Mean))
		}
	}
	if findings == nil {
		return []Finding{lacking("none, a visual memory and observed rules")}
	}
	return findings
}

func (g gatekeeper) controls() (findings []Finding) {
	for _, m := range g.Manifest.Methods {
		read := lists.Where(g.rows(m.Name, "routine", ""), func(row *Row) bool { return row.Answer != nil })
		if s := ScoreOf(read, "control_ok"); s != nil {
			findings = append(findings, finding(s.Mean >= solved, s.High < solved, "%s %.2f", Label(m), 1-s.Mean))
		}
	}
	if findings == nil {
		return []Finding{lacking("Routine queries with a control item")}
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
