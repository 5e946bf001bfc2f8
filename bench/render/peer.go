package main

import (
	"image"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/mesh"
	"rrbench/internal/sim/render"
)

// peerScene is all that any of the views could show. The peer draws no printed patterns, which spares it some work.
type peerScene struct {
	Solids []*solid
	// Textures are RGBA, and square.
	Textures [][]byte
	Views    []peerView

	made     map[placement][]int
	textures map[*image.RGBA]int
}

type placement struct {
	mesh  *mesh.Mesh
	place mgl64.Mat4
}

// solid is a part's triangles of one texture, or all those that have none.
type solid struct {
	Points    []mgl64.Vec3
	UV        []mgl64.Vec2
	Triangles [][3]int32
	// Texture counts from 1, and is 0 for none.
	Texture int
}

type peerView struct {
	Eye, Gaze mgl64.Vec3
	// Present lists the solids of this moment, and Shown those that fill a pixel, with the robot and its own room.
	Present, Shown []int
}

func (t tour) forPeer() *peerScene {
	peer := &peerScene{Textures: [][]byte{}, made: map[placement][]int{}, textures: map[*image.RGBA]int{nil: 0}}
	for _, state := range t.states {
		v := peerView{Eye: state.Robot.Eye(), Gaze: state.Robot.Gaze}
		shown := map[render.Owner]bool{{Kind: render.Robot}: true, {Kind: render.Room, Index: t.scene.House.RoomAt(state.Robot.At)}: true}
		for _, owner := range t.renderer.Mask(state, journal.Exo1) {
			shown[owner] = true
		}
		for _, part := range t.renderer.Parts(state) {
			if part.ShutAway {
				continue
			}
			solids := peer.add(t.renderer, part)
			v.Present = append(v.Present, solids...)
			if shown[part.Owner] {
				v.Shown = append(v.Shown, solids...)
			}
		}
		peer.Views = append(peer.Views, v)
	}
	return peer
}

func (p *peerScene) add(r *render.Renderer, part render.Part) []int {
	key := placement{part.Mesh, part.Place}
	if p.made[key] != nil {
		return p.made[key]
	}
	byTexture := map[int]*solid{}
	for i, surface := range r.Surfaces(part) {
		var picture *image.RGBA
		if surface.Pattern == "" {
			picture = surface.Picture()
		}
		texture := p.texture(picture)
		if byTexture[texture] == nil {
			byTexture[texture] = &solid{Texture: texture}
			p.made[key] = append(p.made[key], len(p.Solids))
			p.Solids = append(p.Solids, byTexture[texture])
		}
		byTexture[texture].add(&part.Mesh.Patches[i], part.Place)
	}
	return p.made[key]
}

func (p *peerScene) texture(picture *image.RGBA) int {
	if _, known := p.textures[picture]; !known {
		p.Textures = append(p.Textures, picture.Pix)
		p.textures[picture] = len(p.Textures)
	}
	return p.textures[picture]
}

func (s *solid) add(patch *mesh.Patch, place mgl64.Mat4) {
	first := int32(len(s.Points))
	for _, point := range patch.Points {
		s.Points = append(s.Points, mgl64.TransformCoordinate(point, place))
	}
	if s.Texture > 0 {
		s.UV = append(s.UV, patch.UV...)
	}
	for _, t := range patch.Triangles {
		if place.Det() < 0 {
			t[1], t[2] = t[2], t[1]
		}
		s.Triangles = append(s.Triangles, [3]int32{first + t[0], first + t[1], first + t[2]})
	}
}
