package render

import (
	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"

	"rrbench/internal/sim/house"
	"rrbench/internal/sim/mesh"
	"rrbench/internal/sim/shape"
	"rrbench/internal/sim/world"
)

// A model's parts are named after it.
const (
	bayPart     = "/bay"     // repeats along a run of any length
	rugPart     = "/rug"     // lies on the floor, and does not count as the piece
	drawerPart  = "/drawer"  // slides out
	insidePart  = "/inside"  // shows only when open
	doorPart    = "/door"    // the left one of a pair, with its hinge at the origin
	idlePart    = "/idle"    // an appliance's button, up
	pressedPart = "/pressed" // the same down, and whatever lights up
	openPart    = "/open"    // a container with its lid up, hinged at the back
)

// plainModel stands in for a name that has no model.
const plainModel = "box"

const doorSwing = 2.0 // radians

func (r *Renderer) addFurniture() {
	for i, piece := range r.scene.House.Furniture {
		for _, block := range piece.Blocks {
			if imported, ok := r.scene.Catalog.Asset(piece.Model); ok {
				r.addImported(i, imported.Mesh, block)
			} else {
				r.addBlock(i, piece.Name, block)
			}
		}
	}
}

func (r *Renderer) addImported(index int, m *mesh.Mesh, block house.Block) {
	own, piece := m.Max.Sub(m.Min), r.scene.House.Furniture[index]
	stretch := mgl64.Vec3{block.Depth / own[0], block.Width / own[1], block.Height / own[2]}
	place := stretched(standing(mgl64.Vec3{block.Centre[0], block.Centre[1]}, block.Yaw), stretch)
	colour := "fabric"
	if piece.Name == "bed" && r.scene.House.LivedIn {
		colour = r.decor[piece.Room].colour
	}
	r.still = append(r.still, instance{mesh: m, place: place, role: ofPiece, index: index, colour: colour})
}

func (r *Renderer) addBlock(index int, name string, block house.Block) {
	frame, size := standing(mgl64.Vec3{block.Centre[0], block.Centre[1]}, block.Yaw), block.Size()
	kind, ok := shape.Furniture(name)
	if !ok {
		name, kind.Size = plainModel, shape.Object(plainModel).Size
	}
	stretch := kind.Stretch(size)
	place := stretched(frame, stretch)
	colour := "grey"
	if ok {
		colour = r.decor[r.scene.House.Furniture[index].Room].colour
	}
	r.still = append(r.still, instance{mesh: r.model(name, ""), place: place, role: ofPiece, index: index, colour: colour})
	if rug := shape.Model(name + rugPart); rug != nil {
		r.still = append(r.still, instance{mesh: rug, place: place, index: index, backdrop: true, underPiece: true})
	}
	if bay := shape.Model(name + bayPart); bay != nil {
		width := bay.Max[1] - bay.Min[1]
		bays := max(1, int(block.Width/width+0.5))
		each := block.Width / float64(bays)
		for i := range bays {
			at := frame.Mul4(mgl64.Translate3D(0, (float64(i)+0.5)*each-block.Width/2, 0))
			r.still = append(r.still, instance{mesh: bay, place: stretched(at, mgl64.Vec3{stretch[0], each / width, stretch[2]}), role: ofPiece, index: index})
		}
	}
	if cavity, ok := kind.Cavity(size); ok {
		r.openers = append(r.openers, opener{index, kind, cavity, block, place})
	}
}

// opener is a block with a drawer or doors.
type opener struct {
	index  int
	kind   shape.Kind
	cavity shape.Cavity
	block  house.Block
	place  mgl64.Mat4
}

func (o *opener) openness(state *world.State) float64 {
	if o.index >= len(state.Open) {
		return 0
	}
	return state.Open[o.index]
}

// encloses tells whether something stands on the floor of the shut cavity.
func (o *opener) encloses(at mgl64.Vec3) bool {
	const slack = 0.02
	return mgl64.Abs(at[2]-o.cavity.Height) < slack && o.cavity.Area.Pad(slack).Contains(o.block.Local(orb.Point{at[0], at[1]}))
}

func (r *Renderer) addOpenings(f *frame, state world.State) {
	for i := range r.openers {
		o := &r.openers[i]
		open := o.openness(&state)
		add := func(part string, place mgl64.Mat4) {
			f.add(instance{mesh: shape.Model(o.kind.Name + part), place: place, role: ofPiece, index: o.index})
		}
		slid := o.place
		slid.SetCol(3, slid.Col(3).Add(slid.Col(0).Normalize().Mul(open*o.cavity.Slide)))
		add(drawerPart, slid)
		if open > 0 {
			add(insidePart, o.place)
		}
		if shape.Model(o.kind.Name+doorPart) == nil {
			continue
		}
		for _, side := range []float64{1, -1} {
			hinge := standing(mgl64.Vec3{o.kind.Size[0] / 2, o.kind.Size[1] / 2}, min(1.6*open, 1)*doorSwing) // ahead of the tray
			add(doorPart, o.place.Mul4(mgl64.Scale3D(1, side, 1)).Mul4(hinge))
		}
	}
}
