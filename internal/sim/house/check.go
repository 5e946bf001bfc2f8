package house

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/paulmach/orb"
)

// Limits on a house. The largest ProcTHOR houses are well within them.
const (
	maxRooms   = 32
	maxWalls   = 400
	maxPieces  = 200
	maxCorners = 200
	maxSide    = 40.0  // metres, of a room or a block
	maxOffset  = 200.0 // metres from the origin
)

// Check tells whether a house read from a file is whole and within the limits.
func (h *House) Check() error {
	switch {
	case len(h.Rooms) == 0:
		return errors.New("the house has no rooms")
	case len(h.Rooms) > maxRooms || len(h.Walls) > maxWalls || len(h.Furniture) > maxPieces:
		return fmt.Errorf("the house has %d rooms, %d walls and %d pieces of furniture; the limits are %d, %d and %d",
			len(h.Rooms), len(h.Walls), len(h.Furniture), maxRooms, maxWalls, maxPieces)
	}
	for i, room := range h.Rooms {
		if len(room.Floor) < 4 || len(room.Floor) > maxCorners || !room.Floor.Closed() || slices.ContainsFunc(room.Floor, outOfBounds) {
			return fmt.Errorf("room %d needs a closed floor of 3 to %d corners, within %g m of the origin", i, maxCorners, maxOffset)
		}
		if b := room.Floor.Bound(); b.Right()-b.Left() > maxSide || b.Top()-b.Bottom() > maxSide {
			return fmt.Errorf("room %d is over %g m across; lengths must be in metres", i, maxSide)
		}
	}
	for i, w := range h.Walls {
		if w.Room < 0 || w.Room >= len(h.Rooms) || w.A == w.B || outOfBounds(w.A) || outOfBounds(w.B) {
			return fmt.Errorf("wall %d needs a room, and two different ends within %g m of the origin", i, maxOffset)
		}
		if slices.ContainsFunc(w.Openings, w.cannotHold) {
			return fmt.Errorf(`wall %d needs each opening's "from" and "to" in order, from 0 to its length of %.3f m`, i, w.length())
		}
	}
	for i, p := range h.Furniture {
		if p.Room < 0 || p.Room >= len(h.Rooms) || len(p.Blocks) == 0 || slices.ContainsFunc(p.Blocks, badBlock) {
			return fmt.Errorf("piece %d (%s) needs a room, and blocks with sides between 0 and %g m", i, p.Name, maxSide)
		}
	}
	return nil
}

func outOfBounds(p orb.Point) bool {
	return !(math.Abs(p[0]) <= maxOffset && math.Abs(p[1]) <= maxOffset)
}

func (w Wall) cannotHold(o Opening) bool {
	const rounding = 0.001
	return o.From < 0 || o.To < o.From || o.To > w.length()+rounding
}

func badBlock(b Block) bool {
	return outOfBounds(b.Centre) || min(b.Width, b.Depth, b.Height) <= 0 || max(b.Width, b.Depth, b.Height) > maxSide
}
