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
			x += sameTag(row[x:])
			if tag == 0 {
				continue
			}
			if patch := f.instances[f.groups[f.faces[tag].group].instance].patchIn(coverage); patch != nil {
				patch.Pixels += x - start
				patch.Box = patch.Box.Union(image.Rect(start, y, x, y+1))
			}
		}
	})
	return coverage
}

// sameTag counts the leading samples that have the tag of the first.
//
//go:noinline
func sameTag(row []sample) int {
	tag := uint32(row[0])
	for i, s := range row {
		if uint32(s) != tag {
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
		patch := f.instances[i].patchIn(coverage)
		f.instances[i].unseen = patch != nil && patch.Pixels == 0
	}
	for _, g := range f.groups[1:] {
		if f.instances[g.instance].unseen {
			clear(f.triangles[g.first:][:g.count])
		}
	}
}
