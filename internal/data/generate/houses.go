package generate

import (
	"cmp"
	"fmt"
	"hash/fnv"

	"rrbench/internal/sim/house"
)

// The splits, which share no house and differ in palette.
const (
	Dev  = "dev"
	Test = "test"
)

// houses is where episodes are played: the given houses of one split or of both, or else new ones.
type houses struct {
	given []*house.House
	split string
}

func newHouses(given []*house.House, split string) (houses, error) {
	if split != "" && split != Dev && split != Test {
		return houses{}, fmt.Errorf("unknown split %q: use %s or %s", split, Dev, Test)
	}
	if len(given) == 0 {
		return houses{split: cmp.Or(split, Test)}, nil
	}
	hs := houses{split: split}
	for _, h := range given {
		if inSplit(h, split) {
			painted := *h
			painted.Palette = splitOf(h)
			hs.given = append(hs.given, &painted)
		}
	}
	if len(hs.given) == 0 {
		return houses{}, fmt.Errorf("none of the %d houses belongs to the %s split: give more houses, or no split", len(given), split)
	}
	return hs, nil
}

// splitOf goes by the floor plan alone, so that a house keeps its split under any file name.
func splitOf(h *house.House) string {
	return [...]string{Dev, Test}[hash(h.Rooms)>>63]
}

func inSplit(h *house.House, split string) bool { return split == "" || split == splitOf(h) }

func (hs houses) source() string {
	if len(hs.given) > 0 {
		return "generated in given houses"
	}
	return "generated"
}

// build makes a house of this split. The seed takes in the split, and is part of the id, since statistics cluster by id.
func (hs houses) build(name string, seed uint64) *house.House {
	h := house.Generate(fmt.Sprintf("%s-%s-%08x", hs.split, name, seed>>32), seed)
	h.Palette = hs.split
	return h
}

// hash turns printable values into a seed whose bits are all mixed.
func hash(values ...any) uint64 {
	h := fnv.New64a()
	fmt.Fprintln(h, values...)
	x := h.Sum64()
	return (x ^ x>>32) * 0x9e3779b97f4a7c15
}
