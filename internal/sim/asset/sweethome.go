package asset

import (
	"archive/zip"
	"cmp"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/magiconair/properties"

	"rrbench/internal/sim/obj"
)

const sweetHomeCatalog = "PluginFurnitureCatalog.properties"

// source is where a model lies, and what its library says of it.
type source struct {
	// archive is the folder's own path, for messages.
	archive string
	folder  fs.FS
	path    string
	// rotation and size are as a library writes them, and empty for a file that stands alone.
	rotation, size string
	Credit
}

// addLibrary lists the models of a Sweet Home 3D library by their ids.
func addLibrary(sources map[string]source, path string, archive *zip.Reader) error {
	text, err := obj.ReadFile(archive, sweetHomeCatalog)
	if err != nil {
		return err
	}
	loader := properties.Loader{Encoding: properties.ISO_8859_1, DisableExpansion: true}
	catalog, err := loader.LoadBytes(text)
	if err != nil {
		return fmt.Errorf("%s: %w", sweetHomeCatalog, err)
	}
	all := catalog.Map()
	for _, key := range catalog.Keys() {
		number, ok := strings.CutPrefix(key, "id#")
		if !ok {
			continue
		}
		get := func(name string) string { return strings.TrimSpace(all[name+"#"+number]) }
		sources[get("id")] = source{
			archive: path, folder: archive, path: strings.TrimPrefix(get("model"), "/"),
			rotation: get("modelRotation"), size: get("depth") + " " + get("width") + " " + get("height"),
			Credit: Credit{Creator: get("creator"), Licence: cmp.Or(get("license"), all["license"])},
		}
	}
	return nil
}

// read gives the model upright, and in metres if a library knows its size.
func (s source) read() (*obj.Model, error) {
	m, err := obj.Read(s.folder, s.path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.archive, err)
	}
	if s.rotation != "" {
		var rows mgl64.Mat3
		if err := readNumbers(s.rotation, rows[:]); err != nil || mgl64.Abs(mgl64.Abs(rows.Det())-1) > 0.1 {
			return nil, fmt.Errorf("%s: %q is not a rotation", s.archive, s.rotation)
		}
		m.Transform(obj.FromFile.Mul3(rows.Transpose()).Mul3(obj.FromFile.Transpose()))
	}
	if s.size != "" {
		var size mgl64.Vec3
		if err := readNumbers(s.size, size[:]); err != nil || min(size.Elem()) <= 0 {
			return nil, fmt.Errorf("%s: %q is not a depth, a width and a height", s.archive, s.size)
		}
		for axis, own := range m.Size() {
			size[axis] /= 100 * max(own, 1e-9)
		}
		m.Transform(mgl64.Diag3(size))
	}
	return m, nil
}

func readNumbers(text string, into []float64) (err error) {
	words := strings.Fields(text)
	if len(words) != len(into) {
		return strconv.ErrSyntax
	}
	for i, word := range words {
		into[i], err = strconv.ParseFloat(word, 64)
		if sane := mgl64.Abs(into[i]) < 1e6; err != nil || !sane {
			return strconv.ErrSyntax
		}
	}
	return nil
}
