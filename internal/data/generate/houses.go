package generate

import (
	"cmp"
	"context"
	"fmt"
	"hash/fnv"
	"slices"

	"github.com/paulmach/orb"

	"rrbench/internal/sim/asset"
	"rrbench/internal/sim/house"
	"rrbench/internal/sys/lists"
)

// The splits, which share no house. Test has a palette and imported models of its own.
const (
	Train = "train"
	Dev   = "dev"
	Test  = "test"
)

// ImportAssets reads the models in a folder that belong to a split, which is Test unless one is named.
func ImportAssets(ctx context.Context, dir, split string, report func(done, total int)) (*asset.Library, error) {
	splits := []string{Test, Dev, Train}
	return asset.Import(ctx, dir, slices.Index(splits, cmp.Or(split, Test)), len(splits), report)
}

// houses is where episodes are played: the given houses of one split or of both, or else new ones.
type houses struct {
	given []*house.House
	split string
	// things is how many a lived-in home must hold, and 0 for other houses.
	things int
}

func newHouses(o Options) (houses, error) {
	given, split := o.Houses, o.Split
	if split != "" && split != Train && split != Dev && split != Test {
		return houses{}, fmt.Errorf("unknown split %q: use %s, %s or %s", split, Train, Dev, Test)
	}
	if len(given) == 0 {
		return houses{split: cmp.Or(split, Test), things: o.Dials.Things}, nil
	}
	if split == Train {
		return houses{}, fmt.Errorf("given houses are all of %s or %s: train on those of %[1]s, or leave out --houses", Dev, Test)
	}
	hs := houses{split: split}
	for _, h := range given {
		if inSplit(h, split) {
			painted := *h
			if o.livedIn() {
				painted = *h.LiveIn()
			}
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
	type plan struct {
		room  string
		floor orb.Ring
	}
	return [...]string{Dev, Test}[hash(lists.Map(h.Rooms, func(r house.Room) plan { return plan{r.Type, r.Floor} }))>>63]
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
	generate := house.Generate
	if hs.things > 0 {
		generate = func(id string, seed uint64) *house.House { return house.GenerateFamily(id, seed, hs.things) }
	}
	h := generate(fmt.Sprintf("%s-%s-%08x", hs.split, name, seed>>32), seed)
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
