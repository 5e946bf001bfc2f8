package hometracker

import (
	"cmp"
	"math"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
)

// cell is a square of floor and a quarter of the compass.
type cell struct {
	X       int `json:"x"`
	Y       int `json:"y"`
	Quarter int `json:"quarter"`
}

// facing is the cell that lies at arm's length before the camera.
func facing(p journal.Pose) cell {
	const reach, side = 1.0, 1.5 // metres
	heading := p.Heading + math.Atan2(p.Mount[1][2], p.Mount[0][2])
	sin, cos := math.Sincos(heading)
	return cell{int(math.Floor((p.X + reach*cos) / side)), int(math.Floor((p.Y + reach*sin) / side)), 1 + int(math.Round(heading/(math.Pi/2))+8)%4}
}

// namePlaces gives each view of a frame the place that best explains its names, its contents and where the camera looked.
func (w vote) namePlaces(i int) {
	f, near := &w.frames[i], w.near(i)
	for n := range f.Views {
		said := w.reported[i].Views[n].Place
		contents := w.contents(f, n, near)
		best, most := said, w.fit(f, n, said, said, contents)
		consider := func(place journal.Spot) {
			fit := w.fit(f, n, said, place, contents)
			if fit > most || fit == most && best != said && before(place, best) {
				best, most = place, fit
			}
		}
		for place := range contents {
			consider(place)
		}
		for place := range w.faced[f.Facing] {
			if place.Room == said.Room || place.Surface == said.Surface {
				consider(place)
			}
		}
		f.Views[n].Place = best
	}
}

// before breaks ties, so that the order of a map never decides.
func before(a, b journal.Spot) bool {
	return cmp.Or(cmp.Compare(a.Room, b.Room), cmp.Compare(a.Surface, b.Surface)) < 0
}

// contents tells, for each place where a view's things have been seen, how much likelier that makes it.
func (w vote) contents(f *frame, view int, near []*frame) map[journal.Spot]float64 {
	const perSighting, enough = 25, 4
	odds := map[journal.Spot]float64{}
	for _, s := range f.Sightings {
		if s.View != view {
			continue
		}
		for place, n := range w.lying[s.Thing] {
			if n < enough {
				n += nearWeight * sightingsAt(near, s.Thing, place)
			}
			odds[place] = max(odds[place], 1) * (1 + perSighting*min(n, enough))
		}
	}
	return odds
}

func sightingsAt(frames []*frame, thing journal.Thing, place journal.Spot) (n float64) {
	for _, f := range frames {
		for i := range f.Sightings {
			if s := &f.Sightings[i]; s.View != nowhere && s.Thing == thing && f.Views[s.View].Place == place {
				n++
			}
		}
	}
	return n
}

func (w vote) fit(f *frame, view int, said, place journal.Spot, contents map[journal.Spot]float64) float64 {
	const (
		unheardOf, unfaced = 0.002, 0.3
		// A wrong name is one of about so many, and two pieces in one picture seldom share their names.
		surfaces, rooms, twice = 15, 6, 0.1
	)
	if (said.Surface == vocab.Floor) != (place.Surface == vocab.Floor) {
		return 0
	}
	odds := max(contents[place], 1) * (unheardOf + established(w.places[place])*(unfaced+w.faced[f.Facing][place]))
	if place.Surface != said.Surface {
		odds *= w.surface / surfaces
	}
	if place.Room != said.Room {
		odds *= w.room / rooms
	}
	for n, other := range f.Views {
		if n != view && other.Place == place {
			odds *= twice
		}
	}
	return odds
}

func (w vote) measurePlaces() {
	var all, surfaces, rooms int
	for i, f := range w.frames {
		for n, v := range f.Views {
			said := w.reported[i].Views[n].Place
			all++
			if v.Place.Surface != said.Surface {
				surfaces++
			}
			if v.Place.Room != said.Room {
				rooms++
			}
		}
	}
	w.surface, w.room = share(surfaces, all), share(rooms, all)
}
