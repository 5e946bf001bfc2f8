// Package render draws what the robot's cameras see, in software and only on demand.
//
// A frame takes three passes over the same triangles. The first finds what shows at all, one
// sample a pixel. Only what shows goes on to cast a shadow in the second and to be drawn, four
// samples a pixel, in the third. So nothing out of view can change a single byte of a frame.
package render

import (
	"bytes"
	"image"
	"image/jpeg"
	"runtime"
	"sync"

	"rrbench/internal/sim/route"
	"rrbench/internal/sim/shape"
	"rrbench/internal/sim/world"
)

// Version changes whenever the same state would give other pixels, or a scene can hold more.
// Each version so far draws the datasets of earlier ones as they were, since it only draws more data.
const Version = 2

// The size of a frame.
const (
	Width  = 640
	Height = 480
)

const jpegQuality = 85

// Renderer draws one scene. It is safe for concurrent use. Cameras are named as in package
// journal, and any other name means exo1.
type Renderer struct {
	scene   *world.Scene
	palette palette
	decor   []decor
	// still is everything that never moves, and screens are the walls that can hide it.
	still   []instance
	screens []screen
	openers []opener
	// bodies are the imported people.
	bodies []shape.Asset
	// walls are what the arm keeps out of, in a lived-in home.
	walls route.Boxes
}

// New prepares a scene, whose house must not change afterwards.
func New(scene *world.Scene) *Renderer {
	r := &Renderer{scene: scene, palette: palette{split: scene.House.Palette, style: scene.House.Style, people: scene.People}}
	r.decor = decorOf(scene.House, r.fitted())
	r.bodies = scene.Catalog.Named(shape.Person)
	if scene.House.LivedIn {
		r.walls = scene.House.WallBoxes().Grown(armRadius)
	}
	r.addRooms()
	r.addFurniture()
	return r
}

// Coverage tells how many pixels each thing, piece and person fills. It is several times faster than Draw.
func (r *Renderer) Coverage(state world.State, camera string) world.Coverage {
	f := r.begin(state, camera)
	defer frames.Put(f)
	return f.cover(r.scene)
}

// Unhidden tells how many pixels a thing would fill with nothing in the way. It draws that thing alone,
// and only where it lies, so it costs a small part of Coverage.
func (r *Renderer) Unhidden(state world.State, camera string, thing int) int {
	f := frames.Get().(*frame)
	defer frames.Put(f)
	f.reset(cameraOf(state, camera), nil)
	r.addThing(f, &state, thing)
	f.project(func(*instance) bool { return true })
	return f.bands.count(f.triangles)
}

// Draw gives a colour frame.
func (r *Renderer) Draw(state world.State, camera string) *image.RGBA {
	defer takeTurn()()
	picture := newPicture()
	r.draw(picture, state, camera)
	return picture
}

// JPEG gives a colour frame, encoded.
func (r *Renderer) JPEG(state world.State, camera string) []byte {
	defer takeTurn()()
	picture := pictures.Get().(*image.RGBA)
	defer pictures.Put(picture)
	r.draw(picture, state, camera)
	var out bytes.Buffer
	_ = jpeg.Encode(&out, picture, &jpeg.Options{Quality: jpegQuality}) // a buffer cannot fail
	return out.Bytes()
}

func (r *Renderer) draw(picture *image.RGBA, state world.State, camera string) {
	f := r.begin(state, camera)
	defer frames.Put(f)
	f.keepShown(f.cover(r.scene))
	f.project(func(in *instance) bool { return in.backdrop })
	f.shadows.cast(f.camera, f.instances)
	colours := r.palette
	colours.light = lightAt(state.Hour)
	f.paint(picture, colours)
}

// begin gathers what may be in view, and projects whatever can hide something.
func (r *Renderer) begin(state world.State, camera string) *frame {
	f := frames.Get().(*frame)
	f.reset(cameraOf(state, camera), r.screens)
	r.gather(f, state)
	f.project(func(in *instance) bool { return !in.backdrop })
	return f
}

func (r *Renderer) gather(f *frame, state world.State) {
	for i := range r.still {
		f.add(r.still[i])
	}
	r.addOpenings(f, state)
	for thing := range state.Things {
		r.addThing(f, &state, thing)
	}
	for i, figure := range state.People {
		r.addPerson(f, i, figure)
	}
	if state.Arm != nil {
		addArm(f, state.Robot, state.Arm)
		return
	}
	r.addRobot(f, state.Robot)
}

func newPicture() *image.RGBA { return image.NewRGBA(image.Rect(0, 0, Width, Height)) }

var (
	frames   = sync.Pool{New: func() any { return new(frame) }}
	pictures = sync.Pool{New: func() any { return newPicture() }}
)

// A frame being drawn holds megabytes, and callers may ask for hundreds at once.
var turns = make(chan struct{}, runtime.GOMAXPROCS(0))

func takeTurn() (done func()) {
	turns <- struct{}{}
	return func() { <-turns }
}
