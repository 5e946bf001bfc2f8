package generate

import "rrbench/internal/sys/lists"

// Step is part of a story. It returns false, having done nothing, if its moment has not come.
type Step func() bool

// Always makes a step of something that can be done at any time.
func Always(act func()) Step {
	return func() bool {
		act()
		return true
	}
}

// Interleave plays stories side by side, each in its own order.
func (s *Stage) Interleave(stories ...[]Step) {
	for {
		// One ticket for each step left spreads long and short stories alike over the recording.
		var tickets []int
		for i, story := range stories {
			for range story {
				tickets = append(tickets, i)
			}
		}
		if len(tickets) == 0 {
			return
		}
		if !s.advance(stories, lists.Shuffled(s.Rand, tickets)) {
			Require(s.Seconds() < Longest, "a step's moment never came")
			s.Distract()
		}
	}
}

func (s *Stage) advance(stories [][]Step, order []int) bool {
	tried := map[int]bool{}
	for _, i := range order {
		if !tried[i] && stories[i][0]() {
			stories[i] = stories[i][1:]
			return true
		}
		tried[i] = true
	}
	return false
}
