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
// could be checked only in part does not pass. A finding passes or fails only if it would however unscored rows end.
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

	blind, speech, log, oracle = "none", "speech", "log", "oracle"
)

func (r *Run) gates(priors map[string]prior.Level) []Gate {
	var gates []Gate
	for _, setup := range r.Manifest.Setups {
		g := newGatekeeper(r, setup)
		gates = append(gates, g.gate("none does no better than a guesser fitted on priors", g.blindness(blind, priors)))
		if r.Manifest.LivedIn {
			gates = append(gates, g.household(priors)...)
			continue
		}
		gates = append(gates,
			g.gate(fmt.Sprintf("log beats none, solves %s, and fails %s", names(g.logged), names(g.observed)), g.actionLog()),
			g.gate("visual memories beat none on "+names(g.observed), g.sight()),
			g.gate("methods leave control items alone, by the rate of inventing a place", g.controls()))
	}
	return gates
}

// household gives the gates of lived-in homes. There people do most of what is asked about, so the
// action log solves no family, and no query is a control.
func (g gatekeeper) household(priors map[string]prior.Level) []Gate {
	var readable []Finding
	for _, family := range g.Families {
		if s := ScoreOf(g.rows(oracle, familySlice{family: family}), g.Track.Headline); s != nil {
			readable = append(readable, solves(s, family.Title()+" "+brief("%.2f", s.Estimate)))
		}
	}
	if readable == nil {
		readable = []Finding{lacking(oracle)}
	}
	g.observed = []familySlice{{Slice: task.Slice{Name: "queries"}}}
	return []Gate{
		g.gate("speech does no better than that guesser", g.blindness(speech, priors)),
		g.gate("the evidence alone solves each family", readable),
		g.gate("visual memories beat none", g.sight()),
	}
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

func (g gatekeeper) blindness(method string, priors map[string]prior.Level) (findings []Finding) {
	for _, family := range g.Families {
		level, fitted := priors[family.Name()]
		if _, ok := family.(prior.Family); !ok {
			findings = append(findings, lacking("a guesser for "+family.Title()))
		}
		if s := ScoreOf(g.rows(method, familySlice{family: family}), g.Track.Headline); s != nil && fitted {
			floor := max(level.Score, level.Chance)
			findings = append(findings, finding(s.Best().Low <= floor && s.Houses > 1, s.Worst().Low > floor,
				"%s: %s %s, guesser %.2f, chance %.2f", family.Title(), method, brief("%.2f", s.Estimate), level.Score, level.Chance))
		}
	}
	if findings == nil {
		return []Finding{lacking(method)}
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
	findings = append(findings, beatsNone(overall, brief("%+.2f", overall.Estimate)+" over none"))
	for _, in := range g.logged {
		f := lacking(in.Name)
		if s := ScoreOf(g.rows(log, in), g.Track.Headline); s != nil {
			f = solves(s, in.Name+" "+brief("%.2f", s.Estimate))
		}
		findings = append(findings, f)
	}
	for _, in := range g.observed {
		f := lacking(in.Name)
		if d := g.lead(log, in); d.N > 0 {
			f = finding(d.Best().Mean <= 1-solved && d.Best().Low <= 0, d.Worst().Low > 0, "%s %s over none", in.Name, brief("%+.2f", d.Estimate))
		}
		findings = append(findings, f)
	}
	return findings
}

func beatsNone(d Difference, text string) Finding {
	if d.N == 0 {
		return lacking("none")
	}
	return finding(d.Worst().Low > 0, d.Best().Mean <= 0 && d.Best().High < 1-solved, "%s", text)
}

func solves(s *Score, text string) Finding {
	return finding(s.Worst().Mean >= solved, s.Best().High < solved, "%s", text)
}

func (g gatekeeper) sight() (findings []Finding) {
	for _, in := range g.observed {
		for _, m := range g.Manifest.Methods {
			if d := g.lead(m.Name, in); d.N > 0 && !m.Privileged && m.Name != blind && m.Name != speech {
				findings = append(findings, beatsNone(d, Label(m)+" "+brief("%+.2f", d.Estimate)))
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
			read := lists.Where(g.rows(m.Name, in), func(row *Row) bool { return row.Status != task.Unparsed })
			if s := ScoreOf(read, in.Name); s != nil {
				invented := scoreBy(read, func(row *Row) (bounds, bool) {
					b, ok := named(in.Name)(row)
					return bounds{1 - b.most, 1 - b.least}, ok
				})
				findings = append(findings, solves(s, Label(m)+" "+brief("%.2f", invented.Estimate)))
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
