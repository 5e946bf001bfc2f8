package hometracker

import (
	"maps"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/sys/lists"
)

// chapter is some frames with their names settled, and what they and all before them have shown.
type chapter struct {
	frames []frame
	counts
	slips
}

// counts tell how often each was seen. Those of earlier chapters count for less.
type counts struct {
	places map[journal.Spot]float64
	things map[journal.Thing]float64
	// lying is by thing and place, and faced by where the camera looked.
	lying map[journal.Thing]map[journal.Spot]float64
	faced map[cell]map[journal.Spot]float64
}

// slips are the shares of a writer's reports that were outvoted, for each way of being wrong.
type slips struct {
	surface, room                    float64
	lookAlike, name, colour, pattern float64
}

const (
	rounds = 4
	// firstDoubt is each share before anything is known of the writer.
	firstDoubt = 0.1
	// fading is what a count is worth one chapter later, and forgotten the count under which it is dropped.
	fading, forgotten = 0.5, 0.05
	// nearby is how many frames either way are taken for the same visit, and nearWeight what each adds to a count.
	nearby, nearWeight = 4, 3
)

// vote is the work on one chapter.
type vote struct {
	*chapter
	vocab    *vocab.Vocabulary
	reported []frame
}

// settle lets every report be named anew, some rounds over, by all the others.
func settle(v *vocab.Vocabulary, reported []frame, before *chapter) *chapter {
	c := &chapter{frames: lists.Map(reported, frame.clone), counts: before.faded(), slips: before.slips}
	if before.places == nil {
		c.slips = slips{firstDoubt, firstDoubt, firstDoubt, firstDoubt, firstDoubt, firstDoubt}
	}
	for i := range c.frames {
		c.count(&c.frames[i], 1)
	}
	work := vote{c, v, reported}
	for range rounds {
		things := work.thingVote()
		for i := range c.frames {
			c.count(&c.frames[i], -1) // no report votes for itself
			work.namePlaces(i)
			things.name(i)
			c.count(&c.frames[i], 1)
		}
		work.measurePlaces()
		things.measure()
	}
	return c
}

func (c *counts) faded() counts {
	return counts{fade(c.places), fade(c.things), fadeEach(c.lying), fadeEach(c.faced)}
}

func fade[K comparable](counts map[K]float64) map[K]float64 {
	faded := make(map[K]float64, len(counts))
	for key, n := range counts {
		if n*fading > forgotten {
			faded[key] = n * fading
		}
	}
	return faded
}

func fadeEach[K comparable](tables map[K]map[journal.Spot]float64) map[K]map[journal.Spot]float64 {
	faded := make(map[K]map[journal.Spot]float64, len(tables))
	for key, counts := range tables {
		faded[key] = fade(counts)
	}
	maps.DeleteFunc(faded, func(_ K, counts map[journal.Spot]float64) bool { return len(counts) == 0 })
	return faded
}

// count adds a frame to the counts, or takes it out.
func (c *counts) count(f *frame, by float64) {
	for _, v := range f.Views {
		c.places[v.Place] += by
		add(c.faced, f.Facing, v.Place, by)
	}
	for _, s := range f.Sightings {
		c.things[s.Thing] += by
		if s.View != nowhere {
			add(c.lying, s.Thing, f.Views[s.View].Place, by)
		}
	}
}

func add[K comparable](tables map[K]map[journal.Spot]float64, key K, place journal.Spot, by float64) {
	if tables[key] == nil {
		tables[key] = map[journal.Spot]float64{}
	}
	tables[key][place] += by
	if tables[key][place] < forgotten {
		delete(tables[key], place)
	}
}

// near lists the other frames of a frame's visit.
func (w vote) near(i int) []*frame {
	var frames []*frame
	for n := max(0, i-nearby); n <= min(len(w.frames)-1, i+nearby); n++ {
		if n != i {
			frames = append(frames, &w.frames[n])
		}
	}
	return frames
}

// established rises from nothing to one as a name is met more often than chance slips would have it.
func established(count float64) float64 {
	const half = 5
	return count * count / (count*count + half*half)
}

// share never rules a kind of slip out.
func share(slipped, all int) float64 { return (float64(slipped) + 0.1) / float64(all+1) }
