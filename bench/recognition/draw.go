package main

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/recording"
	"rrbench/internal/family"
	"rrbench/internal/sim/world"
)

const instructions = `Each picture here was taken by a household robot, and has one magenta box. For each, name
the object in the box, the furniture that it is on or in (or the floor), and the room that it is in.
Use only these names. The pictures are unrelated, and any name may come up any number of times.

Objects: %s
Surfaces: %s
Rooms: %s

Answer with one JSON object: {"001.png": {"object": "...", "surface": "...", "room": "..."}, ...}
`

// sighting is one piece of a query's evidence.
type sighting struct {
	context      string
	thing, frame int
	label
}

func drawSet(data, out, keyFile string, frames int, seed uint64) error {
	ds, err := dataset.Open(data)
	if err != nil {
		return err
	}
	all, err := evidence(ds)
	if err != nil {
		return err
	}
	if err := os.Mkdir(out, 0o755); err != nil {
		return err
	}
	chosen, key := choose(all, frames, rand.New(rand.NewPCG(seed, 0))), map[string]label{}
	for i, s := range chosen {
		name := fmt.Sprintf("%03d.png", i+1)
		key[name] = s.label
		if err := writeFrame(ds, s, filepath.Join(out, name)); err != nil {
			return err
		}
	}
	reportGaps(ds.Vocab, chosen)
	list := func(v *vocab.Vocabulary, kind vocab.Kind) string { return strings.Join(v.Names(kind), ", ") }
	text := fmt.Appendf(nil, instructions, list(ds.Vocab, vocab.Object), list(ds.Vocab, vocab.Surface), list(vocab.Standard(), vocab.Room))
	encoded, err := json.MarshalIndent(key, "", " ")
	return cmp.Or(err, os.WriteFile(filepath.Join(out, "instructions.txt"), text, 0o644), os.WriteFile(keyFile, encoded, 0o644))
}

// evidence lists, once each, the sightings of things at rest on which unflagged queries depend.
func evidence(ds *dataset.Dataset) (all []sighting, err error) {
	queries, err := ds.Queries(family.All)
	if err != nil {
		return nil, err
	}
	listed := map[sighting]bool{}
	for _, q := range queries {
		if len(q.Flags) > 0 {
			continue
		}
		rec, err := ds.Recording(q.Context)
		if err != nil {
			return nil, err
		}
		for _, e := range q.Evidence {
			if e.Thing == world.None { // it shows a room, or a place without its thing
				continue
			}
			s := sighting{context: q.Context, thing: e.Thing, frame: e.Frame}
			if s.label, err = labelOf(rec, s); err != nil {
				return nil, err
			}
			once := s
			once.context = ds.House(q.Context) // twins share many frames
			if s.Surface != "" && !listed[once] {
				listed[once], all = true, append(all, s)
			}
		}
	}
	return all, nil
}

// labelOf has no surface for a held thing.
func labelOf(rec recording.Recording, s sighting) (label, error) {
	scene, err := rec.Scene()
	if err != nil {
		return label{}, err
	}
	state, err := rec.State(s.frame)
	if err != nil {
		return label{}, err
	}
	rest := scene.Rest(state, s.thing)
	return label{scene.Things[s.thing].Category, scene.Spot(rest).Surface, scene.House.Rooms[rest.Room].Type}, nil
}

// choose takes n sightings: a random one of each object and of each surface, and then any at random.
func choose(all []sighting, n int, rng *rand.Rand) (chosen []sighting) {
	shuffle := func(s []sighting) { rng.Shuffle(len(s), func(i, j int) { s[i], s[j] = s[j], s[i] }) }
	shuffle(all)
	var rest []sighting
	objects, surfaces := map[string]bool{}, map[string]bool{}
	for _, s := range all {
		if objects[s.Object] && surfaces[s.Surface] {
			rest = append(rest, s)
			continue
		}
		objects[s.Object], surfaces[s.Surface], chosen = true, true, append(chosen, s)
	}
	chosen = append(chosen, rest[:min(max(n-len(chosen), 0), len(rest))]...)
	shuffle(chosen)
	return chosen[:min(n, len(chosen))]
}

func reportGaps(v *vocab.Vocabulary, chosen []sighting) {
	for _, name := range append(v.Names(vocab.Object), v.Names(vocab.Surface)...) {
		if !slices.ContainsFunc(chosen, func(s sighting) bool { return s.Object == name || s.Surface == name }) {
			fmt.Fprintf(os.Stderr, "no evidence in this dataset shows: %s\n", name)
		}
	}
}

// writeFrame boxes the very picture that a model is sent, compression and all.
func writeFrame(ds *dataset.Dataset, s sighting, path string) error {
	rec, err := ds.Recording(s.context)
	if err != nil {
		return err
	}
	sent, err := rec.JPEG(context.Background(), journal.Exo1, s.frame)
	if err != nil {
		return err
	}
	frame, err := jpeg.Decode(bytes.NewReader(sent[0]))
	if err != nil {
		return err
	}
	coverage, err := rec.Coverage(journal.Exo1, s.frame)
	if err != nil {
		return err
	}
	boxed, inner := image.NewRGBA(frame.Bounds()), coverage.Things[s.thing].Box.Inset(-6)
	draw.Draw(boxed, boxed.Rect, frame, image.Point{}, draw.Src)
	draw.Draw(boxed, inner.Inset(-2), image.NewUniform(color.RGBA{255, 0, 255, 255}), image.Point{}, draw.Src)
	draw.Draw(boxed, inner, frame, inner.Min, draw.Src)
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return cmp.Or(png.Encode(file, boxed), file.Close())
}
