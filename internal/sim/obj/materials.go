package obj

import (
	"bytes"
	"fmt"
	"image"
	_ "image/png" // textures are PNG or JPEG
	"io/fs"
	"regexp"

	"github.com/go-gl/mathgl/mgl64"
)

const maxTextureSide = 8192

// library is the materials of one model.
type library struct {
	folder    fs.FS
	materials map[string]*Material
	// textures holds paths. Exporters list materials that no face uses, with textures that are not there.
	textures map[*Material]string
}

func newMaterial(name string) *Material {
	return &Material{Name: name, Colour: mgl64.Vec3{0.8, 0.8, 0.8}, Opacity: 1}
}

func (l *library) named(name string) *Material {
	if l.materials[name] == nil {
		l.materials[name] = newMaterial(name)
	}
	return l.materials[name]
}

// textureOptions matches what may stand before a texture's path, such as "-s 1 1 1".
var textureOptions = regexp.MustCompile(`^(-[a-z]+( +(-?[\d.]+|on|off))+ +)+`)

func (l *library) read(name string) error {
	const glossy = 0.3 // the least strength of a highlight
	material := newMaterial("")
	return statements(l.folder, name, func(keyword, rest string) (err error) {
		var n [3]float64
		switch keyword {
		case "newmtl":
			material = l.named(rest)
		case "kd":
			material.Colour, err = numbers(rest, 3)
		case "ks":
			n, err = numbers(rest, 1)
			material.Glossy = n[0] >= glossy
		case "d":
			n, err = numbers(rest, 1)
			material.Opacity = n[0]
		case "map_kd":
			l.textures[material] = beside(name, textureOptions.ReplaceAllString(rest, ""))
		}
		return err
	})
}

func (l *library) loadTextures(used []*Material) (err error) {
	loaded := map[string]image.Image{}
	for _, material := range used {
		name, textured := l.textures[material]
		if textured && loaded[name] == nil {
			loaded[name], err = readTexture(l.folder, name)
		}
		if err != nil {
			return fmt.Errorf("the texture of material %q: %w", material.Name, err)
		}
		material.Texture = loaded[name]
	}
	return nil
}

func readTexture(folder fs.FS, name string) (image.Image, error) {
	content, err := ReadFile(folder, name)
	if err != nil {
		return nil, err
	}
	size, _, err := image.DecodeConfig(bytes.NewReader(content))
	if err == nil && (max(size.Width, size.Height) > maxTextureSide || min(size.Width, size.Height) < 1) {
		return nil, fmt.Errorf("%s is %d by %d pixels, and the limit is %d a side", name, size.Width, size.Height, maxTextureSide)
	}
	texture, _, err := image.Decode(bytes.NewReader(content))
	if err != nil {
		return nil, fmt.Errorf("%s is not a whole PNG or JPEG file: %w", name, err)
	}
	return texture, nil
}
