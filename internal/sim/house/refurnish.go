package house

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/sim/shape"
	"rrbench/internal/sys/lists"
)

// Kind is the shape of the piece, and the zero Kind if its name has none.
func (p Piece) Kind() shape.Kind {
	kind, _ := shape.Furniture(p.Name)
	if p.Deck != nil {
		return kind.WithDeck(*p.Deck)
	}
	return kind
}

// Refurnish gives a copy of a house in which pieces have a catalogue's models, wherever one can be stretched
// over the same floor without looking odd. Each takes the height of its model.
func (h *House) Refurnish(catalog *shape.Catalog) *House {
	if catalog == nil {
		return h
	}
	const mostStretch = 1.55
	own, rng := *h, rand.New(rand.NewPCG(uint64(h.Style), 1))
	own.Furniture = slices.Clone(h.Furniture)
	for i := range own.Furniture {
		p := &own.Furniture[i]
		block := p.Blocks[0]
		suited := lists.Where(catalog.Named(p.Name), func(a shape.Asset) bool {
			size := a.Mesh.Max.Sub(a.Mesh.Min)
			deep, wide := math.Log(block.Depth/size[0]), math.Log(block.Width/size[1])
			return max(math.Abs(deep), math.Abs(wide), math.Abs(deep-wide)) < math.Log(mostStretch)
		})
		if len(suited) == 0 || len(p.Blocks) > 1 {
			continue
		}
		a := suited[rng.IntN(len(suited))]
		size, usual := a.Mesh.Max.Sub(a.Mesh.Min), p.Kind().Size
		block.Height = mm(size[2])
		p.Model, p.Blocks = a.ID, []Block{block}
		if a.Deck != nil {
			p.Deck = new(a.Deck.Stretched(mgl64.Vec3{usual[0] / size[0], usual[1] / size[1], usual[2] / block.Height}))
		}
	}
	return &own
}
