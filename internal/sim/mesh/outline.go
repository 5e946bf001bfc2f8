package mesh

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// cutCorners is one round of Chaikin's smoothing. The ends stay where they are.
func cutCorners(line []mgl64.Vec3) []mgl64.Vec3 {
	cut := []mgl64.Vec3{line[0]}
	for i := 1; i < len(line)-1; i++ {
		near := line[i].Mul(0.75)
		cut = append(cut, near.Add(line[i-1].Mul(0.25)), near.Add(line[i+1].Mul(0.25)))
	}
	return append(cut, line[len(line)-1])
}

// rounded does the same to a closed outline.
func rounded(outline []mgl64.Vec3) []mgl64.Vec3 {
	cut := cutCorners(slices.Concat(outline[len(outline)-1:], outline, outline[:1]))
	return cut[1 : len(cut)-1]
}

// prism raises an outline from one height to another.
func prism(bottom, top float64, outline []mgl64.Vec3) []Patch {
	area := 0.0
	for i, p := range outline {
		area += p.Cross(outline[(i+1)%len(outline)])[2]
	}
	if area < 0 {
		slices.Reverse(outline)
	}
	lid := []Patch{fill(outline)}
	patches := transformed(lid, mgl64.Translate3D(0, 0, top))
	if top == bottom {
		return patches
	}
	patches = append(patches, transformed(lid, mgl64.Translate3D(0, 0, bottom).Mul4(mgl64.Scale3D(1, 1, -1)))...)
	for _, run := range smoothRuns(append(outline, outline[0])) {
		patches = append(patches, loft(2, len(run), func(row, column int) mgl64.Vec3 {
			return mgl64.Vec3{run[column][0], run[column][1], []float64{bottom, top}[row]}
		}))
	}
	return patches
}

// fill covers an anticlockwise outline with triangles by clipping its ears.
func fill(outline []mgl64.Vec3) Patch {
	var b builder
	left := func(p, q, r mgl64.Vec3) bool { return q.Sub(p).Cross(r.Sub(p))[2] >= 0 }
	outline = slices.Clone(outline)
	for i, misses := 0, 0; len(outline) >= 3 && misses < len(outline); i++ {
		n := len(outline)
		p, q, r := outline[i%n], outline[(i+1)%n], outline[(i+2)%n]
		inside := func(s mgl64.Vec3) bool {
			return s != p && s != q && s != r && left(p, q, s) && left(q, r, s) && left(r, p, s)
		}
		if !left(p, q, r) || slices.ContainsFunc(outline, inside) {
			misses++
			continue
		}
		b.triangle(p, q, r)
		outline, misses = slices.Delete(outline, (i+1)%n, (i+1)%n+1), 0
	}
	return b.Patch
}
