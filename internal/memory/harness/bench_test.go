package harness_test

import (
	"fmt"
	"os"
	"slices"
	"testing"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/task"
	"rrbench/internal/family"
	"rrbench/internal/memory/harness"
	"rrbench/internal/model/observer"
	"rrbench/internal/sys/expect"
	"rrbench/internal/sys/lists"
)

// BenchmarkRecall asks tracker the questions of the first recording in RRBENCH_BENCH_DATA, at the end of some days.
// The first question of a moment also pays for what its others share.
func BenchmarkRecall(b *testing.B) {
	data, err := dataset.Open(os.Getenv("RRBENCH_BENCH_DATA"))
	if err != nil || !data.Manifest.LivedIn {
		b.Skip("needs lived-in homes in RRBENCH_BENCH_DATA")
	}
	queries := expect.Value(data.Queries(family.All))
	queries = lists.Where(queries, func(q *task.Query) bool { return q.Context == queries[0].Context })
	j := expect.Value(data.Recording(queries[0].Context)).Journal()
	writer := expect.Value(observer.New("noisy", data.Vocab, data.Sight, nil))
	h := expect.Value(harness.New(harness.Defaults().For(true), data.Vocab))
	memory := expect.Value(expect.Value(h.Method(b.Context(), "tracker")).Memory(j, writer, harness.Hooks{}))
	ends := append(lists.Map(j.Days[1:], func(d journal.Day) int { return d.Frame }), j.Frames)
	for _, day := range slices.Compact([]int{1, (len(ends) + 1) / 2, len(ends)}) {
		recall := func(i, framesEarlier int) {
			q := queries[i%len(queries)].Question()
			q.Frame = ends[day-1] - 1 - framesEarlier
			expect.Value(memory.Reading(harness.Reader{}).Recall(b.Context(), q))
		}
		recall(0, 0)
		recall(0, 1)
		for moments, name := range []string{"further", "first"} {
			b.Run(fmt.Sprintf("day %d/%s", day, name), func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					recall(i, 1-(i+1)%(moments+1))
				}
			})
		}
	}
}
