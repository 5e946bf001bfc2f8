// Command render is our half of compare.py. With -describe it prints a set of views as
// triangles, for the peer to draw. Otherwise it draws them, and compare.py takes the CPU time.
package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"log"
	"os"
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/dataset"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/render"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

func main() {
	context := flag.String("context", "", "a generated context's folder, in place of a house of plain shapes")
	describe := flag.Bool("describe", false, "print the views as JSON")
	rounds := flag.Int("rounds", 0, "draw every view this many times, after one round to warm up")
	work := flag.String("work", "draw", "draw, jpeg or coverage")
	flag.Parse()

	t, err := plainTour()
	if *context != "" {
		t, err = clutteredTour(*context)
	}
	if err != nil {
		log.Fatal(err)
	}
	if *describe {
		if err := json.NewEncoder(os.Stdout).Encode(t.forPeer()); err != nil {
			log.Fatal(err)
		}
		return
	}
	for range *rounds + 1 {
		for _, state := range t.states {
			switch *work {
			case "jpeg":
				t.renderer.JPEG(state, journal.Exo1)
			case "coverage":
				t.renderer.Coverage(state, journal.Exo1)
			default:
				t.renderer.Draw(state, journal.Exo1) // finds the ids on the way
			}
		}
	}
}

// tour is some views of one scene.
type tour struct {
	scene    *world.Scene
	renderer *render.Renderer
	states   []world.State
}

// plainTour puts up to two things on every piece of one house, and looks at those of every other piece.
func plainTour() (tour, error) {
	const perPiece = 2
	scene := &world.Scene{House: house.Generate("bench", 1)}
	names := vocab.Standard().Names(vocab.Object)
	for i := range perPiece * len(scene.House.Furniture) {
		scene.Things = append(scene.Things, journal.Thing{Category: names[i%len(names)]})
	}
	w, t := world.Begin(scene, 1), tour{scene: scene, renderer: render.New(scene)}
	if err := w.StandIn(0); err != nil {
		return t, err
	}
	lastOn := map[int]int{}
	for thing := range scene.Things {
		if w.Put(thing, world.Target{Piece: thing / perPiece}) == nil {
			lastOn[thing/perPiece] = thing
		}
	}
	for piece := range scene.House.Furniture {
		if thing, ok := lastOn[piece]; ok && piece%2 == 0 && w.View(thing) == nil {
			t.states = append(t.states, w.State())
		}
	}
	return t, nil
}

// clutteredTour takes the frame that shows the most things from each tenth of a recording's sampled frames.
func clutteredTour(dir string) (tour, error) {
	const views = 10
	_, r, err := dataset.OpenContext(dir)
	if err != nil {
		return tour{}, err
	}
	scene, err := r.Scene()
	if err != nil {
		return tour{}, err
	}
	t, sampled := tour{scene: scene, renderer: render.New(scene)}, r.Journal().Sampled(r.Journal().Frames-1)
	for frames := range slices.Chunk(sampled, (len(sampled)+views-1)/views) {
		things := map[int]int{}
		for _, frame := range frames {
			view, err := r.Coverage(journal.Exo1, frame)
			if err != nil {
				return t, err
			}
			things[frame] = len(lists.Where(view.Things, func(p world.Patch) bool { return p.Pixels > 0 }))
		}
		state, err := r.State(slices.MaxFunc(frames, func(a, b int) int { return cmp.Compare(things[a], things[b]) }))
		if err != nil {
			return t, err
		}
		t.states = append(t.states, state)
	}
	return t, nil
}
