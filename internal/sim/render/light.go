package render

import (
	"math"

	"gonum.org/v1/gonum/spatial/r3"

	"rrbench/internal/sim/mesh"
)

// lit gives the brightness of a surface and the strength of the white sheen on it, both from 0 to 1.
func lit(finish mesh.Finish, normal, toEye, toLamp r3.Vec) (brightness, sheen float64) {
	if finish == mesh.Glow {
		return 1, 0
	}
	head := r3.Dot(normal, toEye)
	brightness = 0.62 + 0.02*normal.Z + 0.19*max(r3.Dot(normal, toLamp), 0) + 0.27*max(head, 0)
	if finish == mesh.Matt {
		return brightness, 0
	}
	mirrored := r3.Sub(r3.Scale(2*head, normal), toEye)
	glint := r3.Dot(mirrored, toLamp)
	sheen = max(glint*glint*glint, 0)
	sheen *= sheen
	if finish == mesh.Metal {
		// Bands of light and dark stand in for the room that metal would reflect.
		return brightness * (0.94 + 0.17*math.Cos(5*glint+3*mirrored.Z-1)), 0.6 * sheen
	}
	return brightness, 0.5 * sheen * sheen
}

// exposure is the share of its light that a surface loses in shadow. Things lose none, so that
// they are as easy to name in one place as in another. Nor do the upright sides of furniture,
// which the lamp only grazes.
func (in *instance) exposure(normal r3.Vec) float64 {
	const level, wall = 0.36, 0.2
	switch in.role {
	case ofRoom:
		return wall + (level-wall)*normal.Z
	case ofPiece:
		return level * min(max(1.5*normal.Z-0.4, 0), 1)
	}
	return 0
}
