package env

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/paulmach/orb"

	"rrbench/internal/act/skill"
	"rrbench/internal/core/journal"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// errand is some units of work, each of which any one of its legs will do.
type errand struct {
	units int
	legs  []leg
}

// leg goes to one place, and on to another if a thing is carried. Its name keeps a thing or a room from serving twice.
type leg struct {
	name     string
	from, to orb.Point
}

// tour is some legs driven in order.
type tour struct {
	at     orb.Point
	length float64
	taken  []string
	left   []int
}

// Shortest is the least that the robot must drive, in metres, to carry out a plan from where it
// stands. It takes the units in any order, and of the things that would do, any. It is infinite if there is no way.
func (k *Kinematic) Shortest(plan skill.Plan) float64 {
	const mostTours = 2000 // at each length; this is all of them up to ten legs
	errands, ways := k.errands(plan), map[[2]orb.Point]float64{}
	way := func(from, to orb.Point) float64 {
		key := [2]orb.Point{from, to}
		if _, known := ways[key]; !known {
			ways[key] = k.world.Way(from, to)
		}
		return ways[key]
	}
	tours := []tour{{at: k.world.Robot().At, left: lists.Map(errands, func(e errand) int { return e.units })}}
	for len(tours) > 0 && slices.Max(append(slices.Clip(tours[0].left), 0)) > 0 {
		tours = extend(tours, errands, way)
		tours = tours[:min(len(tours), mostTours)]
	}
	if len(tours) == 0 {
		return math.Inf(1)
	}
	return tours[0].length
}

// extend adds one leg to each tour in every way, and gives the best for each end and set of legs, the shortest first.
func extend(tours []tour, errands []errand, way func(from, to orb.Point) float64) []tour {
	best := map[string]tour{}
	for _, t := range tours {
		for i, e := range errands {
			for _, l := range e.legs {
				if t.left[i] == 0 || slices.Contains(t.taken, l.name) {
					continue
				}
				next := tour{l.to, t.length + way(t.at, l.from) + way(l.from, l.to), append(slices.Clone(t.taken), l.name), slices.Clone(t.left)}
				next.left[i]--
				slices.Sort(next.taken)
				key := fmt.Sprint(next.taken, next.left, next.at)
				if old, known := best[key]; !known || next.length < old.length {
					best[key] = next
				}
			}
		}
	}
	keys := slices.SortedFunc(maps.Keys(best), func(a, b string) int { return cmp.Or(cmp.Compare(best[a].length, best[b].length), cmp.Compare(a, b)) })
	return lists.Map(keys, func(key string) tour { return best[key] })
}

func (k *Kinematic) errands(plan skill.Plan) (errands []errand) {
	for i, step := range plan {
		e := errand{units: step.Count}
		switch step.Verb {
		case skill.Leave, skill.Finish:
			continue
		case skill.Visit:
			e.legs = k.visits(step.Rooms)
		case skill.Show:
			e.units, e.legs = 1, lists.Map(k.standpoints(step.From), func(p orb.Point) leg { return leg{fmt.Sprint("step ", i), p, p} })
		case skill.Push:
			e.units, e.legs = 1, k.fetches(step)
		default:
			e.legs = k.fetches(step)
		}
		same := slices.IndexFunc(errands, func(other errand) bool { return slices.Equal(other.legs, e.legs) })
		if same >= 0 {
			errands[same].units += e.units
		} else {
			errands = append(errands, e)
		}
	}
	return errands
}

func (k *Kinematic) visits(names []string) (legs []leg) {
	for _, name := range names {
		for _, p := range k.stops(k.rooms(name), (*world.World).GoToRoom) {
			legs = append(legs, leg{name, p, p})
		}
	}
	return legs
}

// fetches has the legs for each thing that would do. A job that was begun may take its things from anywhere.
func (k *Kinematic) fetches(step skill.Step) (legs []leg) {
	w, ends := k.world, k.standpoints(step.To)
	for i, thing := range w.Scene().Things {
		rest := w.Rest(i)
		there := func(spot journal.Spot) bool {
			own := w.Scene().Spot(rest)
			return own.Surface == spot.Surface && (spot.Room == "" || spot.Room == own.Room)
		}
		if !skill.Means(step.Object(), thing) || rest.Away || !there(step.From) && (!step.More || there(step.To)) {
			continue
		}
		for _, from := range k.stops([]int{i}, (*world.World).GoToThing) {
			if step.Verb != skill.Move {
				ends = []orb.Point{from}
			}
			for _, to := range ends {
				legs = append(legs, leg{fmt.Sprint("thing ", i), from, to})
			}
		}
	}
	return legs
}

// standpoints are where the robot stops for each piece that a spot can mean.
func (k *Kinematic) standpoints(spot journal.Spot) []orb.Point {
	rooms := k.rooms(spot.Room)
	if spot.Room == "" {
		rooms = lists.Indices(len(k.roomVisits))
	}
	if pieces := k.named(spot.Surface, rooms...); len(pieces) > 0 {
		return k.stops(pieces, (*world.World).ViewPiece)
	}
	return k.stops(rooms, (*world.World).GoToRoom)
}

func (k *Kinematic) stops(goals []int, drive func(*world.World, int) error) (points []orb.Point) {
	for _, goal := range goals {
		if w := k.world.Clone(); drive(w, goal) == nil {
			points = append(points, w.Robot().At)
		}
	}
	return points
}
