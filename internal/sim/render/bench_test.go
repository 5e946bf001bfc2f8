package render_test

import (
	"fmt"
	"testing"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/sim/house"
	"rrbench/internal/sim/render"
	"rrbench/internal/sim/world"
)

type view struct {
	renderer *render.Renderer
	state    world.State
}

// tour furnishes a few houses with every other object, and looks at each in turn.
func tour(tb testing.TB) (views []view) {
	tb.Helper()
	for seed := range 2 {
		scene := &world.Scene{House: house.Generate(fmt.Sprint("h", seed), uint64(seed))}
		for i, name := range vocab.Standard().Names(vocab.Object) {
			if i%2 == seed {
				scene.Things = append(scene.Things, journal.Thing{Category: name})
			}
		}
		w, r := world.Begin(scene, 1), render.New(scene)
		if err := w.StandIn(0); err != nil {
			tb.Fatal(err)
		}
		var placed []int
		for thing := range scene.Things {
			if w.Put(thing, world.Target{Piece: thing % len(scene.House.Furniture)}) == nil {
				placed = append(placed, thing)
			}
		}
		for _, thing := range placed {
			if w.View(thing) == nil {
				views = append(views, view{r, w.State()})
			}
		}
	}
	return views
}

func BenchmarkFrame(b *testing.B) {
	views := tour(b)
	for name, work := range map[string]func(view){
		"coverage": func(v view) { v.renderer.Coverage(v.state, journal.Exo1) },
		"draw":     func(v view) { v.renderer.Draw(v.state, journal.Exo1) },
		"jpeg":     func(v view) { v.renderer.JPEG(v.state, journal.Exo1) },
	} {
		b.Run(name, func(b *testing.B) {
			for _, v := range views {
				work(v) // builds the models and textures
			}
			for i := 0; b.Loop(); i++ {
				work(views[i%len(views)])
			}
		})
	}
}

func BenchmarkHome(b *testing.B) {
	for _, things := range []int{150, 500} {
		views := patrol(things, nil)
		for name, work := range map[string]func(view){
			"coverage": func(v view) { v.renderer.Coverage(v.state, journal.Exo1) },
			"unhidden": func(v view) {
				for thing, patch := range v.renderer.Coverage(v.state, journal.Exo1).Things {
					if patch.Pixels > 0 {
						v.renderer.Unhidden(v.state, journal.Exo1, thing)
					}
				}
			},
			"draw": func(v view) { v.renderer.Draw(v.state, journal.Exo1) },
		} {
			b.Run(fmt.Sprint(name, "/", things), func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					work(views[i%len(views)])
				}
			})
		}
	}
}
