package world

import (
	"math"
	"slices"
	"sort"

	"github.com/go-gl/mathgl/mgl64"
)

const thousand = 1000

// key is a frame and four values in thousandths.
type key [5]int32

func newKey(frame int, v mgl64.Vec4) key {
	k := key{int32(frame)}
	for i, value := range v {
		k[i+1] = int32(math.Round(value * thousand))
	}
	return k
}

func (k key) frame() int { return int(k[0]) }

func (k key) values() mgl64.Vec4 {
	return mgl64.Vec4{float64(k[1]) / thousand, float64(k[2]) / thousand, float64(k[3]) / thousand, float64(k[4]) / thousand}
}

// track is keys in order of frame. Of several at one frame, the last holds from there on.
type track []key

func (t track) index(frame int) int {
	if n := len(t); t[n-1].frame() <= frame {
		return n - 1
	}
	return max(sort.Search(len(t), func(i int) bool { return t[i].frame() > frame })-1, 0)
}

func (t track) latest(frame int) key { return t[t.index(frame)] }

func (t track) at(frame int) mgl64.Vec4 {
	if len(t) == 0 {
		return mgl64.Vec4{}
	}
	i := t.index(frame)
	from := t[i].values()
	if i == len(t)-1 || frame <= t[i].frame() {
		return from
	}
	part := float64(frame-t[i].frame()) / float64(t[i+1].frame()-t[i].frame())
	return from.Add(t[i+1].values().Sub(from).Mul(part))
}

// glide keeps the last value until frame from, and reaches v at frame to.
func (t *track) glide(from, to int, v mgl64.Vec4) {
	last, next := key{}, newKey(to, v)
	if len(*t) > 0 {
		last = (*t)[len(*t)-1]
	}
	if len(*t) > 0 && last.values() == next.values() {
		return
	}
	if len(*t) == 0 || last.frame() < from {
		last[0] = int32(from)
		*t = append(*t, last)
	}
	*t = append(*t, next)
}

// step gives the id in the latest key of a track that changes in steps. Before any key it is None.
func (t track) step(frame int) int {
	if len(t) == 0 || frame < t[0].frame() {
		return None
	}
	return int(t.latest(frame)[1])
}

// clipped shares the keys, which never change; appending to a copy reallocates.
func clipped(tracks []track) []track {
	tracks = slices.Clone(tracks)
	for i := range tracks {
		tracks[i] = slices.Clip(tracks[i])
	}
	return tracks
}
