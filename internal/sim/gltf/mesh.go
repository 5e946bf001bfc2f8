package gltf

import (
	"bytes"
	"cmp"
	"image/color"
	"image/png"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/sim/mesh"
	"rrbench/internal/sim/render"
)

// primitive joins a part's surfaces of one material.
type primitive struct {
	points, normals, uv []float64
	triangles           [][3]int32
}

// lift parts surfaces that lie in one plane, which a path tracer would show black. It is in metres, for each later one.
const lift = 4e-6

func (s *Scene) addMesh(surfaces []render.Surface) int {
	var order []render.Material
	joined := map[render.Material]*primitive{}
	for i, surface := range surfaces {
		if len(surface.Triangles) == 0 {
			continue
		}
		if joined[surface.Material] == nil {
			order, joined[surface.Material] = append(order, surface.Material), new(primitive)
		}
		joined[surface.Material].add(surface, lift*float64(i))
	}
	var primitives []object
	for _, material := range order {
		p := joined[material]
		attributes := object{"POSITION": s.file.floats(3, p.points), "NORMAL": s.file.floats(3, p.normals)}
		if p.uv != nil {
			attributes["TEXCOORD_0"] = s.file.floats(2, p.uv)
		}
		primitives = append(primitives, object{"attributes": attributes, "indices": s.file.indices(p.triangles), "material": s.material(material)})
	}
	return s.file.share("meshes", object{"primitives": primitives})
}

func (p *primitive) add(s render.Surface, lifted float64) {
	first := int32(len(p.points) / 3)
	for i, point := range s.Points {
		normal := cmp.Or(s.Normals[i], mgl64.Vec3{0, 0, 1}).Normalize()
		point = point.Add(normal.Mul(lifted))
		p.points, p.normals = append(p.points, point[:]...), append(p.normals, normal[:]...)
	}
	for _, uv := range s.UV {
		p.uv = append(p.uv, uv[:]...)
	}
	for _, t := range s.Triangles {
		p.triangles = append(p.triangles, [3]int32{first + t[0], first + t[1], first + t[2]})
	}
}

var finishes = map[mesh.Finish]struct {
	name             string
	metal, roughness float64
}{
	mesh.Matt:  {"matt", 0, 0.7},
	mesh.Gloss: {"gloss", 0, 0.22},
	mesh.Metal: {"metal", 0.85, 0.32},
	mesh.Glow:  {"glow", 0, 0.3},
}

func (s *Scene) material(m render.Material) int {
	if index, found := s.materials[m]; found {
		return index
	}
	finish, tint := finishes[m.Finish], Linear(m.Tint)
	surface := object{"baseColorFactor": append(tint[:], 1), "metallicFactor": finish.metal, "roughnessFactor": finish.roughness}
	material := object{
		"name": strings.TrimSpace(m.Paint + " " + m.Pattern), "pbrMetallicRoughness": surface,
		"extras": object{"paint": m.Paint, "pattern": m.Pattern, "finish": finish.name},
	}
	if m.Finish == mesh.Glow {
		material["emissiveFactor"] = tint
	}
	if picture := m.Picture(); picture != nil {
		var data bytes.Buffer
		_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&data, picture) // a buffer cannot fail
		image := s.file.share("images", object{"bufferView": s.file.view(data.Bytes()), "mimeType": "image/png"})
		surface["baseColorTexture"] = object{"index": s.file.share("textures", object{"source": image})}
		if m.Finish == mesh.Glow {
			material["emissiveTexture"] = surface["baseColorTexture"]
		}
	}
	s.materials[m] = s.file.share("materials", material)
	return s.materials[m]
}

// Linear gives the light that an sRGB colour stands for.
func Linear(c color.RGBA) (light [3]float64) {
	for i, level := range []uint8{c.R, c.G, c.B} {
		v := float64(level) / 255
		light[i] = v / 12.92
		if v > 0.04045 {
			light[i] = math.Pow((v+0.055)/1.055, 2.4)
		}
	}
	return light
}
