package observer

import (
	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
)

// Rank numbers the pictures from 1 and lists those worth keeping, each time taking the one
// that adds most. A thing that was held or seen in two places counts for more than one that sat still.
func Rank(glimpses []Glimpse) []int {
	shows, worth := worths(glimpses)
	ranked := []int{}
	for {
		best, most := 0, 0
		for i, facts := range shows {
			adds := 0
			for _, f := range facts {
				adds += worth[f]
			}
			if adds > most {
				best, most = i, adds
			}
		}
		if most == 0 {
			return ranked
		}
		ranked = append(ranked, best+1)
		for _, f := range shows[best] {
			worth[f] = 0
		}
	}
}

// worths numbers the facts about things. It lists those of each picture, and what each is worth.
func worths(glimpses []Glimpse) (shows [][]int, worth []int) {
	shows = make([][]int, len(glimpses))
	numbers := map[fact.Fact]int{}
	places := map[journal.Thing]int{}
	for i, g := range glimpses {
		for _, f := range g.Sight.Facts(0) {
			if f.Thing.Category == "" {
				continue
			}
			if f.Verb == fact.Touch {
				f.T = g.Picture.T
			}
			number, known := numbers[f]
			if !known {
				number = len(numbers)
				numbers[f] = number
				places[f.Thing]++
			}
			shows[i] = append(shows[i], number)
		}
	}
	worth = make([]int, len(numbers))
	for f, number := range numbers {
		worth[number] = 1
		if places[f.Thing] > 1 && f.Verb != fact.Hold {
			worth[number] = 3
		}
	}
	return shows, worth
}
