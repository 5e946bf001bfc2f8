package shape

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/mesh"
	"rrbench/internal/sys/lists"
)

// Catalog adds imported models to the built-in shapes. A nil Catalog has the built-in shapes alone.
type Catalog struct {
	// Objects are the categories that have no built-in shape.
	Objects map[string]Import
	// Assets are sorted by their ids.
	Assets []Asset
}

// Import is a category of object that comes with its models.
type Import struct {
	Item
	// Like is a built-in category that households keep in the same places.
	Like string `json:"like"`
}

// Asset is an imported model of an object, a piece of furniture or a person, at its true size.
type Asset struct {
	ID string `json:"id"`
	// Name is its category, or its kind of furniture.
	Name string `json:"name"`
	// Colour is the word for its own look. Without one it takes the colour and the pattern of its thing.
	Colour string `json:"colour,omitempty"`
	// Deck is where things rest on furniture.
	Deck *Deck      `json:"deck,omitempty"`
	Mesh *mesh.Mesh `json:"-"`
	// Parts are what a person has in place of a mesh, named and placed as the built-in person's are.
	Parts map[string]*mesh.Mesh `json:"-"`
}

// Person is the name of the assets that people are drawn with.
const Person = "person"

// RightShoulder is measured from the middle of the hips of a person of middling height.
var RightShoulder = mgl64.Vec3{0, -0.185, 0.47}

// Object gives a category's shape.
func (c *Catalog) Object(category string) Item {
	if c != nil {
		if imported, ok := c.Objects[category]; ok {
			return imported.Item
		}
	}
	return Object(category)
}

// Categories gives some built-in categories with the imported ones that are kept like them.
// Imported beds and sofas come with pillows that cannot be moved, so then there are no others.
func (c *Catalog) Categories(builtIn []string) []string {
	if c == nil {
		return builtIn
	}
	cushioned := len(c.Named("bed"))+len(c.Named("sofa")) > 0
	categories := lists.Where(builtIn, func(name string) bool { return name != "pillow" || !cushioned })
	for _, name := range slices.Sorted(maps.Keys(c.Objects)) {
		if slices.Contains(builtIn, c.Objects[name].Like) {
			categories = append(categories, name)
		}
	}
	return categories
}

// Named lists the assets of one category or kind of furniture.
func (c *Catalog) Named(name string) []Asset {
	if c == nil {
		return nil
	}
	return lists.Where(c.Assets, func(a Asset) bool { return a.Name == name })
}

// Models lists the shapes that a thing can have: the assets that can look as it does, or failing those the built-in shapes.
func (c *Catalog) Models(thing journal.Thing) (ids []string) {
	for _, a := range c.Named(thing.Category) {
		if a.Colour == "" || a.Colour == thing.Colour && thing.Pattern == "" {
			ids = append(ids, a.ID)
		}
	}
	if len(ids) == 0 {
		return Models(thing.Category)
	}
	return ids
}

// Asset finds an asset by its id.
func (c *Catalog) Asset(id string) (*Asset, bool) {
	if c == nil {
		return nil, false
	}
	i, found := slices.BinarySearchFunc(c.Assets, id, func(a Asset, id string) int { return strings.Compare(a.ID, id) })
	if !found {
		return nil, false
	}
	return &c.Assets[i], true
}
