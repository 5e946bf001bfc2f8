package generate

import "rrbench/internal/sim/house"

// TryOnce plays and certifies one take of a family, with no second try.
func TryOnce(f Family, contexts int, h *house.House, seed uint64) error {
	p := production{families: map[string]Family{f.Name(): f}}
	_, err := p.try(take{script: f.Script(), contexts: contexts}, h, seed)
	return err
}
