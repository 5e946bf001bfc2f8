package asset

import (
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/sim/obj"
	"rrbench/internal/sim/shape"
)

// The most faces that a stored model has, before those that show from both sides are doubled.
const (
	thingFaces     = 1500
	furnitureFaces = 4000
)

// prepare makes a model fit to draw: at its size, light, and with the part that takes a thing's colour marked.
func prepare(r row, s source) (m *obj.Model, deck *shape.Deck, err error) {
	m, err = s.read()
	if err != nil {
		return nil, nil, err
	}
	removeGlass(m)
	m.Transform(r.turn)
	if r.name == shape.Person {
		if err := repaint(m, r); err != nil {
			return nil, nil, err
		}
		return m, nil, cutUp(m)
	}
	if err := resize(m, r); err != nil {
		return nil, nil, err
	}
	kind, isFurniture := shape.Furniture(r.name)
	faces := thingFaces
	if isFurniture {
		faces = furnitureFaces
	}
	simplify(m, faces)
	if len(m.Faces) == 0 || len(m.Faces) > 2*faces {
		return nil, nil, fmt.Errorf("it cannot be simplified to %d triangles: mend it in a modelling program", faces)
	}
	m.Transform(mgl64.Ident3())
	if err := repaint(m, r); err != nil {
		return nil, nil, err
	}
	closeBacks(m)
	if usual, ok := kind.Deck(kind.Size); ok {
		found, err := findDeck(m, usual.Height)
		return m, &found, err
	}
	return m, nil, nil
}

func repaint(m *obj.Model, r row) (err error) {
	shrinkTextures(m)
	var main []*obj.Material
	if r.colour == anyColour {
		main, err = mainMaterials(m, r.main)
	}
	rename(m, main)
	return err
}

func resize(m *obj.Model, r row) error {
	own, scale := m.Size(), 1.0
	if r.size > 0 {
		scale = r.size / max(own.Elem())
	}
	kind, isFurniture := shape.Furniture(r.name)
	switch size := own.Mul(scale); {
	case min(own[0], own[1]) == 0 || isFurniture && own[2] == 0:
		return errors.New("it is flat")
	case shape.BuiltIn(r.name):
		// The world keeps a category's space for each of its things, so this one fills that, and may be a little squatter.
		space := shape.Object(r.name).Size
		scale = min(space[0]/own[0], space[1]/own[1], (1.1*space[2]+0.02)/own[2])
		m.Transform(mgl64.Diag3(mgl64.Vec3{scale, scale, min(scale, space[2]/own[2])}))
		return nil
	case isFurniture && max(size.Elem()) > 2*max(kind.Max.Elem()):
		return fmt.Errorf("at %.0f cm it is too large for a %s", 100*max(size.Elem()), r.name)
	case !isFurniture && max(size.Elem()) > shape.LongestThing:
		return fmt.Errorf("at %.0f cm it is too large to carry: the limit is %.0f", 100*max(size.Elem()), 100*shape.LongestThing)
	}
	m.Transform(mgl64.Ident3().Mul(scale))
	return nil
}
