// Package photo path-traces frames of drawn recordings with Blender's Cycles.
//
// A photo is traced once for each distinct drawn picture, from a scene that holds only what that picture shows.
// So frames that are drawn alike, as twins' current views are, get the same photo, and no shadow or reflection tells more.
package photo

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"rrbench/internal/data/recording"
	"rrbench/internal/sim/gltf"
	"rrbench/internal/sim/render"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/textfile"
)

// Version changes whenever the same frame would look different.
const Version = 1

// DefaultSamples is enough for the denoiser.
const DefaultSamples = 8

// Tracer says how photos are made.
type Tracer struct {
	// Python is a program that can import bpy.
	Python string
	// Samples is the number of paths for each pixel.
	Samples int
}

// shot is one picture that Cycles makes.
type shot struct {
	Path  string                `json:"path"`
	Seed  uint32                `json:"seed"`
	Glows map[string][3]float64 `json:"glows"`

	frame int
	// photo is where it is kept, and serves counts the frames that look like it.
	photo  string
	serves int
}

// Trace gives the JPEG file of each frame of the main camera. Dir keeps them, and one that is there is not traced again.
// Finished is called once for each frame.
func (t Tracer) Trace(ctx context.Context, r *recording.Drawn, frames []int, dir string, finished func()) (map[int]string, error) {
	photos := map[int]string{}
	var shots []*shot
	planned := map[string]*shot{}
	for _, frame := range frames {
		drawn, err := r.JPEG(ctx, r.Journal().MainCamera(), frame)
		if err != nil {
			return nil, err
		}
		sum := sha256.Sum256(drawn[0])
		photo := filepath.Join(dir, fmt.Sprintf("%x.jpg", sum[:16]))
		photos[frame] = photo
		if _, err := os.Stat(photo); err == nil {
			finished()
			continue
		}
		if planned[photo] == nil {
			planned[photo] = &shot{Seed: binary.BigEndian.Uint32(sum[:]) >> 1, frame: frame, photo: photo}
			shots = append(shots, planned[photo])
		}
		planned[photo].serves++
	}
	if len(shots) == 0 {
		return photos, nil
	}
	scratch, err := os.MkdirTemp("", "rrbench-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	j, err := t.prepare(r, shots, scratch)
	if err := errors.Join(err, os.MkdirAll(dir, 0o755)); err != nil {
		return nil, err
	}
	return photos, t.run(ctx, script, j, func(s *shot) error {
		picture, err := develop(s.Path, s.Seed)
		if err != nil {
			return err
		}
		for range s.serves {
			finished()
		}
		return errors.Join(textfile.WriteAtomic(s.photo, picture), os.Remove(s.Path))
	})
}

// prepare writes a scene with a shot at each second.
func (t Tracer) prepare(r *recording.Drawn, shots []*shot, dir string) (job, error) {
	scene, _ := r.Scene() // a drawn recording has one
	camera := r.Journal().MainCamera()
	out := gltf.New(scene, camera)
	for second, s := range shots {
		state := r.Timeline().At(s.frame)
		view, err := r.Coverage(camera, s.frame)
		if err != nil {
			return job{}, err
		}
		out.Add(float64(second), shutUnseen(state, view), func(o render.Owner) bool {
			return o.Kind == render.Thing && view.Things[o.Index].Pixels == 0 || o.Kind == render.Person && view.People[o.Index].Pixels == 0
		})
		s.Path, s.Glows = filepath.Join(dir, fmt.Sprintf("%d.png", second)), map[string][3]float64{}
		for name, colour := range render.Glows(state.Hour) {
			s.Glows[name] = gltf.Linear(colour)
		}
	}
	j := job{filepath.Join(dir, "scene.glb"), [2]int{render.Width, render.Height}, t.Samples, headroom, shots}
	return j, textfile.StreamAtomic(j.Scene, out.Write)
}

// shutUnseen shuts the drawers and doors of furniture that is out of view.
func shutUnseen(state world.State, view world.Coverage) world.State {
	for piece := range state.Open {
		if view.Pieces[piece].Pixels == 0 {
			state.Open[piece] = 0
		}
	}
	return state
}
