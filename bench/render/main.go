// Command render is our half of compare.py. With -describe it prints a set of work views as
// triangles, for the peer to draw. Otherwise it draws them, and compare.py takes the CPU time.
package main

import (
	"encoding/json"
	"flag"
	"log"
	"os"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/render"
	"rrbench/internal/sim/shape"
	"rrbench/internal/sim/world"
)

func main() {
	describe := flag.Bool("describe", false, "print the views as JSON")
	rounds := flag.Int("rounds", 0, "draw every view this many times, after one round to warm up")
	work := flag.String("work", "draw", "draw, jpeg or coverage")
	flag.Parse()

	views, err := tour()
	if err != nil {
		log.Fatal(err)
	}
	if *describe {
		var scenes []peerScene
		for _, v := range views {
			scenes = append(scenes, v.forPeer())
		}
		if err := json.NewEncoder(os.Stdout).Encode(scenes); err != nil {
			log.Fatal(err)
		}
		return
	}
	for range *rounds + 1 {
		for _, v := range views {
			switch *work {
			case "jpeg":
				v.renderer.JPEG(v.state, journal.Exo1)
			case "coverage":
				v.renderer.Coverage(v.state, journal.Exo1)
			default:
				v.renderer.Draw(v.state, journal.Exo1) // finds the ids on the way
			}
		}
	}
}

type view struct {
	scene    *world.Scene
	renderer *render.Renderer
	state    world.State
}

// tour puts up to two things on every piece of one house, and looks at those of every other piece.
func tour() (views []view, err error) {
	const perPiece = 2
	scene := &world.Scene{House: house.Generate("bench", 1)}
	names := vocab.Standard().Names(vocab.Object)
	for i := range perPiece * len(scene.House.Furniture) {
		scene.Things = append(scene.Things, journal.Thing{Category: names[i%len(names)]})
	}
	w, renderer := world.Begin(scene, 1), render.New(scene)
	if err := w.StandIn(0); err != nil {
		return nil, err
	}
	lastOn := map[int]int{}
	for thing := range scene.Things {
		if w.Put(thing, world.Target{Piece: thing / perPiece}) == nil {
			lastOn[thing/perPiece] = thing
		}
	}
	for piece := range scene.House.Furniture {
		if thing, ok := lastOn[piece]; ok && piece%2 == 0 && w.View(thing) == nil {
			views = append(views, view{scene, renderer, w.State()})
		}
	}
	return views, nil
}

// peerScene is lighter than what we draw: it has no robot, drawers, ornaments or patterns, and
// only the robot's own room has walls, which are plain boxes.
type peerScene struct {
	Eye, Gaze mgl64.Vec3
	Solids    []solid
	Walls     [][2]orb.Point
}

type solid struct {
	Points    []mgl64.Vec3
	Triangles [][3]int32
	// Shown is false if it fills no pixel.
	Shown bool
}

func (v view) forPeer() peerScene {
	peer := peerScene{Eye: v.state.Robot.Eye(), Gaze: v.state.Robot.Gaze}
	h, shown := v.scene.House, v.renderer.Coverage(v.state, journal.Exo1)
	for i, piece := range h.Furniture {
		kind, _ := shape.Furniture(piece.Name)
		for _, b := range piece.Blocks {
			pose := world.Pose{At: mgl64.Vec3{b.Centre[0], b.Centre[1]}, Yaw: b.Yaw}
			peer.Solids = append(peer.Solids, placed(piece.Name, pose, kind.Stretch(b.Size()), shown.Pieces[i]))
		}
	}
	for i, pose := range v.state.Things {
		if pose.At.Z() >= 0 { // the others found no room
			peer.Solids = append(peer.Solids, placed(v.scene.Things[i].Category, pose, mgl64.Vec3{1, 1, 1}, shown.Things[i]))
		}
	}
	for _, wall := range h.Walls {
		if wall.Room == h.RoomAt(v.state.Robot.At) {
			peer.Walls = append(peer.Walls, [2]orb.Point{wall.A, wall.B})
		}
	}
	return peer
}

func placed(model string, pose world.Pose, stretch mgl64.Vec3, filled world.Patch) solid {
	s, turn := solid{Shown: filled.Pixels > 0}, mgl64.Rotate3DZ(pose.Yaw).Mul3(mgl64.Diag3(stretch))
	for _, patch := range shape.Model(model).Patches {
		first := int32(len(s.Points))
		for _, p := range patch.Points {
			s.Points = append(s.Points, turn.Mul3x1(p).Add(pose.At))
		}
		for _, t := range patch.Triangles {
			s.Triangles = append(s.Triangles, [3]int32{first + t[0], first + t[1], first + t[2]})
		}
	}
	return s
}
