// Command gravity checks a dataset in MuJoCo: it leaves each scene alone for two seconds, and tells what moved.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"maps"
	"math"
	"slices"

	"rrbench/internal/data/dataset"
	"rrbench/internal/data/task"
	"rrbench/internal/family"
	"rrbench/internal/sim/physics"
	"rrbench/internal/sim/render"
	"rrbench/internal/sim/world"
)

// A thing floated or was sunk if its underside moves this far down or up, and toppled if it leans this much.
const (
	play    = 0.005
	leaning = math.Pi / 6
)

func main() {
	log.SetFlags(0)
	python := flag.String("python", "python3", "a Python that has rrbench[mujoco]")
	most := flag.Int("scenes", 100, "how many recordings to take, each at its first query")
	flag.Parse()
	if flag.NArg() != 1 {
		log.Fatal("usage: go run ./bench/gravity [-python PATH] [-scenes N] DATASET")
	}
	simulator := &physics.Simulator{Settings: physics.Settings{Python: *python}}
	err := check(simulator, flag.Arg(0), *most)
	simulator.Close()
	if err != nil {
		log.Fatal(err)
	}
}

func check(simulator *physics.Simulator, dir string, most int) error {
	d, err := dataset.Open(dir)
	if err != nil {
		return err
	}
	queries, err := d.Queries(family.All)
	if err != nil {
		return err
	}
	first := map[string]*task.Query{}
	for _, q := range slices.Backward(queries) {
		first[q.Context] = q
	}
	contexts, counts := slices.Sorted(maps.Keys(first)), map[string]int{}
	scenes := min(most, len(contexts))
	for n := range scenes {
		if err := settle(simulator, d, first[contexts[n*len(contexts)/scenes]], counts); err != nil {
			return err
		}
	}
	fmt.Printf("%d scenes: %v\n", scenes, counts)
	return nil
}

func settle(simulator *physics.Simulator, d *dataset.Dataset, q *task.Query, counts map[string]int) error {
	rec, err := d.Recording(q.Context)
	if err != nil {
		return err
	}
	scene, err := rec.Scene()
	if err != nil {
		return err
	}
	state, err := rec.State(q.Frame)
	if err != nil {
		return err
	}
	w := world.Alone(scene, state, 0)
	before := w.State()
	if err := simulator.Begin(context.Background(), w, render.New(scene)); err != nil {
		return err
	}
	if err := simulator.Settle(context.Background()); err != nil {
		return err
	}
	after := w.State()
	for i, thing := range scene.Things {
		was := scene.Rest(before, i)
		if was.Held || was.Away || before.Container(i) != world.None {
			continue
		}
		fate, moved := fateOf(scene, before, after, i), after.Things[i].At.Sub(before.Things[i].At)
		counts["things"]++
		counts[fate]++
		if fate != "stayed" {
			fmt.Printf("%s\t%s\t%s\t%+v\t%.0f mm across, %+.0f mm up\n", fate, q.Context, thing.Category, scene.Spot(was), 1000*moved.Vec2().Len(), 1000*moved.Z())
		}
	}
	return nil
}

func fateOf(scene *world.Scene, before, after world.State, thing int) string {
	turn, turned := after.Turns[thing]
	switch rise := after.Things[thing].At.Z() - before.Things[thing].At.Z(); {
	case scene.Rest(before, thing) != scene.Rest(after, thing):
		return "left"
	case turned && turn.Mat4().At(2, 2) < math.Cos(leaning):
		return "toppled"
	case rise < -play:
		return "floated"
	case rise > play:
		return "sunk"
	}
	return "stayed"
}
