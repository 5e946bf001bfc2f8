package photo

import (
	"bytes"
	"image/png"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/life"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/family"
	"rrbench/internal/sim/asset"
	"rrbench/internal/sim/render"
	"rrbench/internal/sys/expect"
)

func blender(t *testing.T) Tracer {
	tracer := Tracer{Python: "python3", Samples: 1}
	if tracer.Check(t.Context()) != nil {
		t.Skip("python3 has no bpy")
	}
	return tracer
}

func home(t *testing.T, assets *asset.Library) *dataset.Dataset {
	dir := t.TempDir()
	dials := life.Dials{Minutes: 12, Days: 1, Things: 60, People: [2]int{2, 2}}
	expect.Value(generate.Dataset(t.Context(), dir, generate.Options{Contexts: 2, Families: family.All, Dials: dials, Assets: assets}))
	return expect.Value(dataset.Open(dir))
}

// paintOwners has the script give each pixel the kind and index of its owner, in place of its colour.
const paintOwners = `
load_scene = load
def load(job):
    scene = load_scene(job)
    for part in scene.objects:
        owner = part
        while owner and "kind" not in owner:
            owner = owner.parent
        if owner:
            kind = ["room", "furniture", "thing", "person", "robot"].index(owner["kind"])
            part.color = (kind / 255, owner["index"] % 256 / 255, owner["index"] // 256 / 255, 1)
    flat = scene.view_layers[0].material_override = bpy.data.materials.new("flat")
    flat["paint"], flat["pattern"], flat["finish"] = "", "", "glow"
    nodes = flat.node_tree.nodes
    flat.node_tree.links.new(nodes.new("ShaderNodeObjectInfo").outputs["Color"], nodes["Material Output"].inputs[0])
    scene.cycles.filter_width, scene.cycles.use_denoising, scene.render.dither_intensity = 0.01, False, 0
    scene.view_settings.view_transform, scene.view_settings.exposure = "Raw", 0
    scene.render.image_settings.color_depth = "8"
    return scene
main()
`

// agreement gives the share of pixels whose owner Blender and the renderer agree on: in the worst frame, and
// among all pixels that either gives to a thing.
func agreement(t *testing.T, tracer Tracer, r *recording.Drawn, frames []int) (worst, ofThings float64) {
	var shots []*shot
	for _, frame := range frames {
		shots = append(shots, &shot{frame: frame})
	}
	kinds := []string{render.Room, render.Furniture, render.Thing, render.Person, render.Robot}
	renderer := render.New(expect.Value(r.Scene()))
	definitions, _, _ := strings.Cut(script, "if __name__")
	worst = 1
	var thingPixels, thingsAgreed float64
	expect.NoError(t, tracer.run(t.Context(), definitions+paintOwners, expect.Value(tracer.prepare(r, shots, t.TempDir())), func(s *shot) error {
		traced := expect.Value(png.Decode(bytes.NewReader(expect.Value(os.ReadFile(s.Path)))))
		agreed := 0.0
		for i, ours := range renderer.Mask(r.Timeline().At(s.frame), journal.Exo1) {
			kind, low, high, _ := traced.At(i%render.Width, i/render.Width).RGBA()
			theirs := render.Owner{Kind: kinds[int(kind>>8)%len(kinds)], Index: int(low>>8 | high&0xff00)}
			if theirs.Kind == render.Room {
				theirs = render.Owner{}
			}
			if ours == theirs {
				agreed++
			}
			if ours.Kind == render.Thing || theirs.Kind == render.Thing {
				thingPixels++
			}
			if ours.Kind == render.Thing && ours == theirs {
				thingsAgreed++
			}
		}
		worst = min(worst, agreed/(render.Width*render.Height))
		return nil
	}))
	return worst, thingsAgreed / thingPixels
}

func TestBlendersMasksAgreeWithOurs(t *testing.T) {
	tracer := blender(t)
	assets, err := generate.ImportAssets(t.Context(), "/usr/share/sweethome3d/furniture", "", nil)
	if err != nil {
		t.Log("with the built-in shapes only:", err)
	}
	d := home(t, assets)
	r := expect.Value(d.Recording(expect.Value(d.Contexts())[0])).(*recording.Drawn)
	worst, ofThings := agreement(t, tracer, r, []int{750, 3000, 6000, 9000, 12000, 15000})
	t.Logf("agreement: %.4f in the worst frame, %.4f on things", worst, ofThings)
	if !(worst >= 0.98 && ofThings >= 0.98) {
		t.Error("the masks must agree on 98% of pixels")
	}
}

// An export traces twins' view once. Tracing each by itself shows that nothing out of view is in the picture.
func TestTwinsAreTracedAlike(t *testing.T) {
	tracer, d := blender(t), home(t, nil)
	queries := expect.Value(d.Queries(family.All))
	first := queries[slices.IndexFunc(queries, func(q *task.Query) bool { return q.Twin != "" })]
	second := queries[slices.IndexFunc(queries, func(q *task.Query) bool { return q.ID == first.Twin })]
	var views [][]byte
	for _, q := range []*task.Query{first, second} {
		r := expect.Value(d.Recording(q.Context)).(*recording.Drawn)
		files := expect.Value(tracer.Trace(t.Context(), r, []int{q.Frame}, t.TempDir(), func() {}))
		views = append(views, expect.Value(os.ReadFile(files[q.Frame])))
	}
	if !bytes.Equal(views[0], views[1]) {
		t.Error("the twins' views differ")
	}
}

func TestAMissingBlenderSaysHowToInstallIt(t *testing.T) {
	err := Tracer{Python: "no-such-python"}.Check(t.Context())
	metadata := expect.Value(os.ReadFile("../../../python/PKG-INFO"))
	pinned := regexp.MustCompile(`(bpy==\S+); extra == "photo"`).FindSubmatch(metadata)[1]
	expect.Refusal(t, err, "[photo]")
	expect.Refusal(t, err, "pip install "+string(pinned))
}
