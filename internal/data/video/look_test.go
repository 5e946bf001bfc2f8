package video

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/data/video/videotest"
	"rrbench/internal/sys/expect"
)

// paint is a way to store the colour red.
type paint struct {
	// signal is red as R'G'B' in the file's own primaries and transfer, worked out from the standards' formulas.
	signal string
	// matrix and levels make the samples, and tags describe them.
	matrix, levels, tags string
}

var (
	red = color.RGBA{200, 30, 30, 255}

	untagged601 = paint{"c81e1e", "bt601", "tv", ""}
	untagged709 = paint{"c81e1e", "bt709", "tv", ""}
	tagged601   = paint{"c81e1e", "bt601", "tv", "-colorspace smpte170m -color_primaries smpte170m -color_trc smpte170m"}
	tagged709   = paint{"c81e1e", "bt709", "tv", "-colorspace bt709 -color_primaries bt709 -color_trc bt709"}
	full601     = paint{"c81e1e", "bt601", "pc", "-colorspace bt470bg -color_range pc"}
	full709     = paint{"c81e1e", "bt709", "pc", "-colorspace bt709 -color_range pc"}
	displayP3   = paint{"b83229", "bt709", "tv", "-colorspace bt709 -color_primaries smpte432 -color_trc bt709"}
	wideSDR     = paint{"a34029", "bt2020", "tv", "-colorspace bt2020nc -color_primaries bt2020 -color_trc bt2020-10"}
	hdrHLG      = paint{"9c3d28", "bt2020", "tv", "-colorspace bt2020nc -color_primaries bt2020 -color_trc arib-std-b67"}
	hdrPQ       = paint{"7a4e3d", "bt2020", "tv", "-colorspace bt2020nc -color_primaries bt2020 -color_trc smpte2084"}
)

// clip encodes 4 frames of the paint, with the top left quarter black.
func (p paint) clip(t *testing.T, path, size, options string) {
	t.Helper()
	source := fmt.Sprintf("color=0x%s:s=%s:r=10:d=0.4,format=rgb24,drawbox=0:0:iw/2:ih/2:black:fill", p.signal, size)
	scale := fmt.Sprintf("scale=out_color_matrix=%s:out_range=%s", p.matrix, p.levels)
	if shape, rest, ok := strings.Cut(options, ";"); ok {
		scale, options = scale+","+shape, rest
	}
	videotest.FFmpeg(t, nil, append(strings.Fields("-f lavfi -i "+source+" -vf "+scale+" -pix_fmt yuv420p "+p.tags+" "+options), path)...)
}

// expectRed checks a frame's size, and its colour in the corner opposite the black one.
func expectRed(t *testing.T, jpeg []byte, size image.Point, corner image.Point) {
	t.Helper()
	picture := videotest.Decode(t, jpeg)
	at := image.Pt(size.X*(1+2*corner.X)/4, size.Y*(1+2*corner.Y)/4)
	got := color.RGBAModel.Convert(picture.At(at.X, at.Y)).(color.RGBA)
	off := max(math.Abs(float64(got.R)-float64(red.R)), math.Abs(float64(got.G)-float64(red.G)), math.Abs(float64(got.B)-float64(red.B)))
	black := color.GrayModel.Convert(picture.At(size.X-at.X, size.Y-at.Y)).(color.Gray)
	if picture.Bounds().Size() != size || off > 7 || black.Y > 7 {
		t.Errorf("size %v, red %v and black %v; want size %v", picture.Bounds().Size(), got, black, size)
	}
}

var bottomRight, bottomLeft = image.Pt(1, 1), image.Pt(0, 1)

const tenBits = " -pix_fmt yuv420p10le "

func TestColoursAreThoseOfAPlayer(t *testing.T) {
	videotest.Need(t)
	for name, c := range map[string]struct {
		paint         paint
		size, options string
		corrected     bool
	}{
		"untagged.mp4":     {untagged601, "128x72", x264, false},
		"untagged-hd.mp4":  {untagged709, "1280x720", x264, true},
		"untagged-hd.webm": {untagged709, "1280x720", vp9, true},
		"601-hd.mp4":       {tagged601, "1280x720", x264 + "-movflags -write_colr", false},
		"709.mp4":          {tagged709, "128x72", x264, false},
		"709-wide.mp4":     {tagged709, "64x72", "setsar=2;" + x264, false},
		"709-full.mp4":     {full709, "128x72", x264, false},
		"601-full.webm":    {full601, "128x72", vp9, false},
		"p3.mov":           {displayP3, "128x72", x264, true},
		"2020.mkv":         {wideSDR, "128x72", x264 + tenBits, true},
		"hlg.mov":          {hdrHLG, "128x72", x265 + tenBits, true},
		"hlg.mp4":          {hdrHLG, "128x72", x264 + tenBits, true},
		"hlg.ts":           {hdrHLG, "128x72", x264 + tenBits, true},
		"pq.webm":          {hdrPQ, "128x72", vp9 + tenBits, true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), name)
			c.paint.clip(t, path, c.size, c.options)
			f := expect.Value(Open(t.Context(), path, 128))
			expectRed(t, expect.Value(f.JPEG(t.Context(), 1))[0], image.Pt(128, 72), bottomRight)
			if got := expect.Value(Corrected(t.Context(), path)); got != c.corrected {
				t.Errorf("corrected: %v", got)
			}
		})
	}
}

func TestHighlightsKeepTheirOrderAndHue(t *testing.T) {
	m, last := newToneMap(Look{Transfer: pq, Primaries: "bt709"}, image.Point{}), 0.0
	for _, nits := range []float64{100, 203, 400, 1000, 10000} {
		light := nits / referenceWhite
		shown := m.show([3]float64{light, light / 2, 0})
		if shown[0] <= last || shown[0] > 1 || math.Abs(shown[0]/shown[1]-2) > 1e-9 {
			t.Errorf("%g cd/m² shows as %v, after %v", nits, shown, last)
		}
		last = shown[0]
	}
}

func TestTheLookMayChangeInMidFile(t *testing.T) {
	videotest.Need(t)
	for name, c := range map[string]struct{ part, options string }{
		"h264.mp4": {".ts", x264}, "turned.mp4": {".ts", x264}, "h264.ts": {".ts", x264},
		"hevc.mkv": {".ts", x265}, "vp9.mkv": {".ivf", vp9}, "av1.mp4": {".ivf", av1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir, list := t.TempDir(), ""
			parts := []struct {
				paint         paint
				size, options string
			}{{tagged709, "128x72", ""}, {full601, "72x128", ""}, {tagged601, "128x72", ""}, {hdrHLG, "96x96", tenBits}, {tagged709, "128x72", ""}}
			if name == "vp9.mkv" {
				parts = parts[:3] // its stream has no tags for HDR
			}
			for i, part := range parts {
				part.paint.clip(t, filepath.Join(dir, fmt.Sprint(i, c.part)), part.size, c.options+" "+part.options)
				list += fmt.Sprintf("file %d%s\nduration 0.4\n", i, c.part)
			}
			path := filepath.Join(dir, name)
			overwrite(t, path+".txt", []byte(list))
			videotest.FFmpeg(t, nil, "-f", "concat", "-i", path+".txt", "-c", "copy", path)
			if name == "turned.mp4" {
				setMatrix(t, path, []int32{0, 1, 0, -1, 0})
			}
			f := open(t, path)
			frames := []int{3, 4, 7, 8, 12, 19}
			frames = slices.DeleteFunc(frames, func(n int) bool { return n >= 4*len(parts) })
			for i, jpeg := range expect.Value(f.JPEG(t.Context(), frames...)) {
				var size image.Point
				_, _ = fmt.Sscanf(parts[frames[i]/4].size, "%dx%d", &size.X, &size.Y)
				if name == "turned.mp4" {
					expectRed(t, jpeg, image.Pt(size.Y, size.X), bottomLeft)
				} else {
					expectRed(t, jpeg, size, bottomRight)
				}
			}
			if spliced := f.index.Packets != nil; !f.index.corrected() || spliced == (name == "h264.ts") {
				t.Errorf("corrected: %v, spliced: %v", f.index.corrected(), spliced)
			}
		})
	}
}

func TestAShapeThatTheTrackHeaderDoesNotTell(t *testing.T) {
	videotest.Need(t)
	path := filepath.Join(t.TempDir(), "clip.mp4")
	edited := func(options string, edit func(data []byte)) []byte {
		tagged709.clip(t, path, "64x72", options)
		data := expect.Value(os.ReadFile(path))
		edit(data)
		overwrite(t, path, data)
		if !expect.Value(Corrected(t.Context(), path)) {
			t.Error("not reported as corrected")
		}
		return expect.Value(open(t, path).JPEG(t.Context(), 1))[0]
	}
	stretchedByTheStream := edited("setsar=2;"+x264, func(data []byte) {
		copy(data[bytes.LastIndex(data, []byte("pasp")):], "free")
		binary.BigEndian.PutUint32(data[bytes.LastIndex(data, []byte("tkhd"))+80:], 64<<16)
	})
	expectRed(t, stretchedByTheStream, image.Pt(128, 72), bottomRight)
	turnedByTheMovie := edited(x264, func(data []byte) {
		for i, value := range []int32{0, 1, 0, -1, 0} {
			binary.BigEndian.PutUint32(data[bytes.LastIndex(data, []byte("mvhd"))+40+4*i:], uint32(value<<16))
		}
	})
	expectRed(t, turnedByTheMovie, image.Pt(72, 64), bottomLeft)
}

func TestATurnedHDRClipWithWidePixels(t *testing.T) {
	videotest.Need(t)
	path := filepath.Join(t.TempDir(), "clip.mov")
	hdrHLG.clip(t, path, "64x72", "setsar=2;"+x265+tenBits)
	setMatrix(t, path, []int32{0, 1, 0, -1, 0})
	expectRed(t, expect.Value(open(t, path).JPEG(t.Context(), 1))[0], image.Pt(72, 128), bottomLeft)
}

func TestKeyframesThatLeanOnAnEarlierOneAreNotSpliced(t *testing.T) {
	config := []byte{1, 100, 0, 22, 255, 225, 0, 2, 0x67, 'a', 1, 0, 1, 0x68}
	keyframes := map[rune][]byte{'a': {0, 0, 0, 2, 0x67, 'a'}, 'b': {0, 0, 0, 2, 0x67, 'b'}, '-': {0, 0, 0, 2, 0x65, 0}}
	for carried, want := range map[string]constancy{"-a-": constant, "-bb": restated, "-ba-": restated, "-b-": inherited} {
		x, path := index{Stream: stream{Codec: "h264", Config: config}}, filepath.Join(t.TempDir(), "packets")
		var data []byte
		for _, parameters := range carried {
			x.Packets = append(x.Packets, packet{Pos: int64(len(data)), Size: 6, Key: true})
			data = append(data, keyframes[parameters]...)
		}
		overwrite(t, path, data)
		if got := expect.Value(x.constancy(path)); got != want {
			t.Errorf("keyframes that carry %s: %d, want %d", carried, got, want)
		}
	}
}

func BenchmarkToneMap(b *testing.B) {
	m, raw := newToneMap(Look{Transfer: hlg}, image.Pt(640, 360)), bytes.Repeat([]byte{0, 0x9c, 0, 0x3d, 0, 0x28}, 640*360)
	for b.Loop() {
		expect.Value(m.jpeg(raw))
	}
}
