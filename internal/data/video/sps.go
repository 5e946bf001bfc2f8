package video

import (
	"bytes"
	"slices"
)

// sequence is what an H.264 configuration says of its frames.
type sequence struct {
	// progressive tells that no packet can be half of a frame.
	progressive bool
	// stretched tells that the pixels may not be square.
	stretched bool
	colours   colourCodes
}

// colourCodes are those of ITU-T H.273.
type colourCodes struct{ primaries, transfer, matrix byte }

const unspecified = 2

// readSequence follows the sequence parameter set as far as its colours. It calls the rarer ways there not progressive.
func readSequence(config []byte) sequence {
	const spsAt = 8
	if len(config) < spsAt+4 || config[5]&31 != 1 {
		return sequence{}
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
			return sequence{}
		}
	}
	sps.skip(1)
	if sps.number() != 0 { // the type of picture order
		return sequence{}
	}
	sps.skip(2)
	sps.bit()
	sps.skip(2)
	s := sequence{progressive: sps.bit(), colours: colourCodes{unspecified, unspecified, unspecified}}
	sps.bit()
	if sps.bit() { // the crop
		sps.skip(4)
	}
	if sps.bit() {
		s.readUsability(&sps)
	}
	return s
}

// readUsability reads the start of the VUI.
func (s *sequence) readUsability(vui *bitReader) {
	if vui.bit() {
		const square, spelledOut = 1, 255
		shape := vui.bits(8)
		s.stretched = shape > square
		if shape == spelledOut {
			vui.bits(32)
		}
	}
	if vui.bit() { // overscan
		vui.bit()
	}
	if !vui.bit() {
		return
	}
	vui.bits(4) // the format and the range, which the decoder passes on
	if vui.bit() {
		s.colours = colourCodes{byte(vui.bits(8)), byte(vui.bits(8)), byte(vui.bits(8))}
	}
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

func (r *bitReader) bits(count int) (value uint32) {
	for range count {
		value <<= 1
		if r.bit() {
			value++
		}
	}
	return value
}

// number reads an Exp-Golomb code.
func (r *bitReader) number() uint32 {
	zeros := 0
	for zeros < 31 && !r.bit() {
		zeros++
	}
	return 1<<zeros - 1 + r.bits(zeros)
}

func (r *bitReader) skip(numbers int) {
	for range numbers {
		r.number()
	}
}
