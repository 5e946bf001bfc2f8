package mesh

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// A solid takes at least `least` numbers, and then any more in groups of `group`.
type solid struct {
	least, group int
	build        func(n []float64) []Patch
}

var solids = map[string]solid{
	"box":     {6, 0, box},
	"pad":     {7, 0, pad},
	"ball":    {6, 0, ball},
	"cushion": {3, 0, cushion},
	"disc":    {1, 0, func(n []float64) []Patch { return lathe([]float64{n[0], 0, 0, 0}) }},
	"lathe":   {4, 2, lathe},
	"arc":     {4, 0, arc},
	"hoop":    {2, 0, func(n []float64) []Patch { return arc([]float64{n[0], n[1], 0, 360}) }},
	"rod":     {7, 3, func(n []float64) []Patch { return tube(n[0], triples(n[1:])) }},
	"wire":    {10, 3, func(n []float64) []Patch { return tube(n[0], cutCorners(cutCorners(triples(n[1:])))) }},
	"slab":    {8, 2, func(n []float64) []Patch { return prism(n[0], n[1], pairs(n[2:])) }},
	"blob":    {8, 2, func(n []float64) []Patch { return prism(n[0], n[1], rounded(rounded(pairs(n[2:])))) }},
}

func triples(n []float64) (points []mgl64.Vec3) {
	for p := range slices.Chunk(n, 3) {
		points = append(points, mgl64.Vec3(p))
	}
	return points
}

func pairs(n []float64) (points []mgl64.Vec3) {
	for p := range slices.Chunk(n, 2) {
		points = append(points, mgl64.Vec3{p[0], p[1]})
	}
	return points
}

// sides is how many faces make a circle of this radius look round from a metre away.
func sides(radius float64) int { return min(4*int(1.3+1.7*math.Sqrt(math.Abs(radius))), 28) }

func turn(step, steps int) (sin, cos float64) {
	return math.Sincos(2 * math.Pi * float64(step) / float64(steps))
}

// box has no edges where it has no thickness, which makes it a sheet.
func box(n []float64) (faces []Patch) {
	for axis := range 3 {
		u, v := (axis+1)%3, (axis+2)%3
		for side := range 2 {
			faces = append(faces, loft(2, 2, func(row, column int) (p mgl64.Vec3) {
				p[axis], p[u], p[v] = n[2*axis+side], n[2*u+column], n[2*v+(row+side+1)%2]
				return p
			}))
		}
	}
	return faces
}

// pad is a box with rounded edges: the eighths of a ball, pulled apart.
func pad(n []float64) []Patch {
	const steps = 3 // points on a quarter circle
	r := n[6]
	rz := min(r, (n[5]-n[4])/2)
	return []Patch{loft(2*steps+2, 4*steps+1, func(row, column int) mgl64.Vec3 {
		if row == 0 || row == 2*steps+1 {
			return mgl64.Vec3{(n[0] + n[1]) / 2, (n[2] + n[3]) / 2, n[4+min(row, 1)]}
		}
		row, column = row-1, column%(4*steps)
		upper, corner := row/steps, column/steps
		sinUp, cosUp := turn(row-upper-(steps-1), 4*(steps-1))
		sin, cos := turn(column-corner, 4*(steps-1))
		return mgl64.Vec3{
			[]float64{n[1] - r, n[0] + r, n[0] + r, n[1] - r}[corner] + r*cos*cosUp,
			[]float64{n[3] - r, n[2] + r}[corner/2] + r*sin*cosUp,
			[]float64{n[4] + rz, n[5] - rz}[upper] + rz*sinUp,
		}
	})}
}

func ball(n []float64) []Patch {
	around := sides((n[3] + n[4] + n[5]) / 3)
	return []Patch{loft(around/2+1, around+1, func(row, column int) mgl64.Vec3 {
		wide, down := turn(row, around)
		sin, cos := turn(column, around)
		return mgl64.Vec3{n[0] + n[3]*wide*cos, n[1] + n[4]*wide*sin, n[2] - n[5]*down}
	})}
}

// cushion is two bulging sheets, sewn together and drawn in between the corners.
func cushion(n []float64) []Patch {
	const steps = 10
	top := []Patch{loft(steps+1, steps+1, func(row, column int) mgl64.Vec3 {
		_, u := turn(column, 2*steps)
		_, v := turn(row, 2*steps)
		return mgl64.Vec3{n[0] * u * (0.86 + 0.14*v*v), n[1] * v * (0.9 + 0.1*u*u), n[2] * math.Sqrt((1-u*u)*(1-v*v))}
	})}
	return append(top, transformed(top, mgl64.Scale3D(1, 1, -1))...)
}

// lathe turns a profile of radii and heights about z. The outside is on the profile's right.
func lathe(n []float64) (patches []Patch) {
	profile := pairs(n)
	widest := slices.MaxFunc(profile, func(a, b mgl64.Vec3) int { return int(math.Copysign(1, a[0]-b[0])) })
	around := sides(widest[0])
	for _, run := range smoothRuns(profile) {
		patches = append(patches, loft(len(run), around+1, func(row, column int) mgl64.Vec3 {
			sin, cos := turn(column, around)
			return mgl64.Vec3{run[row][0] * cos, run[row][0] * sin, run[row][1]}
		}))
		patches[len(patches)-1].Round = true
	}
	return patches
}

// smoothRuns splits a line at its creases.
func smoothRuns(line []mgl64.Vec3) (runs [][]mgl64.Vec3) {
	const crease = 0.6 // the cosine of 53 degrees
	start := 0
	for i := 1; i < len(line)-1; i++ {
		if line[i].Sub(line[i-1]).Normalize().Dot(line[i+1].Sub(line[i]).Normalize()) < crease {
			runs, start = append(runs, line[start:i+1]), i
		}
	}
	return append(runs, line[start:])
}

func arc(n []float64) []Patch {
	steps := max(2, int(float64(sides(n[0]))*min(n[3]-n[2], 360)/360))
	around := thickness(n[1])
	return []Patch{loft(around+1, steps+1, func(row, column int) mgl64.Vec3 {
		up, out := turn(row, around)
		sin, cos := math.Sincos(mgl64.DegToRad(n[2] + (n[3]-n[2])*float64(column)/float64(steps)))
		return mgl64.Vec3{(n[0] + n[1]*out) * cos, (n[0] + n[1]*out) * sin, n[1] * up}
	})}
}

// thickness is the number of faces around a tube.
func thickness(radius float64) int { return min(4+2*int(2*math.Abs(radius)), 12) }

// tube carries a circle along a path without twisting it.
func tube(radius float64, path []mgl64.Vec3) []Patch {
	around, last := thickness(radius), len(path)-1
	rings := make([][]mgl64.Vec3, len(path))
	frame, heading := mgl64.QuatIdent(), mgl64.Vec3{0, 0, 1}
	for i, centre := range path {
		next := path[min(i+1, last)].Sub(path[max(i-1, 0)]).Normalize()
		frame, heading = mgl64.QuatBetweenVectors(heading, next).Mul(frame), next
		for step := range around + 1 {
			sin, cos := turn(step, around)
			rings[i] = append(rings[i], centre.Add(frame.Rotate(mgl64.Vec3{radius * cos, radius * sin})))
		}
	}
	skin := func(rings ...[]mgl64.Vec3) Patch {
		return loft(len(rings), around+1, func(row, column int) mgl64.Vec3 { return rings[row][column%len(rings[row])] })
	}
	return []Patch{skin(rings...), skin(path[:1], rings[0]), skin(rings[last], path[last:])}
}
