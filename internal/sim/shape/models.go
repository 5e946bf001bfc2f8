package shape

import (
	"embed"
	"io/fs"
	"iter"
	"maps"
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
			// An appliance is modelled in place, to keep its button where the table says.
			if item, ok := items()[name]; ok && item.Button == nil {
				return m.Fitted(item.Size)
			}
			return m
		})
	}
	return models
})

// Models yields the name of every model.
func Models() iter.Seq[string] { return maps.Keys(models()) }

// Model gives the mesh of an object, a piece of furniture, or a part of one, of a room or of
// the robot. It is nil if there is no such model. Callers must not change it.
func Model(name string) *mesh.Mesh {
	if build, ok := models()[name]; ok {
		return build()
	}
	return nil
}
