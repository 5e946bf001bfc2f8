package runner_test

import (
	"cmp"
	"os"
	"testing"
)

// benchData is RRBENCH_BENCH_DATA if that names a larger dataset.
func benchData() string { return "data=" + cmp.Or(os.Getenv("RRBENCH_BENCH_DATA"), data) }

// BenchmarkCall is what the runner adds to a call, with everything stored, against a model that costs no time.
func BenchmarkCall(b *testing.B) {
	calls := 0
	for b.Loop() {
		writers, readers := new(server).finish(b, config(b, benchData(), "method=uniform,summary,tagged", "concurrency=64"))
		calls += len(writers) + len(readers)
	}
	b.ReportMetric(b.Elapsed().Seconds()*1000/float64(calls), "ms/call")
}

func BenchmarkEveryMethod(b *testing.B) {
	for b.Loop() {
		new(server).finish(b, config(b, benchData(), "model=sim/noisy", "methods=[]", "concurrency=0"))
	}
}

func BenchmarkResults(b *testing.B) {
	out := os.Getenv("RRBENCH_BENCH_RUN")
	if out == "" {
		c := config(b, benchData(), "model=sim/noisy", "methods=[]")
		new(server).finish(b, c)
		out = c.Out
	}
	for b.Loop() {
		load(b, out).Tables()
	}
}
