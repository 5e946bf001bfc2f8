// Package asset imports models: Sweet Home 3D's libraries, and users' own OBJ files.
//
// A model is prepared once, into the files that a dataset stores, and every mesh is read from those.
// So a dataset draws exactly what its generator certified, with no need of the originals.
package asset

import (
	"archive/zip"
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/core/vocab"
	"rrbench/internal/sim/shape"
	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/progress"
	"rrbench/internal/sys/textfile"
)

// Library is the imported models of one split.
type Library struct {
	Catalog *shape.Catalog
	// Terms name the objects that are not built in.
	Terms  []vocab.Term
	models []prepared
}

// prepared is a model as it is stored.
type prepared struct {
	entry
	files fstest.MapFS
}

// Import reads the .sh3f files and the table of OBJ models in a folder. Each name's models are dealt out to the
// splits in order, and only those of one split are kept. A split that gets none shares those of the last that did.
func Import(ctx context.Context, dir string, split, splits int, report func(done, total int)) (*Library, error) {
	sources, closeAll, err := openLibraries(dir)
	defer closeAll()
	if err != nil {
		return nil, err
	}
	rows, err := listModels(dir, sources)
	if err != nil {
		return nil, err
	}
	l := &Library{Catalog: &shape.Catalog{Objects: map[string]shape.Import{}}}
	if err := l.addObjects(rows); err != nil {
		return nil, err
	}
	rows = deal(rows, split, splits)
	l.models = make([]prepared, len(rows))
	err = progress.Each(ctx, rows, runtime.GOMAXPROCS(0), report, func(_ context.Context, i int, r row) error {
		if err := l.models[i].make(r, sources[r.model]); err != nil {
			return fmt.Errorf("%s: %s: %w", r.place, r.model, err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	slices.SortFunc(l.models, func(a, b prepared) int { return strings.Compare(a.ID, b.ID) })
	for _, m := range l.models {
		l.add(m.Asset)
	}
	return l, nil
}

func openLibraries(dir string) (sources map[string]source, closeAll func(), err error) {
	var archives []*zip.ReadCloser
	sources, closeAll = map[string]source{}, func() {
		for _, archive := range archives {
			_ = archive.Close() // it was only read
		}
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, closeAll, fmt.Errorf("cannot read the folder of models: %w", err)
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if !strings.EqualFold(filepath.Ext(path), ".sh3f") || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		archive, err := zip.OpenReader(path)
		if err == nil {
			archives = append(archives, archive)
			err = addLibrary(sources, path, &archive.Reader)
		}
		if err != nil {
			return nil, closeAll, fmt.Errorf("%s is not a Sweet Home 3D library: %w", path, err)
		}
	}
	return sources, closeAll, nil
}

// listModels gives the user's rows and then the built-in ones whose models are at hand, and adds OBJ files to the sources.
func listModels(dir string, sources map[string]source) ([]row, error) {
	const maxTable = 1 << 20
	path := filepath.Join(dir, TableFile)
	text, err := textfile.Read(path, maxTable)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	rows, err := readTable(path, string(text))
	if err != nil {
		return nil, err
	}
	listed := map[string]bool{}
	for _, r := range rows {
		_, inLibrary := sources[r.model]
		switch {
		case listed[r.model]:
			return nil, fmt.Errorf("%s: %s is listed twice", r.place, r.model)
		case !inLibrary && !strings.EqualFold(filepath.Ext(r.model), ".obj"):
			return nil, fmt.Errorf("%s: %s is neither an OBJ file nor an id in a library there", r.place, r.model)
		case !inLibrary && r.size == 0 && r.name != skipped && r.name != shape.Person && !shape.BuiltIn(r.name):
			return nil, fmt.Errorf("%s: %s needs a size: its longest side in centimetres", r.place, r.model)
		case !inLibrary:
			sources[r.model] = source{archive: dir, folder: os.DirFS(dir), path: filepath.ToSlash(filepath.Clean(strings.ReplaceAll(r.model, `\`, "/")))}
		}
		listed[r.model] = true
	}
	known, err := readTable("sweethome3d.csv", sweetHomeTable)
	rows = append(rows, lists.Where(known, func(r row) bool { return sources[r.model].folder != nil && !listed[r.model] })...)
	rows = lists.Where(rows, func(r row) bool { return r.name != skipped })
	if len(rows) == 0 {
		return nil, fmt.Errorf("%s has no known models: put Sweet Home 3D's .sh3f libraries there, or OBJ files and a %s that lists them", dir, TableFile)
	}
	return rows, err
}

// addObjects lists the categories that are not built in. Any row of one may say where it is kept and what else it is called.
func (l *Library) addObjects(rows []row) error {
	const usualPlaces = "statue"
	words, _ := vocab.Standard().With(vocab.Household()) // a test reads it
	for _, r := range rows {
		if _, isFurniture := shape.Furniture(r.name); isFurniture || shape.BuiltIn(r.name) || r.name == shape.Person {
			continue
		}
		object, listed := l.Catalog.Objects[r.name]
		object.Like = cmp.Or(r.like, object.Like, usualPlaces)
		l.Catalog.Objects[r.name] = object
		if listed && len(r.term.Synonyms) == 0 {
			continue
		}
		if other, taken := words.Lookup(vocab.Object, r.name); taken && other.Name != r.name {
			return fmt.Errorf("%s: %q already means %q: use that name", r.place, r.name, other.Name)
		}
		var err error
		words, err = words.With([]vocab.Term{r.term})
		if err != nil {
			return fmt.Errorf("%s: %w", r.place, err)
		}
		l.Terms = append(l.Terms, r.term)
	}
	return nil
}

func deal(rows []row, split, splits int) []row {
	counts, dealt := map[string]int{}, map[string]int{}
	for _, r := range rows {
		counts[r.name]++
	}
	return lists.Where(rows, func(r row) bool {
		hands, turn := min(counts[r.name], splits), dealt[r.name]
		dealt[r.name]++
		return turn%hands == min(split, hands-1) || r.name == shape.Person // a household needs more than one
	})
}

var notInID = regexp.MustCompile(`[^a-z0-9]+`)

func (p *prepared) make(r row, s source) error {
	m, deck, err := prepare(r, s)
	if err != nil {
		return err
	}
	// The checksum keeps apart names that differ only in signs, and any from those of the built-in shapes.
	id := fmt.Sprintf("%.40s-%08x", notInID.ReplaceAllString(strings.ToLower(r.name), "-"), crc32.ChecksumIEEE([]byte(r.model)))
	p.Asset = shape.Asset{ID: id, Name: r.name, Deck: deck}
	if r.colour != anyColour {
		p.Colour = r.colour
	}
	p.Credit = Credit{r.Source, cmp.Or(r.Creator, s.Creator), cmp.Or(r.Licence, s.Licence)}
	p.files = fstest.MapFS{}
	for name, content := range m.Files(id) {
		p.files[name] = &fstest.MapFile{Data: content}
	}
	return p.load(p.files)
}

// repaints are the colours of an imported object that can take any.
var repaints = []string{"blue", "green", "orange", "purple", "red", "yellow"}

// add lists an asset. An imported category is as large as its models, and comes in their colours.
func (l *Library) add(a shape.Asset) {
	l.Catalog.Assets = append(l.Catalog.Assets, a)
	object, imported := l.Catalog.Objects[a.Name]
	if !imported {
		return
	}
	colours := []string{a.Colour}
	if a.Colour == "" {
		colours = repaints
	}
	object.Colours = lists.Distinct(slices.Concat(object.Colours, colours))
	for axis, length := range a.Mesh.Max.Sub(a.Mesh.Min) {
		const thinnest = 0.01
		object.Size[axis] = max(object.Size[axis], mgl64.Round(length, 3), thinnest)
	}
	l.Catalog.Objects[a.Name] = object
}
