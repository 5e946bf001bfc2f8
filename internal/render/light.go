package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/mesh"
)

// The share of light that a shadow takes away.
const shadowDepth = 0.36

// lit gives the brightness of a surface and the strength of the white sheen on it, both from 0 to 1.
func lit(finish mesh.Finish, normal, toEye, toLamp mgl64.Vec3) (brightness, sheen float64) {
	if finish == mesh.Glow {
		return 1, 0
	}
	head := normal.Dot(toEye)
	brightness = 0.6 + 0.03*normal[2] + 0.2*max(normal.Dot(toLamp), 0) + 0.26*max(head, 0)
	if finish == mesh.Matt {
		return brightness, 0
	}
	mirrored := normal.Mul(2 * head).Sub(toEye)
	sheen = max(mirrored.Dot(toLamp), 0)
	sheen *= sheen * sheen
	sheen *= sheen
	if finish == mesh.Metal {
		// Bands of light and dark stand in for the room that metal would reflect.
		brightness *= 0.84 + 0.22*math.Cos(5*mirrored.Dot(toLamp)+3*mirrored[2]-1)
		return brightness, 0.6 * sheen
	}
	return brightness, 0.5 * sheen * sheen
}
