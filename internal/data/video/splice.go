package video

import (
	"bufio"
	"cmp"
	"encoding/binary"
	"io"
	"iter"
	"slices"
)

// stretch is the packets from a keyframe up to the last one that some wanted frames need.
type stretch struct {
	first, last int
	frames      []int
}

// stretches covers sorted frames, in order and without overlap.
func (x *index) stretches(frames []int) []stretch {
	var each, merged []stretch
	for _, n := range frames {
		s := stretch{first: int(x.Holder[n]), last: int(x.Holder[n]), frames: []int{n}}
		// A frame that shows before the keyframe that it follows leans on the group before.
		for s.first > 0 && (!x.Packets[s.first].Key || x.Packets[s.first].PTS > x.Shown[n]) {
			s.first--
		}
		each = append(each, s)
	}
	slices.SortStableFunc(each, func(a, b stretch) int { return cmp.Compare(a.first, b.first) })
	for _, s := range each {
		if n := len(merged) - 1; n >= 0 && s.first <= merged[n].last {
			merged[n].last, merged[n].frames = max(merged[n].last, s.last), append(merged[n].frames, s.frames...)
		} else {
			merged = append(merged, s)
		}
	}
	return merged
}

// splicer writes stretches of a file as one IVF stream, the simplest container that has timestamps.
// Wanted frames get odd timestamps and the rest even ones, which is all that the decoder is told.
type splicer struct {
	index *index
	codec codec
	file  io.ReaderAt
}

const maxPacket = 256 << 20

// start is where a packet's own bytes lie in the file.
func (x *index) start(p packet) int64 {
	if x.Stream.Container == "matroska" {
		return p.Pos + 4 // a block starts with its track, time and flags
	}
	return p.Pos
}

// read gives a packet's bytes, in buf if they fit.
func (s splicer) read(at int, buf []byte) ([]byte, error) {
	p := s.index.Packets[at]
	if p.Size < 0 || p.Size > maxPacket {
		return nil, errBadPacket
	}
	buf = slices.Grow(buf[:0], int(p.Size))[:p.Size]
	_, err := s.file.ReadAt(buf, s.index.start(p))
	return buf, err
}

func (s splicer) write(w io.Writer, stretches iter.Seq[stretch]) error {
	const headerSize, frameHeaderSize = 32, 12
	out, le := bufio.NewWriterSize(w, 32<<10), binary.LittleEndian
	header := append([]byte{'D', 'K', 'I', 'F', 0, 0, headerSize, 0}, s.codec.fourCC...)
	header = le.AppendUint16(le.AppendUint16(header, uint16(s.index.Stream.Width)), uint16(s.index.Stream.Height))
	header = le.AppendUint64(le.AppendUint32(le.AppendUint32(header, 50), 1), 0) // ticks a second, then an unknown length
	_, err := out.Write(header)

	var raw []byte
	var elapsed uint64
	frame := make([]byte, frameHeaderSize)
	for part := range stretches {
		for i, pts := range s.timestamps(part) {
			raw, err = s.read(part.first+i, raw)
			if err != nil {
				return err
			}
			frame, err = s.codec.appendPacket(frame[:frameHeaderSize], raw, i == 0, pts%2 == 1)
			if err != nil {
				return err
			}
			if size := len(frame) - frameHeaderSize; size > 0 {
				le.PutUint32(frame, uint32(size))
				le.PutUint64(frame[4:], elapsed+pts)
				if _, err := out.Write(frame); err != nil {
					return err
				}
			}
		}
		elapsed += 2 * uint64(part.last-part.first+1)
	}
	return cmp.Or(err, out.Flush())
}

// timestamps numbers a stretch's packets 0, 2, 4 in the order of showing, and adds 1 to the wanted ones.
func (s splicer) timestamps(part stretch) []uint64 {
	stamps := make([]uint64, part.last-part.first+1)
	for rank, at := range s.index.byTime(part.first, part.last) {
		stamps[int(at)-part.first] = 2 * uint64(rank)
	}
	for _, n := range part.frames {
		stamps[int(s.index.Holder[n])-part.first]++
	}
	return stamps
}
