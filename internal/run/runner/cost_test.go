package runner_test

import (
	"math"
	"testing"

	"rrbench/internal/family"
	"rrbench/internal/run/results"
	"rrbench/internal/run/runner"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/expect"
)

// used gives the writer calls, reader calls and cents of each series.
func used(t *testing.T, dir string) (all [][3]int) {
	for _, series := range load(t, dir).Series {
		var writer store.Usage
		for _, row := range series.Rows {
			writer.Add(row.Writer, 1)
		}
		total := results.UsageOf(series.Rows)
		all = append(all, [3]int{int(math.Round(writer.Calls)), int(math.Round(total.Calls - writer.Calls)), int(math.Round(100 * total.Cost))})
	}
	return all
}

func TestAMethodCostsWhatItWouldAloneAndTheRunWhatWasPaid(t *testing.T) {
	var s server
	selection := []string{"family=find", "limit=3"}
	alone := config(t, selection...)
	writers, readers := s.finish(t, alone)
	calls := len(writers) + len(readers)
	want := [3]int{len(writers), len(readers), calls}

	twins := config(t, selection...) // two names for one model make the very same requests
	twins.Models = runner.List[runner.Model]{{Spec: "openai/a", Name: "one"}, {Spec: "openai/a", Name: "two"}}
	r := expect.Value(runner.New(t.Context(), twins, runner.Recall{Families: family.All}, s.program()))
	defer r.Close()
	total := 0.0
	for _, f := range expect.Value(r.DryRun(t.Context(), func(int, int) {})) {
		total += f.Added.Writer.Calls + f.Added.Reader.Calls
		if int(f.Writer.Calls) != len(writers) || int(f.Reader.Calls) != len(readers) {
			t.Errorf("the forecast for %s is %v and %v calls, want %v", f.Setup.Name, f.Writer.Calls, f.Reader.Calls, want)
		}
	}
	if int(total) != calls {
		t.Errorf("%v calls are forecast in all, want %d", total, calls)
	}

	reusing := config(t, append(selection, "reuse="+alone.Out)...)
	for paid, c := range map[int]runner.Config{calls: twins, len(readers): reusing} {
		s.finish(t, c)
		for _, got := range used(t, c.Out) {
			if got != want {
				t.Errorf("a series used %v, and alone %v", got, want)
			}
		}
		if spent := load(t, c.Out).Spent; int(spent.Calls) != paid || int(math.Round(100*spent.Cost)) != paid {
			t.Errorf("the run paid for %d calls, and shows %+v", paid, spent)
		}
	}
}
