package render

import (
	"slices"

	"github.com/paulmach/orb"
	"gonum.org/v1/gonum/spatial/r3"

	"rrbench/internal/sim/house"
	"rrbench/internal/sim/shape"
)

// fitted tells whether the rooms have curtains, radiators and the like, to go with imported models.
func (r *Renderer) fitted() bool { return r.scene.Catalog != nil && r.scene.House.LivedIn }

// fit stretches a fitting over a part of the wall. Some stand out from it, so they count as hiding what is behind.
func (w wallSide) fit(name string, from, to, bottom, top float64) {
	w.put(shape.Model("fitting/"+name), from, to, bottom, top, false)
}

// fitOpening puts a switch by a door. A window gets curtains where they have room, and otherwise a blind.
func (w wallSide) fitOpening(o house.Opening, wall house.Wall, length float64) {
	const curtain, overhang, lowestSill = 0.4, 0.24, 0.85
	from, to := o.From-overhang, o.To+overhang
	crowded := func(other house.Opening) bool { return other != o && other.From < to && other.To > from }
	roomy := from > house.WallThickness && to < length-house.WallThickness && !slices.ContainsFunc(wall.Openings, crowded)
	switch {
	case o.Kind == house.Window && roomy:
		hem := o.Bottom - 0.06
		if o.Bottom > lowestSill && !w.behind(from, to, func(house.Piece) bool { return true }) {
			hem = 0.04
			w.fit("radiator", from+curtain, to-curtain, 0, 1)
		}
		w.fit("curtain", from, from+curtain, hem, o.Top+0.12)
		w.fit("curtain", to-curtain, to, hem, o.Top+0.12)
		w.fit("pole", from, to, o.Top, o.Top+1)
	case o.Kind == house.Window:
		w.fit("blind", o.From, o.To, o.Bottom, o.Top)
	case roomy:
		w.fit("switch", to-0.55, to+0.45, 0, 1)
	}
}

// fitBare puts a socket on a bare stretch, and tells whether cupboards over a counter have taken the place of its ornament.
func (w wallSide) fitBare(middle float64) (taken bool) {
	const half, worktop = 0.6, 0.82
	isCounter := func(p house.Piece) bool { return p.Name == "countertop" }
	if !w.behind(middle, middle, isCounter) {
		w.fit("socket", middle-0.5, middle+0.5, 0, 1)
		return false
	}
	w.fit("socket", middle-0.5, middle+0.5, worktop, worktop+1)
	w.fit("cupboards", middle-half, middle+half, 0, 1)
	return true
}

// behind tells whether any of a stretch of the wall is close behind a chosen piece.
func (w wallSide) behind(from, to float64, chosen func(house.Piece) bool) bool {
	const step, gap = 0.2, 0.2
	for along := from; along < to+step; along += step {
		p := apply(&w.frame, r3.Vec{X: gap, Y: -along})
		near := func(b house.Block) bool { return new(b.Box()).Distance(orb.Point{p.X, p.Y}) < gap/2 }
		for _, piece := range w.scene.House.Furniture {
			if chosen(piece) && slices.ContainsFunc(piece.Blocks, near) {
				return true
			}
		}
	}
	return false
}
