package video

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/abema/go-mp4"
)

// boxes holds the payloads of a track's boxes, by type.
type boxes map[string][]byte

// maxTable is the size of the largest table of a video with maxFrames frames.
const maxTable = 12*maxFrames + 8

// readMP4 gives the boxes of a file's only video track, or nil if it is no plain mp4 or mov.
// It also finds a file that was cut exactly between two packets, of which ffprobe says nothing.
func readMP4(path string) (track boxes, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	size, _ := file.Seek(0, io.SeekEnd)
	var videos []boxes
	var movieHeader []byte
	current, plain := boxes{}, true
	_, err = mp4.ReadBoxStructure(file, func(h *mp4.ReadHandle) (any, error) {
		box, name := h.BoxInfo, string(h.BoxInfo.Type[:])
		switch overruns := box.Size > uint64(size)-box.Offset; {
		case overruns && name == "mdat":
			return nil, errCutShort
		case overruns || box.Size < box.HeaderSize || len(h.Path) > 8:
			return nil, errors.ErrUnsupported
		}
		switch name {
		case "trak":
			current = boxes{}
			_, err := h.Expand()
			if current["vmhd"] != nil {
				videos = append(videos, current)
			}
			return nil, err
		case "moov", "edts", "mdia", "minf", "stbl":
			return h.Expand()
		case "stsd", "avc1":
			current[name] = payload(file, box)
			return h.Expand()
		case "mvhd":
			movieHeader = payload(file, box)
		case "mvex":
			plain = false
		default:
			if len(h.Path) > 2 {
				current[name] = payload(file, box)
			}
		}
		return nil, nil
	})
	if errors.Is(err, errCutShort) {
		return nil, err
	}
	if err != nil || !plain || len(videos) != 1 {
		return nil, nil //nolint:nilerr // whatever else is odd is left to ffprobe
	}
	videos[0]["mvhd"] = movieHeader
	return videos[0], nil
}

func payload(file io.ReaderAt, box mp4.BoxInfo) []byte {
	data := make([]byte, min(box.Size-box.HeaderSize, maxTable))
	n, _ := file.ReadAt(data, int64(box.Offset+box.HeaderSize))
	return data[:n]
}

// word gives a box's nth 32-bit number, or 0 past its end.
func (b boxes) word(box string, n int) int64 {
	if data := b[box]; len(data) >= 4*n+4 {
		return int64(binary.BigEndian.Uint32(data[4*n:]))
	}
	return 0
}

// rows is the length of a table whose rows have so many words, as far as its box holds them.
func (b boxes) rows(box string, words int) int {
	return int(min(b.word(box, 1), int64(max(0, len(b[box])-8)/(4*words))))
}

// index reads the commonest kind of file without the two starts of ffprobe, which take longer than
// decoding a few frames. That is upright H.264 with B-frames and square pixels, shown whole.
func (b boxes) index() (x *index, ok bool) {
	const unit, matrixAt, sizeAt = 1 << 16, 10, 19
	width, height := b.word("avc1", 6)/unit, b.word("avc1", 6)%unit
	timescale, frames := b.word("mdhd", 3), b.word("stsz", 2)
	usual := b.word("stsd", 1) == 1 && b.word("mdhd", 0) == 0 && b.word("mvhd", 0) == 0 && timescale > 0 &&
		b.word("tkhd", matrixAt) == unit && b.word("tkhd", matrixAt+1) == 0 && b.word("tkhd", matrixAt+4) == unit &&
		b.word("tkhd", sizeAt) == width*unit && b.word("tkhd", sizeAt+1) == height*unit && b.word("pasp", 0) == b.word("pasp", 1) &&
		min(width, height) > 0 && max(width, height) <= maxSide && b["clap"] == nil && readSequence(b["avcC"]).progressive &&
		b["ctts"] != nil && b.word("stsz", 1) == 0 && frames > 0 && frames <= maxFrames && len(b["stsz"]) >= 12+4*int(frames)
	if !usual {
		return nil, false
	}
	x = &index{Packets: make([]packet, frames), Stream: stream{
		Codec: "h264", Container: "mov", Look: b.look(int(width), int(height)), Config: b["avcC"], Reorders: 1,
		TimeBase: fmt.Sprint("1/", timescale), Rate: fmt.Sprint(timescale, "/", b.word("stts", 3)),
	}}
	duration, timed := b.timePackets(x.Packets)
	x.Stream.MeanRate = fmt.Sprint(frames*timescale, "/", duration)
	return x, timed && b.placePackets(x.Packets) && x.packetsAreFrames() && b.showsAll(x.Shown)
}

// headerTellsShape tells that neither the movie's matrix nor the stream itself changes the track's shape.
func (b boxes) headerTellsShape() bool {
	const unit, matrixAt = 1 << 16, 9
	upright := b.word("mvhd", matrixAt) == unit && b.word("mvhd", matrixAt+1) == 0 && b.word("mvhd", matrixAt+4) == unit
	return upright && !readSequence(b["avcC"]).stretched
}

// ffprobe's names for the colour codes that make a difference.
var (
	primariesNames = map[byte]string{1: "bt709", 9: "bt2020", 11: "smpte431", 12: "smpte432"}
	transferNames  = map[byte]string{1: "bt709", 16: pq, 18: hlg}
	matrixNames    = map[byte]string{0: "gbr", 1: "bt709", 4: "fcc", 5: "bt470bg", 6: "smpte170m", 7: "smpte240m", 9: "bt2020nc", 10: "bt2020c"}
)

// look takes each colour tag from the container, or else from the stream.
func (b boxes) look(width, height int) Look {
	look := Look{Width: width, Height: height}
	inner, outer := readSequence(b["avcC"]).colours, colourCodes{unspecified, unspecified, unspecified}
	if colour := b["colr"]; len(colour) >= 10 && bytes.HasPrefix(colour, []byte("ncl")) {
		outer = colourCodes{colour[5], colour[7], colour[9]}
		if len(colour) > 10 && colour[10]&0x80 != 0 {
			look.Range = "pc"
		}
	}
	look.Primaries = cmp.Or(primariesNames[outer.primaries], primariesNames[inner.primaries])
	look.Transfer = cmp.Or(transferNames[outer.transfer], transferNames[inner.transfer])
	look.Matrix = cmp.Or(matrixNames[outer.matrix], matrixNames[inner.matrix])
	return look
}

func (b boxes) timePackets(packets []packet) (duration int64, ok bool) {
	// expand goes through a table of counts and values.
	expand := func(box string, use func(p *packet, value int64)) bool {
		rest := packets
		for row := range b.rows(box, 2) {
			count := b.word(box, 2+2*row)
			if count > int64(len(rest)) {
				return false
			}
			for i := range count {
				use(&rest[i], int64(int32(b.word(box, 3+2*row))))
			}
			rest = rest[count:]
		}
		return len(rest) == 0
	}
	ok = expand("stts", func(p *packet, delta int64) { p.PTS, duration = duration, duration+delta }) &&
		expand("ctts", func(p *packet, offset int64) { p.PTS += offset })
	for row := range b.rows("stss", 1) {
		if n := b.word("stss", 2+row) - 1; n >= 0 && n < int64(len(packets)) {
			packets[n].Key = true
		}
	}
	return duration, ok
}

func (b boxes) placePackets(packets []packet) bool {
	n, run, runs := 0, 0, b.rows("stsc", 3)
	for chunk := range max(b.rows("stco", 1), b.rows("co64", 2)) {
		at := b.word("stco", 2+chunk) | b.word("co64", 2+2*chunk)<<32 | b.word("co64", 3+2*chunk)
		if run+1 < runs && b.word("stsc", 2+3*(run+1)) == int64(chunk+1) {
			run++
		}
		for range min(b.word("stsc", 3+3*run), int64(len(packets)-n)) {
			packets[n].Pos, packets[n].Size = at, int32(b.word("stsz", 3+n))
			at, n = at+b.word("stsz", 3+n), n+1
		}
	}
	return n == len(packets)
}

// showsAll tells whether the edit list, if any, is one span that holds every frame.
func (b boxes) showsAll(shown []int64) bool {
	if b["elst"] == nil {
		return true
	}
	start, length := b.word("elst", 3), float64(b.word("elst", 2))/float64(b.word("mvhd", 3))
	return b.word("elst", 0) == 0 && b.word("elst", 1) == 1 && start == shown[0] &&
		float64(shown[len(shown)-1]-start+1) < length*float64(b.word("mdhd", 3))
}
