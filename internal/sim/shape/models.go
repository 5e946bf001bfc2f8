package shape

import (
	"embed"
	"io/fs"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"rrbench/internal/sim/mesh"
)

//go:embed models/*.txt
var modelFiles embed.FS

var library = sync.OnceValue(func() mesh.Library {
	library := mesh.Library{}
	for _, file := range must(fs.Glob(modelFiles, "models/*.txt")) {
		if err := library.Add(file, string(must(modelFiles.ReadFile(file)))); err != nil {
			panic(err)
		}
	}
	return library
})

var models = sync.OnceValue(func() map[string]func() *mesh.Mesh {
	models := map[string]func() *mesh.Mesh{}
	for name := range library() {
		models[name] = sync.OnceValue(func() *mesh.Mesh {
			m := must(library().Build(name))
			// Appliances and containers are modelled in place, to keep buttons and floors where the table says.
			category, _, _ := strings.Cut(name, variantMark)
			if item, ok := items()[category]; ok && item.Button == nil && item.Floor == 0 {
				return m.Fitted(item.Size)
			}
			return m
		})
	}
	return models
})

// Names yields the name of every model.
func Names() iter.Seq[string] { return maps.Keys(models()) }

// A model named "mug:round" is a variant of the mug.
const variantMark = ":"

// LivedIn is the variant that stands in for the usual shape in a lived-in home.
const LivedIn = "home"

// Models lists the shapes in which a category comes, sorted. The first is "", the usual one.
func Models(category string) []string {
	variants := []string{""}
	for name := range Names() {
		variant, ok := strings.CutPrefix(name, category+variantMark)
		if ok && variant != LivedIn {
			variants = append(variants, variant)
		}
	}
	slices.Sort(variants)
	return variants
}

// Variant gives one shape of a model, or the usual one if it has no such shape.
func Variant(name, variant string) *mesh.Mesh {
	if m := Model(name + variantMark + variant); m != nil {
		return m
	}
	return Model(name)
}

// Model gives the mesh of an object, a piece of furniture, or a part of one, of a room or of
// the robot. It is nil if there is no such model. Callers must not change it.
func Model(name string) *mesh.Mesh {
	if build, ok := models()[name]; ok {
		return build()
	}
	return nil
}
