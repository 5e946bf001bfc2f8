package generate

import (
	"rrbench/internal/core/vocab"
	"rrbench/internal/sim/house"
)

// TryOnce plays and certifies one episode of a family, with no second try.
func TryOnce(f Family, contexts int, h *house.House, seed uint64) error {
	g := generator{vocab: vocab.Standard(), families: map[string]Family{f.Name(): f}}
	_, err := g.stage(episode{script: f.Script(), contexts: contexts}, h, seed)
	return err
}
