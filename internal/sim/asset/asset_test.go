package asset

import (
	"archive/zip"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/sim/mesh"
	"rrbench/internal/sim/obj"
	"rrbench/internal/sim/shape"
	"rrbench/internal/sys/expect"
)

// modelOf turns a built-in shape into a model with a material for each paint.
func modelOf(name string) *obj.Model {
	m, materials := new(obj.Model), map[string]*obj.Material{}
	for _, patch := range shape.Model(name).Patches {
		paint := patch.Paint.Colour
		if materials[paint] == nil {
			n := float64(len(materials))
			materials[paint] = &obj.Material{Name: paint, Colour: mgl64.Vec3{n / 4, 1 - n/4, 0.5}}
		}
		for _, t := range patch.Triangles {
			m.Faces = append(m.Faces, obj.Face{Points: [3]mgl64.Vec3{patch.Points[t[0]], patch.Points[t[1]], patch.Points[t[2]]}, Material: materials[paint]})
		}
	}
	return m
}

func filesOf(names ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for _, name := range names {
		for file, content := range modelOf(name).Files(name) {
			files[file] = &fstest.MapFile{Data: content}
		}
	}
	return files
}

func folderWith(t *testing.T, table string) string {
	t.Helper()
	dir, files := t.TempDir(), filesOf("mug", "vase", "chair")
	files[TableFile] = &fstest.MapFile{Data: []byte(table)}
	expect.NoError(t, os.CopyFS(dir, files))
	return dir
}

func importOf(t *testing.T, table string) *Library {
	t.Helper()
	return expect.Value(Import(t.Context(), folderWith(t, table), 0, 1, nil))
}

const header = "model,name,colour,size\n"

func TestANewObjectHasItsSizeColoursAndPlaces(t *testing.T) {
	l := importOf(t, "model,name,colour,size,like,plural\nvase.obj,amphora,brown,40,pot,amphorae\n")
	if item := l.Catalog.Object("amphora"); item.Size != (mgl64.Vec3{0.2, 0.2, 0.4}) || !slices.Equal(item.Colours, []string{"brown"}) {
		t.Errorf("got %+v", item)
	}
	if got := l.Catalog.Categories([]string{"pot"}); !slices.Equal(got, []string{"pot", "amphora"}) || l.Terms[0].Plural != "amphorae" {
		t.Errorf("got %v and %+v", got, l.Terms)
	}
}

func TestAThingGetsOnlyAModelThatCanLookLikeIt(t *testing.T) {
	c := importOf(t, header+"mug.obj,mug,red\nvase.obj,vase,any\n").Catalog
	for look, imported := range map[string]bool{"red mug": true, "blue mug": false, "striped red mug": false, "dotted blue vase": true} {
		if _, got := c.Asset(c.Models(journal.ParseThing(look))[0]); got != imported {
			t.Errorf("%s: imported is %v", look, got)
		}
	}
	for _, a := range c.Assets {
		own := slices.ContainsFunc(a.Mesh.Patches, func(p mesh.Patch) bool { return p.Paint.Colour == mesh.OwnColour })
		if excess := a.Mesh.Max.Sub(a.Mesh.Min).Sub(shape.Object(a.Name).Size); own != (a.Name == "vase") || math.Abs(max(excess.Elem())) > 0.001 {
			t.Errorf("%s: repainted is %v, and it exceeds its space by %v", a.Name, own, excess)
		}
	}
}

func TestDecksAreFoundWhereTheBuiltInOnesLie(t *testing.T) {
	for _, name := range []string{"armchair", "bed", "chair", "coffee table", "table", "washing machine"} {
		kind, _ := shape.Furniture(name)
		want, _ := kind.Deck(kind.Size)
		got := expect.Value(findDeck(modelOf(name), want.Height+0.1))
		inner := want.Area.Pad(-0.06)
		if math.Abs(got.Height-want.Height) > 0.02 || !got.Area.Contains(inner.Min) || !got.Area.Contains(inner.Max) || got.Area.Max[1] > kind.Size[1]/2 {
			t.Errorf("%s: got %+v, want about %+v", name, got, want)
		}
	}
}

func TestSimplifyingKeepsTheShapeAndTheTexture(t *testing.T) {
	const side, most = 60, 300
	height := func(x, y float64) float64 { return 0.1 * math.Sin(4*x) * math.Cos(3*y) }
	m, material := new(obj.Model), new(obj.Material)
	for i := range side * side {
		for _, corners := range [][3][2]int{{{0, 0}, {1, 0}, {1, 1}}, {{0, 0}, {1, 1}, {0, 1}}} {
			f := obj.Face{Material: material}
			for n, step := range corners {
				x, y := float64(i%side+step[0])/side, float64(i/side+step[1])/side
				f.Points[n], f.UV[n] = mgl64.Vec3{x, y, height(x, y)}, mgl64.Vec2{x, y}
			}
			m.Faces = append(m.Faces, f)
		}
	}
	simplify(m, most)
	area := 0.0
	for _, f := range m.Faces {
		area += f.Normal()[2] / 2
		middle := f.Points[0].Add(f.Points[1]).Add(f.Points[2]).Mul(1.0 / 3)
		if math.Abs(middle[2]-height(middle[0], middle[1])) > 0.01 || f.UV[0] != f.Points[0].Vec2() || f.Normal()[2] < 0 {
			t.Fatalf("a face has strayed: %+v", f)
		}
	}
	if len(m.Faces) > most || math.Abs(area-1) > 0.001 {
		t.Errorf("%d faces cover %v of the square", len(m.Faces), area)
	}
}

func TestAModelThatIsInsideOutStillShows(t *testing.T) {
	m := modelOf("vase")
	for i, f := range m.Faces {
		m.Faces[i] = f.Flipped()
	}
	before := len(m.Faces)
	closeBacks(m)
	if len(m.Faces) < before*3/2 {
		t.Errorf("only %d of %d faces were doubled", len(m.Faces)-before, before)
	}
}

// mannequin has a small vase for each group, placed by how far it is forward, to the right and up.
func mannequin(scale float64) *obj.Model {
	m := new(obj.Model)
	for _, group := range []struct {
		name string
		at   mgl64.Vec3
	}{
		{"pelvis", mgl64.Vec3{0, 0, 1}}, {"head", mgl64.Vec3{0, 0, 1.7}},
		{"right_shoulder", mgl64.Vec3{0, 0.2, 1.5}}, {"right_elbow", mgl64.Vec3{-0.05, 0.3, 1.2}}, {"right_forearm", mgl64.Vec3{0, 0.35, 1.1}},
		{"right_wrist", mgl64.Vec3{0.05, 0.4, 1}}, {"right_hand", mgl64.Vec3{0.05, 0.4, 0.9}},
		{"right_hip", mgl64.Vec3{0, 0.1, 0.9}}, {"right_knee", mgl64.Vec3{0, 0.1, 0.5}}, {"right_leg", mgl64.Vec3{0, 0.1, 0.2}},
		{"right_ankle", mgl64.Vec3{0, 0.1, 0.1}}, {"right_foot", mgl64.Vec3{0.1, 0.1, 0}},
	} {
		vase := modelOf("vase")
		for _, f := range vase.Faces {
			f.Group, f.Material = mannequinPrefix+group.name, &cloth
			for i, p := range f.Points {
				f.Points[i] = p.Sub(mgl64.Vec3{0, 0, 0.14}).Mul(0.1).Add(mgl64.Vec3{group.at[0], -group.at[1], group.at[2]}).Mul(scale)
			}
			m.Faces = append(m.Faces, f)
		}
	}
	return m
}

var cloth = obj.Material{Name: "cloth", Opacity: 1}

func TestAMannequinOfAnySizeIsCutIntoTheBuiltInPersonsParts(t *testing.T) {
	for _, scale := range []float64{1, 100} {
		dir := folderWith(t, header+"somebody.obj,person,any")
		for name, content := range mannequin(scale).Files("somebody") {
			expect.NoError(t, os.WriteFile(filepath.Join(dir, name), content, 0o644))
		}
		l := expect.Value(Import(t.Context(), dir, 0, 1, nil))
		parts := l.Catalog.Named(shape.Person)[0].Parts
		// A limb runs from 0 to 1 along z, and the hips are the head's origin.
		for name, want := range map[string]mgl64.Vec3{"forearm": {0, 0, 0.5}, "shin": {0, 0, 0.75}, "knee": {}, "head": {0, 0, 0.63}} {
			if got := parts[name].Min.Add(parts[name].Max).Mul(0.5); got.Sub(want).Len() > 0.02 {
				t.Errorf("at scale %v the %s is about %.2f, want %v", scale, name, got, want)
			}
		}
		for name := range parts {
			if shape.Model("person/"+name) == nil {
				t.Errorf("the built-in person has no %s", name)
			}
		}
		if len(l.Terms) > 0 {
			t.Errorf("a person is listed as an object: %v", l.Terms)
		}
	}
}

func TestSplitsShareAModelOnlyIfThereAreTooFew(t *testing.T) {
	for models, want := range map[string]string{"a": "a a a", "ab": "a b b", "abc": "a b c", "abcde": "ad be c"} {
		var rows []row
		for _, model := range models {
			rows = append(rows, row{model: string(model), name: "cup"})
		}
		hands := make([]string, 3)
		for split := range hands {
			for _, r := range deal(rows, split, len(hands)) {
				hands[split] += r.model
			}
		}
		if got := strings.Join(hands, " "); got != want {
			t.Errorf("%s are dealt as %q, want %q", models, got, want)
		}
	}
}

func TestWhatIsSavedLoadsExactly(t *testing.T) {
	l := importOf(t, "model,name,colour,size,creator\nvase.obj,urn,any,30,<b>|x\nchair.obj,chair,,92\nmug.obj,mug,red\n")
	used, dir := map[string]bool{l.Catalog.Named("urn")[0].ID: true, l.Catalog.Named("chair")[0].ID: true}, filepath.Join(t.TempDir(), "models")
	expect.NoError(t, l.Save(dir, used))
	want := shape.Catalog{Objects: l.Catalog.Objects, Assets: slices.Concat(l.Catalog.Named("chair"), l.Catalog.Named("urn"))}
	if got := expect.Value(Load(dir)); !reflect.DeepEqual(*got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if credits := l.Credits(used); !strings.Contains(credits, `| urn | vase.obj | \<b\>\|x | not stated |`) || strings.Contains(credits, "mug") {
		t.Errorf("the credits are:\n%s", credits)
	}
}

func TestATableAsASpreadsheetSavesItReadsAlike(t *testing.T) {
	want := importOf(t, header+"vase.obj,caf\u00e9 urn,grey,30.5\nmug.obj,mug,any\n")
	got := importOf(t, "\ufeffModel;Name;Color;Size;\r\n\r\nvase.obj; Cafe\u0301 Urn ;Gray;30,5;\rmug.obj;Coffee Mugs;ANY;;\r\n;;;;\r\n")
	if !reflect.DeepEqual(got.Catalog, want.Catalog) {
		t.Errorf("got %+v, want %+v", got.Catalog, want.Catalog)
	}
}

func TestFaultsNameTheirRow(t *testing.T) {
	for rows, saying := range map[string]string{
		"vase.obj,urn,red":                   ":2: vase.obj needs a size",
		"vase.obj,urn,red,0.3":               `:2: the size "0.3" must be`,
		"vase.obj,urn,red,90":                ":2: vase.obj: at 90 cm it is too large to carry",
		"vase.obj,urn,teal,30":               `:2: the colour "teal" must be`,
		"vase.obj,red urn,red,30":            "must not start with a colour",
		"vase.obj,handbag,red,30":            `"handbag" already means "bag"`,
		"vase.obj,desk,,130":                 "a desk keeps its built-in shape",
		"vase.obj,table,,90":                 "no level place",
		"vase.obj,person,any":                "no group sweethome3d_mannequin_",
		"vase.obj,person,red":                `a person's colour must be "any"`,
		"vase.glb,urn,red,30":                "neither an OBJ file nor an id",
		"lost.obj,urn,red,30":                "lost.obj is missing",
		"../vase.obj,urn,red,30":             "lies outside",
		"mug.obj,mug,red\nmug.obj,cup,red":   ":3: mug.obj is listed twice",
		"mug.obj,mug,red,10,more":            `"more" stands under no column`,
		"mug.obj,none\nvase.obj,none,,\n\n,": "has no known models",
	} {
		_, err := Import(t.Context(), folderWith(t, header+rows), 0, 1, nil)
		expect.Refusal(t, err, saying)
	}
}

func TestALibrarysModelIsTurnedScaledAndCredited(t *testing.T) {
	dir, files := t.TempDir(), filesOf("vase")
	files[sweetHomeCatalog] = &fstest.MapFile{Data: []byte("license=CC-BY\nid#1=Scopia#steak\nmodel#1=/vase.obj\ncreator#1=Ren\xe9 \\u0141\n" +
		"width#1=30\ndepth#1=12\nheight#1=10\nmodelRotation#1=0 1 0 -1 0 0 0 0 1\n")}
	file := expect.Value(os.Create(filepath.Join(dir, "some.SH3F")))
	archive := zip.NewWriter(file)
	expect.NoError(t, archive.AddFS(files), archive.Close(), file.Close())
	l := expect.Value(Import(t.Context(), dir, 0, 1, nil))
	m := l.models[0]
	if got := fmt.Sprintf("%s %.2f %v", m.Name, m.Mesh.Max, m.Credit); got != "steak [0.04 0.11 0.07] {Scopia#steak René Ł CC-BY}" {
		t.Errorf("got %s", got)
	}
	// Laid on its side, the vase has its belly on the left of the file's x.
	belly := slices.MaxFunc(modelPoints(m.Mesh), func(a, b mgl64.Vec3) int { return int(math.Copysign(1, a[2]-b[2])) })
	if belly[1] > -0.02 {
		t.Errorf("its highest point is at %v", belly)
	}

	expect.NoError(t, os.WriteFile(filepath.Join(dir, "cut.sh3f"), []byte("PK"), 0o644))
	_, err := Import(t.Context(), dir, 0, 1, nil)
	expect.Refusal(t, err, "cut.sh3f is not a Sweet Home 3D library")
}

func modelPoints(m *mesh.Mesh) (points []mgl64.Vec3) {
	for _, patch := range m.Patches {
		points = append(points, patch.Points...)
	}
	return points
}

func TestTheBuiltInTableGrowsTheVocabulary(t *testing.T) {
	l := Library{Catalog: &shape.Catalog{Objects: map[string]shape.Import{}}}
	expect.NoError(t, l.addObjects(expect.Value(readTable("", sweetHomeTable))))
	if n := len(expect.Value(vocab.Standard().With(l.Terms)).Names(vocab.Object)); n < 120 {
		t.Errorf("there are %d objects", n)
	}
}

func TestDebiansLibrariesHaveEveryListedModel(t *testing.T) {
	sources, closeAll, err := openLibraries("/usr/share/sweethome3d/furniture")
	defer closeAll()
	if err != nil {
		t.Skip("sweethome3d-furniture is not installed")
	}
	for i, r := range expect.Value(readTable("sweethome3d.csv", sweetHomeTable)) {
		s := sources[r.model]
		if s.Creator == "" || s.Licence == "" {
			t.Fatalf("%s: %s is missing, or has no credit", r.place, r.model)
		}
		if i%25 == 0 { // all of them would take half a minute
			expect.NoError(t, new(prepared).make(r, s))
		}
	}
}

func FuzzTable(f *testing.F) {
	f.Add("model,name,colour,size,turn,main,like,plural,synonyms\nvase.obj,amphora,any,40,ry 90,main,pot,amphorae,jar\nchair.obj,chair,,,,,,,\n")
	f.Add(header + "mug.obj,person,red,1e9\n")
	f.Fuzz(func(t *testing.T, table string) {
		l, err := Import(t.Context(), folderWith(t, table), 0, 1, nil)
		if err != nil {
			return
		}
		if _, err := vocab.Standard().With(l.Terms); err != nil {
			t.Errorf("its names do not join the vocabulary: %v", err)
		}
	})
}
