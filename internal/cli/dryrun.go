package cli

import (
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"rrbench/internal/model"
	"rrbench/internal/run/results"
	"rrbench/internal/run/runner"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/table"
)

func dryRun(cmd *cobra.Command, config runner.Config, track runner.Track) error {
	r, err := runner.New(cmd.Context(), config, track, program())
	if err != nil {
		return asUsage(err)
	}
	defer r.Close()
	forecasts, err := withProgress(cmd, "counting", func(progress func(done, total int)) ([]runner.Forecast, error) {
		return r.DryRun(cmd.Context(), progress)
	})
	if err != nil {
		return asUsage(err)
	}
	printNotes(cmd, r.Notes...)
	notes := []string{"No call was made. Tokens and cost are estimates, without caching, hidden reasoning or second tries.",
		"A call that methods share counts for each, and once in the totals. Chain is the most writer calls that must follow one another."}
	for _, f := range forecasts {
		for i, call := range f.Calls {
			printRequest(cmd.OutOrStdout(), fmt.Sprintf("%s, %s, call %d of %d", f.Setup.Name, f.Method.Name, i+1, len(f.Calls)), call)
		}
	}
	notes = append(notes, costNotes(forecasts, r.Cap())...)
	if len(config.Queries) > 0 {
		notes = append(notes, "Where a prompt above holds a model's earlier output, the ideal observer's stands in for it.")
	}
	return table.Write(cmd.OutOrStdout(), "table", append(forecastTables(forecasts), table.Table{Notes: notes})...)
}

// costNotes tell what stands between the estimate and a run under a cap.
func costNotes(forecasts []runner.Forecast, limit float64) []string {
	var all store.Usage
	for _, f := range forecasts {
		all.Add(f.Added.Writer, 1)
		all.Add(f.Added.Reader, 1)
	}
	switch cost := all.Dollars(); {
	case cost == nil:
		return []string{"To see an unknown cost, or to cap it, give the price in US dollars for a million tokens: --set profile.price.input=1.25 --set profile.price.output=10"}
	case limit > 0 && *cost > limit:
		return []string{fmt.Sprintf("The estimate of %s is above --max-cost, so expect the run to stop early. A higher cap then resumes it.", results.Dollars(cost))}
	}
	return nil
}

func forecastTables(forecasts []runner.Forecast) (tables []table.Table) {
	for len(forecasts) > 0 {
		setup := forecasts[0].Setup
		t := table.Table{Title: "Dry run: " + results.Title(setup), Labels: 1,
			Header: []string{"method", "rows", "calls", "of which writer", "chain", "pictures", "tokens in", "tokens out", "cost"}}
		var total runner.Forecast
		for _, f := range forecasts {
			if f.Setup.Name == setup.Name && f.Rows > 0 {
				t.Add(forecastRow(results.Label(f.Method), f)...)
				total.Rows, total.Chain = total.Rows+f.Rows, max(total.Chain, f.Chain)
				total.Writer.Add(f.Added.Writer, 1)
				total.Reader.Add(f.Added.Reader, 1)
			}
		}
		t.Add(forecastRow("total", total)...)
		tables = append(tables, results.Mark(t))
		forecasts = slices.DeleteFunc(forecasts, func(f runner.Forecast) bool { return f.Setup.Name == setup.Name })
	}
	return tables
}

func forecastRow(label string, f runner.Forecast) []string {
	all := f.Reader
	all.Add(f.Writer, 1)
	row := []string{label}
	for _, n := range []float64{float64(f.Rows), all.Calls, f.Writer.Calls, float64(f.Chain), all.Pictures, all.Input, all.Output} {
		row = append(row, strconv.FormatFloat(n, 'f', 0, 64))
	}
	return append(row, results.Dollars(all.Dollars()))
}

func printRequest(w io.Writer, title string, call store.Call) {
	role := "reader"
	if call.Memory != "" {
		role = "writer"
	}
	fmt.Fprintf(w, "===== %s: to the %s =====\n", title, role)
	for _, part := range call.Request.Parts {
		if part.Kind == model.Said {
			fmt.Fprint(w, "<the model's own turn> ")
		}
		fmt.Fprintln(w, part.Text)
		if p := part.Picture; p != nil {
			fmt.Fprintf(w, "<picture: %s, %s, frame %d>\n", p.Context, p.Camera, p.Frame)
		}
		fmt.Fprintln(w)
	}
	if schema := call.Request.Schema; schema != nil {
		fmt.Fprintf(w, "<reply schema: %s>\n\n", schema.JSON)
	}
}
