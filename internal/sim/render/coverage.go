package render

import (
	"image"

	"rrbench/internal/sim/world"
)

// cover counts the pixels of each thing, piece and person.
func (f *frame) cover(scene *world.Scene) world.Coverage {
	coverage := world.Coverage{Things: make([]world.Patch, len(scene.Things)), Pieces: make([]world.Patch, len(scene.House.Furniture))}
	if len(scene.People) > 0 {
		coverage.People = make([]world.Patch, len(scene.People))
	}
	f.bands.scan(f.triangles, centred, func(y int, row []sample) {
		for x := 0; x < len(row); {
			start, tag := x, uint32(row[x])
			if tag == 0 {
				x += within(row[x:], tags{count: 1})
				continue
			}
			in := &f.instances[f.groups[f.faces[tag].group].instance]
			x += within(row[x:], in.tags)
			if patch := in.patchIn(coverage); patch != nil {
				patch.Pixels += x - start
				patch.Box = patch.Box.Union(image.Rect(start, y, x, y+1))
			}
		}
	})
	return coverage
}

// within counts the leading samples whose tags are in a range.
//
//go:noinline
func within(row []sample, t tags) int {
	for i, s := range row {
		if !t.has(s) {
			return i
		}
	}
	return len(row)
}

func (in *instance) patchIn(coverage world.Coverage) *world.Patch {
	switch in.role {
	case ofThing:
		return &coverage.Things[in.index]
	case ofPiece:
		return &coverage.Pieces[in.index]
	case ofPerson:
		return &coverage.People[in.index]
	}
	return nil
}

// keepShown drops the things, pieces and people that fill no pixel.
func (f *frame) keepShown(coverage world.Coverage) {
	for i := range f.instances {
		in := &f.instances[i]
		patch := in.patchIn(coverage)
		in.unseen = patch != nil && patch.Pixels == 0
		if in.unseen {
			clear(f.triangles[in.tags.first:][:in.tags.count])
		}
	}
}
