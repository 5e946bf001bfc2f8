package obj

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
)

// Files gives the model as NAME.obj, NAME.mtl and a JPEG file for each texture. Points keep four decimals.
// The names of its materials must differ.
func (m *Model) Files(name string) map[string][]byte {
	files := map[string][]byte{}
	var materials, vertices, faces bytes.Buffer
	textures := map[image.Image]string{}
	for _, material := range m.Materials() {
		c, highlight := material.Colour, 0.0
		if material.Glossy {
			highlight = 0.5
		}
		fmt.Fprintf(&materials, "newmtl %s\nKd %.3f %.3f %.3f\nKs %.1[5]f %.1[5]f %.1[5]f\n", material.Name, c[0], c[1], c[2], highlight)
		if material.Texture == nil {
			continue
		}
		if textures[material.Texture] == "" {
			file := fmt.Sprintf("%s.%d.jpg", name, len(textures))
			var encoded bytes.Buffer
			_ = jpeg.Encode(&encoded, material.Texture, &jpeg.Options{Quality: 90}) // a buffer cannot fail
			textures[material.Texture], files[file] = file, encoded.Bytes()
		}
		fmt.Fprintf(&materials, "map_Kd %s\n", textures[material.Texture])
	}

	indices, counts := map[string]int{}, map[string]int{}
	index := func(keyword, numbers string) int {
		line := keyword + " " + numbers + "\n"
		if indices[line] == 0 {
			counts[keyword]++
			indices[line] = counts[keyword]
			vertices.WriteString(line)
		}
		return indices[line]
	}
	fmt.Fprintf(&vertices, "mtllib %s.mtl\n", name)
	for i, f := range m.Faces {
		if i > 0 && f.Group != m.Faces[i-1].Group || i == 0 && f.Group != "" {
			fmt.Fprintf(&faces, "g %s\n", f.Group)
		}
		if i == 0 || f.Material != m.Faces[i-1].Material {
			fmt.Fprintf(&faces, "usemtl %s\n", f.Material.Name)
		}
		faces.WriteString("f")
		for corner, p := range f.Points {
			fmt.Fprintf(&faces, " %d", index("v", fmt.Sprintf("%.4f %.4f %.4f", p[1], p[2], p[0])))
			if f.Material.Texture != nil {
				fmt.Fprintf(&faces, "/%d", index("vt", fmt.Sprintf("%.4f %.4f", f.UV[corner][0], f.UV[corner][1])))
			}
		}
		faces.WriteString("\n")
	}
	files[name+".mtl"], files[name+".obj"] = materials.Bytes(), append(vertices.Bytes(), faces.Bytes()...)
	return files
}
