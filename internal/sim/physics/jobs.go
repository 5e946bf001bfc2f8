package physics

import (
	"math"
	"slices"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"rrbench/internal/sim/house"
	"rrbench/internal/sim/route"
	"rrbench/internal/sim/world"
)

// How far from the work a job has loose things, and how far from the robot it has walls and furniture.
const (
	thingRange = 0.5
	houseRange = 1.4
)

// alone is a job for the robot and its load.
func (s *Simulator) alone(op string) job {
	held := s.world.Robot().Holding
	j := job{Protocol: protocol, Op: op, Joints: s.joints, Pieces: []piece{}, Things: []thing{}, Thing: held, Attempt: s.failed}
	if held != world.None {
		j.Holding, j.Things = true, []thing{s.thing(s.world.State(), held)}
	}
	return j
}

// at is a job with what lies around a point. Things in a shut drawer stay out of it.
func (s *Simulator) at(op string, work orb.Point) job {
	state := s.world.State()
	return s.among(op, houseRange, func(thing int, rest world.Rest) bool {
		return planar.Distance(state.Things[thing].Ground(), work) < thingRange && (!rest.Inside || state.Open[rest.Piece] > 0)
	})
}

// among is a job with the house up to some distance, and the things that loose accepts. Those in containers ride with them.
func (s *Simulator) among(op string, distance float64, loose func(thing int, rest world.Rest) bool) job {
	w, j := s.world, s.alone(op)
	state := w.State()
	walls := piece{ID: len(s.shapes.pieces), Solids: []solid{}}
	for _, wall := range s.shapes.walls {
		if wall.Distance(state.Robot.At) < distance {
			walls.Solids = append(walls.Solids, prism(wall, house.WallHeight))
		}
	}
	j.Pieces = append(j.Pieces, walls)
	for i, p := range s.shapes.pieces {
		if p.Drawer != nil {
			p.Drawer.Open = s.open[i]
		}
		if w.Distance(state.Robot.At, i) < distance {
			j.Pieces = append(j.Pieces, p)
		}
	}
	for i := range state.Things {
		if rest := w.Rest(i); !rest.Held && !rest.Away && state.Container(i) == world.None && loose(i, rest) {
			j.Things = append(j.Things, s.thing(state, i))
		}
	}
	return j
}

func (s *Simulator) thing(state world.State, i int) thing {
	turn, turned := state.Turns[i]
	if !turned {
		turn = upright(state.Things[i].Yaw)
	}
	t := thing{i, []solid{hull(s.shapes.things[i])}, poseOf(state.Things[i].At.Add(s.offset(i, turn)), turn), world.None}
	if rest := s.world.Rest(i); rest.Inside {
		t.Inside = rest.Piece
	}
	return t
}

// find gives a job's entry for a thing that it has.
func (j *job) find(id int) *thing {
	return &j.Things[slices.IndexFunc(j.Things, func(t thing) bool { return t.ID == id })]
}

// unpack lays a thing loose in its container, of which only the floor is then solid.
func (s *Simulator) unpack(j *job, id, container int) {
	item := s.world.Scene().Item(container)
	j.find(container).Solids = []solid{prism(route.NewBox(orb.Point{}, 0, item.Size.X(), item.Size.Y()), item.Floor)}
	j.Things = append(j.Things, s.thing(s.world.State(), id))
}

var everywhere = math.Inf(1)
