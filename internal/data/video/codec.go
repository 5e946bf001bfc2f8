package video

import (
	"errors"
	"slices"

	"golang.org/x/crypto/cryptobyte"
)

// codec knows just enough of a bitstream to splice stretches of it and to leave out frames.
type codec struct {
	// fourCC names the codec in an IVF stream, and header must come before each stretch.
	fourCC string
	header []byte
	// lengthSize is the bytes that give each NAL unit's length, and 0 where packets have no such units.
	lengthSize int
	// layers counts HEVC's temporal layers.
	layers int
}

const (
	h264 = "H264"
	hevc = "HEVC"
	vp90 = "VP90"
	av01 = "AV01"
)

var (
	startCode    = []byte{0, 0, 0, 1}
	errBadPacket = errors.New("a packet is damaged")
)

// newCodec reads a stream's configuration record (ISO/IEC 14496-15, and AV1's binding to it).
func newCodec(name string, config []byte) (c codec, known bool) {
	switch {
	case name == "vp9":
		return codec{fourCC: vp90}, true
	case name == "av1":
		if len(config) >= 4 && config[0]&0x80 != 0 {
			config = config[4:]
		}
		return codec{fourCC: av01, header: config}, true
	case name == "h264" && len(config) > 6 && config[0] == 1:
		c = codec{fourCC: h264, lengthSize: int(config[4]&3) + 1}
		rest := cryptobyte.String(config[6:])
		var count uint8
		known = c.readUnits(&rest, int(config[5]&31)) && rest.ReadUint8(&count) && c.readUnits(&rest, int(count))
	case name == "hevc" && len(config) > 22 && config[0] == 1:
		c = codec{fourCC: hevc, lengthSize: int(config[21]&3) + 1, layers: int(config[21] >> 3 & 7)}
		rest := cryptobyte.String(config[23:])
		known = true
		for range config[22] {
			var count uint16
			known = known && rest.Skip(1) && rest.ReadUint16(&count) && c.readUnits(&rest, int(count))
		}
	}
	return c, known
}

func (c *codec) readUnits(record *cryptobyte.String, count int) bool {
	for range count {
		var unit cryptobyte.String
		if !record.ReadUint16LengthPrefixed(&unit) {
			return false
		}
		c.header = append(append(c.header, startCode...), unit...)
	}
	return true
}

// units splits a packet into its NAL units, none of them empty. With an error come those before the damage.
func (c *codec) units(packet []byte) ([][]byte, error) {
	var units [][]byte
	for len(packet) > 0 {
		if len(packet) < c.lengthSize {
			return units, errBadPacket
		}
		var length uint64
		for _, b := range packet[:c.lengthSize] {
			length = length<<8 | uint64(b)
		}
		packet = packet[c.lengthSize:]
		if length == 0 || length > uint64(len(packet)) {
			return units, errBadPacket
		}
		units, packet = append(units, packet[:length]), packet[length:]
	}
	return units, nil
}

// The types of NAL unit that matter here.
const (
	h264Slice, h264IDR, h264SEI, h264Delimiter, h264Filler = 1, 5, 6, 9, 12

	hevcLastLeaf, hevcBLA, hevcCRA, hevcDelimiter, hevcFirstFiller = 14, 16, 21, 35, 38
)

func (c *codec) kind(unit []byte) byte {
	if c.fourCC == hevc {
		return unit[0] >> 1 & 63
	}
	return unit[0] & 31
}

// leaf tells whether no other frame can depend on this unit.
func (c *codec) leaf(unit []byte) bool {
	kind := c.kind(unit)
	if c.fourCC == hevc {
		topLayer := len(unit) > 1 && int(unit[1]&7) == c.layers
		return (kind <= hevcLastLeaf && kind%2 == 0 && topLayer) || kind == hevcDelimiter || kind >= hevcFirstFiller
	}
	unreferenced := unit[0]>>5&3 == 0
	return (kind == h264Slice && unreferenced) || kind == h264SEI || kind == h264Delimiter || kind == h264Filler
}

// resets tells whether a keyframe can follow any other stretch of the stream. One that
// opens an open group of H.264 cannot, and needs a fresh decoder.
func (c *codec) resets(keyframe []byte) bool {
	if c.fourCC != h264 {
		return true
	}
	units, _ := c.units(keyframe)
	return slices.ContainsFunc(units, func(unit []byte) bool { return c.kind(unit) == h264IDR })
}

// appendPacket adds a packet in the form that IVF carries, or nothing if it is unwanted and no
// other frame depends on it. first marks the keyframe that starts a stretch.
func (c *codec) appendPacket(out, packet []byte, first, wanted bool) ([]byte, error) {
	if first {
		out = append(out, c.header...)
	}
	if c.lengthSize == 0 {
		return append(out, packet...), nil
	}
	units, err := c.units(packet)
	if !first && !wanted && !slices.ContainsFunc(units, func(unit []byte) bool { return !c.leaf(unit) }) {
		return out, err
	}
	for _, unit := range units {
		if first && c.fourCC == hevc && c.kind(unit) == hevcCRA {
			unit[0] = unit[0]&0x81 | hevcBLA<<1 // the standard's own way to mark a splice
		}
		out = append(append(out, startCode...), unit...)
	}
	return out, err
}
