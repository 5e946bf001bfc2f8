package video

import (
	"bytes"
	"encoding/binary"
	"io"
	"os"
)

// constancy tells how a stream's parameters, which hold its size and colours, vary between keyframes.
type constancy int

const (
	constant constancy = iota
	// restated parameters change, but each keyframe can be decoded with its own or the file's.
	restated
	// inherited parameters come from some keyframe before, so that splicing would decode with the wrong ones.
	inherited
)

// constancy reads the start of each keyframe, which is far quicker than decoding it.
func (x *index) constancy(path string) (constancy, error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	c, _ := newCodec(x.Stream.Codec, x.Stream.Config)
	found, usual, strayed := constant, c.header, false
	head := make([]byte, 4<<10)
	for i, p := range x.Packets {
		if !p.Key {
			continue
		}
		n, _ := io.NewSectionReader(file, x.start(p), int64(p.Size)).ReadAt(head, 0) // damage is for the decoder to report
		own := c.parameters(head[:n])
		switch {
		case own == nil && strayed:
			return inherited, nil
		case i == 0 && c.lengthSize == 0:
			usual = bytes.Clone(own)
		case own != nil:
			strayed = !bytes.Contains(usual, own)
		}
		if strayed {
			found = restated
		}
	}
	return found, nil
}

// parameters finds the sequence header in the start of a keyframe, or gives nil.
func (c *codec) parameters(head []byte) []byte {
	const vp9Header, h264SPS, hevcSPS = 9, 7, 33
	switch c.fourCC {
	case vp90:
		return head[:min(len(head), vp9Header)]
	case av01:
		return av1SequenceHeader(head)
	}
	sps := byte(h264SPS)
	if c.fourCC == hevc {
		sps = hevcSPS
	}
	units, _ := c.units(head) // the last is cut off
	for _, unit := range units {
		if c.kind(unit) == sps {
			return unit
		}
	}
	return nil
}

func av1SequenceHeader(units []byte) []byte {
	const sequenceHeader = 1
	for len(units) > 2 {
		kind, extension := units[0]>>3&15, units[0]>>2&1
		rest := units[1+extension:]
		size, n := binary.Uvarint(rest)
		if n <= 0 || size > uint64(len(rest)-n) {
			return nil
		}
		if kind == sequenceHeader {
			return rest[n:][:size]
		}
		units = rest[n:][size:]
	}
	return nil
}
