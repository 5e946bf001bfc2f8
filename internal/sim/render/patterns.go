package render

import "math"

// pattern tells how much ink, from 0 to 1, lies at a point of the unit square. On a wall v points up.
type pattern func(u, v float64) float64

var patterns = map[string]pattern{
	// The patterns of things leave two thirds bare, so that white on black is not black on white.
	"checked": func(u, v float64) float64 { return when(u < 0.19 || v < 0.19) },
	"dotted":  func(u, v float64) float64 { return when(math.Hypot(u-0.5, v-0.5) < 0.28) },
	"striped": func(_, v float64) float64 { return when(v > 0.35 && v < 0.65) },

	"checks":  func(u, v float64) float64 { return when(u < 0.5 != (v < 0.5)) },
	"gingham": func(u, v float64) float64 { return (when(u < 0.5) + when(v < 0.5)) / 2 },
	"stripes": func(u, _ float64) float64 { return when(u < 0.4) },
	"bands":   func(_, v float64) float64 { return when(v < 0.4) },
	"dots":    func(u, v float64) float64 { return when(math.Hypot(u-0.5, v-0.5) < 0.27) },
	"tiles":   func(u, v float64) float64 { return when(u < 0.05 || v < 0.05) },
	"mosaic": func(u, v float64) float64 {
		return max(when(fraction(8*u) < 0.12 || fraction(8*v) < 0.12), 0.6*random(int(8*u), int(8*v)))
	},
	"bricks": func(u, v float64) float64 {
		return when(fraction(2*v) < 0.09 || fraction(u+when(v < 0.5)/2) < 0.045)
	},
	"planks": func(u, v float64) float64 {
		plank := int(8 * v)
		along := u + random(plank, 0)
		joint := when(fraction(8*v) < 0.05 || fraction(along) < 0.006)
		return max(joint, 0.45*random(plank, 1)+0.25*noise(u, v, 6, 128))
	},
	"parquet": func(u, v float64) float64 {
		if u < 0.5 != (v < 0.5) {
			u, v = v, u
		}
		return max(when(fraction(8*v) < 0.06 || fraction(2*u) < 0.015), 0.5*random(int(8*v), int(2*u)))
	},
	"boards":  func(u, _ float64) float64 { return when(u < 0.07) },
	"plaster": func(u, v float64) float64 { return 0.15*noise(u, v, 7, 7) + 0.15*noise(u, v, 50, 50) },
	"grain":   func(u, v float64) float64 { return 0.5*noise(u, v, 3, 48) + 0.3*noise(u, v, 8, 128) },
	"speckle": func(u, v float64) float64 { return 1.6*noise(u, v, 64, 64)*noise(u, v, 23, 23) - 0.1 },
	"pile":    func(u, v float64) float64 { return 0.7*noise(u, v, 90, 90) + 0.3*noise(u, v, 20, 20) },
	"weave": func(u, v float64) float64 {
		strand := fraction(4 * v)
		over := math.Sin(2 * math.Pi * (u + when(int(4*v)%2 == 0)/2))
		return max(when(strand < 0.18), 0.35-0.45*over)
	},
	"waves": func(u, v float64) float64 { return when(fraction(v+0.2*math.Sin(2*math.Pi*u)) < 0.45) },
	"print": func(u, v float64) float64 {
		return when(fraction(8*v) < 0.5 && u > 0.12 && random(int(14*u), int(8*v)) > 0.15)
	},
	"diamonds": func(u, v float64) float64 {
		d := math.Abs(u-0.5) + math.Abs(v-0.5)
		return when(d < 0.1 || d > 0.2 && d < 0.27 || d > 0.46 && d < 0.54 || d > 0.85)
	},
	"patchwork": func(u, v float64) float64 {
		return max(when(fraction(4*u) < 0.04 || fraction(4*v) < 0.04), 0.4*float64((int(4*u)+2*int(4*v))%3))
	},
	"night": func(u, v float64) float64 {
		moon := math.Hypot(u-0.27, v-0.7) < 0.17 && math.Hypot(u-0.35, v-0.74) > 0.14
		return when(moon || star(u-0.75, v-0.25, 0.13) || star(u-0.78, v-0.78, 0.07) || star(u-0.25, v-0.2, 0.07))
	},
	"flowers": func(u, v float64) float64 {
		r := math.Hypot(u-0.5, v-0.5)
		return when(r > 0.06 && r < 0.24+0.09*math.Cos(5*math.Atan2(v-0.5, u-0.5)))
	},
}

func when(inked bool) float64 {
	if inked {
		return 1
	}
	return 0
}

func fraction(x float64) float64 { return x - math.Floor(x) }

func random(x, y int) float64 { return float64(scramble(uint32(x+1009*y+1))) / (1 << 32) }

// noise blends random values on a grid of the given size, and repeats with the pattern.
func noise(u, v float64, columns, rows int) float64 {
	x, y := u*float64(columns), v*float64(rows)
	across := func(row int) float64 {
		left, right := random(int(x), row%rows), random((int(x)+1)%columns, row%rows)
		return left + (right-left)*fraction(x)
	}
	upper := across(int(y))
	return upper + (across(int(y)+1)-upper)*fraction(y)
}

// star tells whether a point lies in a five-pointed star: behind at least four of its five lines.
func star(x, y, radius float64) bool {
	if math.Hypot(x, y) > radius {
		return false
	}
	behind := 0.0
	for i := range 5 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / 5)
		behind += when(x*sin+y*cos < 0.31*radius)
	}
	return behind >= 4
}
