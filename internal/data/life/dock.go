package life

import (
	"errors"
	"math"

	"github.com/paulmach/orb"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/route"
	"rrbench/internal/sys/lists"
)

type pose struct {
	at  orb.Point
	yaw float64
}

// findDock looks along the walls for a place from which nothing that bears things is in view.
func (h *household) findDock() error {
	for _, gap := range []float64{1.2, 0.8, 0.5} {
		for _, wall := range lists.Shuffled(h.rng, h.house.Walls) {
			for _, side := range []float64{1, -1} {
				outward := route.Bearing(wall.A, wall.B) + side*math.Pi/2
				dock := pose{route.Toward(route.Between(wall.A, wall.B, 0.25+h.rng.Float64()/2), outward, gap), outward + math.Pi}
				if h.isBare(dock) {
					h.dock = dock
					return nil
				}
			}
		}
	}
	return errors.New("the robot has nowhere to dock")
}

// isBare also looks a little to each side, where a thing might jut into the view.
func (h *household) isBare(dock pose) bool {
	w := h.w.Clone()
	for _, turn := range []float64{0, -0.2, 0.2} {
		if w.GoTo(dock.at, dock.yaw+turn) != nil {
			return false
		}
		for piece, patch := range h.renderer.Coverage(w.State(), journal.Exo1).Pieces {
			if patch.Pixels > 0 && !h.house.Furniture[piece].Fixture {
				return false
			}
		}
	}
	return true
}

func (h *household) goToDock() error { return h.w.GoTo(h.dock.at, h.dock.yaw) }
