package audit

import (
	"cmp"
	"fmt"
	"io"
	"text/tabwriter"
)

// Status is a check's verdict.
type Status string

// A check that found nothing, but lacked the data for any context, is Skipped.
const (
	Pass    Status = "pass"
	Fail    Status = "fail"
	Skipped Status = "skipped"
)

// Report is the audit of a dataset.
type Report struct {
	Contexts int      `json:"contexts"`
	Queries  int      `json:"queries"`
	Checks   []Result `json:"checks"`
}

// Result is what one check found.
type Result struct {
	Name   string `json:"name"`
	Finds  string `json:"finds"`
	Status Status `json:"status"`
	// Reason says which contexts could not be checked, and why.
	Reason   string    `json:"reason,omitempty"`
	Findings []Finding `json:"findings"`
	// Unchecked lists the queries whose words were not understood.
	Unchecked []Finding `json:"unchecked,omitempty"`

	lacks error
}

// Finding is one fault. Its ID is a query's, or a context's if the recording is at fault.
type Finding struct {
	ID      string `json:"id"`
	Message string `json:"message"`
	// Frame and Thing, where set, show the fault in Context.
	Context string `json:"context"`
	Frame   *int   `json:"frame,omitempty"`
	Thing   *int   `json:"thing,omitempty"`
}

func newReport(checks []Check, contexts, queries int, byContext [][]Result) *Report {
	report := &Report{Contexts: contexts, Queries: queries}
	for i, c := range checks {
		total := Result{Name: c.Name, Finds: c.Finds, Status: Pass, Findings: []Finding{}}
		skipped := 0
		for _, results := range byContext {
			total.Findings = append(total.Findings, results[i].Findings...)
			total.Unchecked = append(total.Unchecked, results[i].Unchecked...)
			if results[i].lacks != nil {
				skipped++
				total.lacks = cmp.Or(total.lacks, results[i].lacks)
			}
		}
		if left := total.Unchecked; len(left) > 0 {
			total.Status, total.Reason = Skipped, fmt.Sprintf("%d of %d queries not checked, as %s: %s", len(left), queries, left[0].ID, left[0].Message)
		}
		if skipped > 0 {
			total.Status, total.Reason = Skipped, fmt.Sprintf("%d of %d contexts not checked: %v", skipped, contexts, total.lacks)
		}
		if len(total.Findings) > 0 {
			total.Status = Fail
		}
		report.Checks = append(report.Checks, total)
	}
	return report
}

// Findings counts the findings of all checks.
func (r *Report) Findings() int {
	n := 0
	for _, c := range r.Checks {
		n += len(c.Findings)
	}
	return n
}

// WriteText writes a line for each check, then the first findings of each.
func (r *Report) WriteText(w io.Writer) error {
	const shown = 20
	out := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprintf(out, "Contexts: %d. Queries: %d.\n\n", r.Contexts, r.Queries)
	for _, c := range r.Checks {
		verdict := string(c.Status)
		if c.Status == Fail {
			verdict += fmt.Sprintf(" (%d)", len(c.Findings))
		}
		fmt.Fprintf(out, "%s\t%s\t%s\n", c.Name, verdict, cmp.Or(c.Reason, c.Finds))
	}
	for _, c := range r.Checks {
		if len(c.Findings) > 0 {
			fmt.Fprintf(out, "\n%s\n", c.Name)
		}
		for _, f := range c.Findings[:min(shown, len(c.Findings))] {
			fmt.Fprintf(out, "  %s\t%s\n", f.ID, f.Message)
		}
		if more := len(c.Findings) - shown; more > 0 {
			fmt.Fprintf(out, "  and %d more: --format json lists them all\n", more)
		}
	}
	return out.Flush()
}
