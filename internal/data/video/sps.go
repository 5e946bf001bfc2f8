package video

import (
	"bytes"
	"slices"
)

// progressive tells from an H.264 configuration that no packet can be half of a frame. It follows the
// sequence parameter set as far as frame_mbs_only_flag, and says no to the rarer ways there.
func progressive(config []byte) bool {
	const spsAt = 8
	if len(config) < spsAt+4 || config[5]&31 != 1 {
		return false
	}
	sps := bitReader{data: bytes.ReplaceAll(config[spsAt+4:], []byte{0, 0, 3}, []byte{0, 0})}
	sps.skip(1)
	if profile := config[spsAt+1]; !slices.Contains([]byte{66, 77, 88}, profile) {
		const fullChroma = 3
		if sps.number() == fullChroma {
			sps.bit()
		}
		sps.skip(2)
		sps.bit()
		if sps.bit() { // scaling lists follow
			return false
		}
	}
	sps.skip(1)
	if sps.number() != 0 { // the type of picture order
		return false
	}
	sps.skip(2)
	sps.bit()
	sps.skip(2)
	return sps.bit()
}

// bitReader gives zeros past the end.
type bitReader struct {
	data []byte
	at   int
}

func (r *bitReader) bit() bool {
	r.at++
	return r.at <= 8*len(r.data) && r.data[(r.at-1)/8]>>(7-(r.at-1)%8)&1 == 1
}

// number reads an Exp-Golomb code.
func (r *bitReader) number() uint32 {
	zeros, value := 0, uint32(1)
	for zeros < 31 && !r.bit() {
		zeros++
	}
	for range zeros {
		value <<= 1
		if r.bit() {
			value++
		}
	}
	return value - 1
}

func (r *bitReader) skip(numbers int) {
	for range numbers {
		r.number()
	}
}
