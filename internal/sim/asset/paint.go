package asset

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/draw"

	"rrbench/internal/sim/mesh"
	"rrbench/internal/sim/obj"
)

// ownPrefix starts the name of each stored material that takes the colour of its thing.
const ownPrefix = "main"

// removeGlass lets what lies behind a pane show, as nothing is drawn transparent. A model that is mostly glass turns opaque.
func removeGlass(m *obj.Model) {
	clear := func(f obj.Face) bool { return f.Material.Opacity < 0.6 }
	balance := 0.0
	for _, f := range m.Faces {
		if clear(f) {
			balance += f.Normal().Len()
		} else {
			balance -= f.Normal().Len()
		}
	}
	if balance < 0 {
		m.Faces = slices.DeleteFunc(m.Faces, clear)
	}
}

// shrinkTextures brings every texture to the renderer's size.
func shrinkTextures(m *obj.Model) {
	shrunk := map[image.Image]image.Image{nil: nil}
	for _, material := range m.Materials() {
		if _, done := shrunk[material.Texture]; !done {
			small := image.NewRGBA(image.Rect(0, 0, mesh.TextureSide, mesh.TextureSide))
			draw.BiLinear.Scale(small, small.Rect, material.Texture, material.Texture.Bounds(), draw.Src, nil)
			shrunk[material.Texture] = small
		}
		material.Texture = shrunk[material.Texture]
	}
}

// mainMaterials gives the named materials, or else the one that shows most and those of much the same colour.
func mainMaterials(m *obj.Model, named []string) ([]*obj.Material, error) {
	const alike = 0.15
	materials := m.Materials()
	if len(named) > 0 {
		for _, name := range named {
			if !slices.ContainsFunc(materials, func(material *obj.Material) bool { return material.Name == name }) {
				return nil, fmt.Errorf("it has no material %q", name)
			}
		}
		return slices.DeleteFunc(materials, func(material *obj.Material) bool { return !slices.Contains(named, material.Name) }), nil
	}
	share, most := shares(m), materials[0]
	for _, material := range materials {
		if share[material] > share[most] {
			most = material
		}
	}
	colour := meanColour(most)
	return slices.DeleteFunc(materials, func(material *obj.Material) bool { return meanColour(material).Sub(colour).Len() > alike }), nil
}

func meanColour(material *obj.Material) (mean mgl64.Vec3) {
	texture, ok := material.Texture.(*image.RGBA)
	if !ok {
		return material.Colour
	}
	for p := range slices.Chunk(texture.Pix, 4) {
		mean = mean.Add(mgl64.Vec3{float64(p[0]), float64(p[1]), float64(p[2])})
	}
	return mean.Mul(4.0 / 255 / float64(len(texture.Pix)))
}

// bleach takes a material's colour away. A texture keeps its light and shade, faint enough not to pass for a pattern.
func bleach(material *obj.Material) {
	const level, contrast, darkest = 240, 0.6, 170
	mean := meanColour(material).Dot(mgl64.Vec3{85, 85, 85})
	material.Colour = mgl64.Vec3{1, 1, 1}
	if texture, ok := material.Texture.(*image.RGBA); ok {
		grey := image.NewGray(texture.Rect)
		for i := range grey.Pix {
			p := texture.Pix[4*i:]
			grey.Pix[i] = uint8(mgl64.Clamp(level+contrast*((float64(p[0])+float64(p[1])+float64(p[2]))/3-mean), darkest, 255))
		}
		material.Texture = grey
	}
}

// lighten eases colours that were meant for a renderer with a gamma, and keeps black light enough to show a shape.
func lighten(material *obj.Material) {
	const black, gamma = 0.1, 0.75
	for channel, level := range material.Colour {
		material.Colour[channel] = black + (1-black)*math.Pow(mgl64.Clamp(level, 0, 1), gamma)
	}
}

// rename gives the materials the names under which they are stored, and their final colours.
func rename(m *obj.Model, main []*obj.Material) {
	for i, material := range m.Materials() {
		material.Name = fmt.Sprint("part", i)
		lighten(material)
		if slices.Contains(main, material) {
			material.Name = fmt.Sprint(ownPrefix, i)
			bleach(material)
		}
	}
}
