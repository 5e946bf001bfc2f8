package subtask

import "slices"

// The numbers of MemER's keyframe rule.
const (
	recentFrames = 8
	mostKept     = 8
	clusterGap   = 5 // sampled frames
)

// keyframes picks what is kept, out of every nomination so far. All are positions among the
// sampled frames, and the recent window starts at recent. Nominations close together are one event,
// which its lower median stands for. Those in the window are hidden only after the cap, so they
// take up room.
func keyframes(nominated []int, recent int) []int {
	sorted := slices.Sorted(slices.Values(nominated))
	var kept []int
	for start, end := 0, 1; start < len(sorted); end++ {
		if end == len(sorted) || sorted[end]-sorted[end-1] > clusterGap {
			kept, start = append(kept, sorted[start+(end-start-1)/2]), end
		}
	}
	kept = kept[max(0, len(kept)-mostKept):]
	return slices.DeleteFunc(kept, func(position int) bool { return position >= recent })
}
