package render

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"rrbench/internal/sim/house"
	"rrbench/internal/sim/mesh"
	"rrbench/internal/sim/shape"
)

// decor is how one room is done up.
type decor struct {
	floor, wall, lintel, rug *mesh.Mesh
	// ornaments are hung in turn along bare walls, spacing metres apart.
	ornaments []*mesh.Mesh
	spacing   float64
	hung      int
	// colour is the palette's name for the walls of a lived-in home.
	colour string
}

func decorOf(h *house.House, fitted bool) []decor {
	if h.LivedIn {
		return homeDecor(h, fitted)
	}
	var rooms []decor
	for _, room := range h.Rooms {
		// An unknown type looks like a living room.
		part := func(name string) *mesh.Mesh {
			return cmp.Or(shape.Model(room.Type+name), shape.Model("living room"+name))
		}
		rooms = append(rooms, decor{floor: part("/floor"), wall: part("/wall"), lintel: part("/lintel"), ornaments: []*mesh.Mesh{part("/ornament")}, spacing: 1})
	}
	return rooms
}

// homeDecor deals walls, floors and pictures out to the rooms, with no regard to their types.
func homeDecor(h *house.House, fitted bool) []decor {
	random := rand.New(rand.NewPCG(uint64(h.Style), 0x6465636f72))
	deal := func(choices []string) func() string {
		random.Shuffle(len(choices), func(i, j int) { choices[i], choices[j] = choices[j], choices[i] })
		dealt := 0
		return func() string {
			dealt++
			return choices[dealt%len(choices)]
		}
	}
	dealModels := func(name string) func() *mesh.Mesh {
		next := deal(shape.Models(name))
		return func() *mesh.Mesh { return shape.Variant(name, next()) }
	}
	wall, floor, rug, picture := dealModels("decor/wall"), dealModels("decor/floor"), dealModels("decor/rug"), dealModels("decor/picture")
	spare := deal(spareColours(h))
	var rooms []decor
	for _, room := range h.Rooms {
		d := decor{wall: wall(), floor: floor(), lintel: shape.Model("decor/lintel"), spacing: 1.3, colour: room.Colour}
		d.ornaments = []*mesh.Mesh{picture(), shape.Model("decor/light"), picture()}
		if fitted {
			d.ornaments = append(d.ornaments, shape.Model("fitting/mirror"), picture(), shape.Model("fitting/pinboard"))
		}
		if fitted || random.IntN(2) == 0 {
			d.rug = rug()
		}
		if d.colour == "" {
			d.colour = spare()
		}
		d.colour += "paint"
		rooms = append(rooms, d)
	}
	return rooms
}

// mistakable lists the colours of walls, each with the words that somebody might use for it by some light.
var mistakable = [][]string{
	{"white"}, {"grey"}, {"charcoal"},
	{"beige", "yellow", "orange"},
	{"brown", "orange"},
	{"blue", "purple"},
	{"green"},
	{"orange", "yellow", "pink"},
	{"pink", "purple", "orange"},
	{"purple", "blue", "pink"},
	{"yellow", "orange"},
}

// spareColours lists the colours that cannot be taken for one by which a room is named.
func spareColours(h *house.House) (spare []string) {
	for _, words := range mistakable {
		if !slices.ContainsFunc(h.Rooms, func(r house.Room) bool { return slices.Contains(words, r.Colour) }) {
			spare = append(spare, words[0])
		}
	}
	return spare
}
