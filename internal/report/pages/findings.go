package pages

import (
	"cmp"
	"slices"

	"rrbench/internal/data/audit"
	"rrbench/internal/report/explain"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/table"
)

// mostFindings is how many of a check's findings get a picture. The rest are only listed.
const mostFindings = 60

type check struct {
	audit.Result
	Shown, Rest []finding
}

type finding struct {
	Link    link
	Message string
	Figure  *figure
	// Evidence is the query's own, for a finding that names no frame.
	Evidence []figure
}

func (d *draft) checks(report *audit.Report) []check {
	var checks []check
	for _, result := range report.Checks {
		shown := min(len(result.Findings), mostFindings)
		checks = append(checks, check{result, lists.Map(result.Findings[:shown], d.illustrated), lists.Map(result.Findings[shown:], d.finding)})
	}
	return checks
}

func (d *draft) finding(f audit.Finding) finding {
	shown := finding{Link: d.queryLink(f.ID), Message: f.Message}
	if shown.Link.Href == "" {
		shown.Link = d.contextLink(f.ID)
	}
	return shown
}

func (d *draft) illustrated(f audit.Finding) finding {
	shown := d.finding(f)
	rec, err := d.recording(f.Context)
	switch q := d.byID[f.ID]; {
	case err != nil:
	case f.Frame != nil:
		shown.Figure = new(d.boxed(rec, *f.Frame, "", *cmp.Or(f.Thing, new(world.None))))
	case q != nil:
		shown.Evidence = d.evidence(rec, q)
	}
	return shown
}

// findingsOn lists what any audit found on a query or a context.
func (s *site) findingsOn(id string) []string {
	var results []audit.Result
	if s.findings != nil {
		results = s.findings.Checks
	}
	for _, run := range s.runs {
		if run.explained != nil {
			results = slices.Concat(results, run.explained.Checks)
		}
	}
	var found []string
	for _, result := range results {
		for _, f := range result.Findings {
			if f.ID == id {
				found = append(found, result.Name+": "+f.Message)
			}
		}
	}
	return found
}

type datasetReport struct {
	Name, Source, Split string
	Contexts, Queries   int
	// Checks is nil while the audit runs.
	Checks []check
}

func (d *draft) dataset() (any, error) {
	p := datasetReport{Name: d.nameOf(d.data.Dir), Source: d.data.Manifest.Source, Split: d.data.Manifest.Split, Contexts: len(d.contexts), Queries: len(d.queries)}
	d.template, d.title = "dataset", p.Name
	if d.findings != nil {
		p.Checks, p.Queries = d.checks(d.findings), d.findings.Queries
	}
	return p, nil
}

type runAudit struct {
	Name     string
	Pending  bool
	Tables   []table.Table
	Notes    []string
	Checks   []check
	Suspects []suspect
}

type suspect struct {
	explain.Suspect
	Link link
}

type auditReport struct {
	Runs   []runAudit
	Causes []explain.Cause
}

func (d *draft) audit() (any, error) {
	d.template, d.title = "audit", "Audit"
	p := auditReport{Causes: explain.Causes}
	for _, run := range d.runs {
		a := runAudit{Name: run.name, Pending: run.explained == nil}
		if report := run.explained; report != nil {
			for _, setup := range run.Manifest.Setups {
				a.Tables = append(a.Tables, report.Tables(setup)...)
			}
			a.Notes, a.Checks = report.Notes(), d.checks(&report.Report)
			// The others are findings of a check.
			confirmed := lists.Where(report.Suspects, func(s explain.Suspect) bool { return s.Confirmed })
			slices.SortStableFunc(confirmed, func(a, b explain.Suspect) int { return len(b.Methods) - len(a.Methods) })
			for _, s := range confirmed {
				a.Suspects = append(a.Suspects, suspect{s, d.queryLink(s.ID)})
			}
		}
		p.Runs = append(p.Runs, a)
	}
	return p, nil
}
