package asset

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"

	"rrbench/internal/sim/obj"
	"rrbench/internal/sim/shape"
)

const (
	cell = 0.02 // metres
	// sag is how far the cushions under a thing may dip.
	sag = 0.04
	// narrowest is the least side of a deck, in cells.
	narrowest = 12
)

// findDeck looks down on a model for the largest level rectangle near the height that is usual for its kind.
func findDeck(m *obj.Model, usual float64) (shape.Deck, error) {
	const leeway, step = 0.25, 0.005
	low, high := m.Bounds()
	columns, rows := int((high[0]-low[0])/cell), int((high[1]-low[1])/cell)
	spots := view(m, mgl64.Scale3D(1/cell, 1/cell, 1).Mul4(mgl64.Translate3D(-low[0], -low[1], 0)), columns, rows)
	within := func(dip float64) (best span) {
		for top := usual - leeway; top < usual+leeway; top += step {
			level := largest(columns, rows, func(i int) bool { return spots[i].nearness <= top && spots[i].nearness > top-dip })
			if level.area() > best.area() {
				best = level
			}
		}
		return best
	}
	// Things float over a dip, so a flat place is worth some loss of room.
	best, flat := within(sag), within(sag/4)
	if 10*flat.area() >= 7*best.area() {
		best = flat
	}
	if best.area() == 0 {
		return shape.Deck{}, errors.New("it has no level place of 24 cm square near the usual height for things to rest on: check its size, and that y is up")
	}
	height := 0.0
	for row := best.top; row < best.bottom; row++ {
		for _, s := range spots[row*columns:][best.left:best.right] {
			height = max(height, s.nearness)
		}
	}
	// The middles of the outer cells are all that is known to be level.
	corner := func(column, row int, inward float64) orb.Point {
		return orb.Point{mgl64.Round(low[0]+cell*(float64(column)+inward), 3), mgl64.Round(low[1]+cell*(float64(row)+inward), 3)}
	}
	area := orb.Bound{Min: corner(best.left, best.top, 1), Max: corner(best.right, best.bottom, -1)}
	return shape.Deck{Area: area, Height: math.Ceil(height*1000) / 1000}, nil
}

// span is a rectangle of cells.
type span struct{ left, right, top, bottom int }

func (s span) area() int { return (s.right - s.left) * (s.bottom - s.top) }

// largest finds the greatest rectangle of free cells that is not too narrow.
func largest(columns, rows int, free func(cell int) bool) (best span) {
	above := make([]int, columns) // free cells in each column, up from this row
	for row := range rows {
		for right := range columns {
			above[right]++
			if !free(row*columns + right) {
				above[right] = 0
			}
			tall := above[right]
			for left := right; left >= 0 && min(tall, above[left]) >= narrowest; left-- {
				tall = min(tall, above[left])
				if s := (span{left, right + 1, row + 1 - tall, row + 1}); right+1-left >= narrowest && s.area() > best.area() {
					best = s
				}
			}
		}
	}
	return best
}
