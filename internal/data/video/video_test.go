package video

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/data/video/videotest"
)

const (
	x264      = "-c:v libx264 -preset veryfast -g 20 -sc_threshold 0 -bf 3 -b_strategy 0 "
	x265      = "-c:v libx265 -preset ultrafast -x265-params log-level=none:keyint=20:min-keyint=20:scenecut=0:pools=1"
	vp9       = "-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -g 20 "
	av1       = "-c:v libaom-av1 -usage realtime -cpu-used 8 -g 20 "
	irregular = "-vf setpts=N+floor(N/7)*3 -fps_mode passthrough "
)

// traps are clips of 70 frames, some then copied with options before and after the input.
var traps = []struct {
	name, encode, before, after, copyAs string
	// matrix starts the track's display matrix.
	matrix    []int32
	fromStart bool
}{
	{name: "b-frames.mp4", encode: x264},
	{name: "b-frames.mov", encode: x264},
	{name: "b-frames.mkv", encode: x264},
	{name: "open-groups.mp4", encode: x264 + "-x264-params open-gop=1"},
	{name: "fragments.mp4", encode: x264 + "-movflags frag_keyframe+empty_moov"},
	{name: "ten-bits.mp4", encode: x264 + "-pix_fmt yuv420p10le"},
	{name: "with-sound.mkv", encode: x264, before: "-f lavfi -i sine=d=7", after: "-map 0 -map 1", copyAs: ".mkv"},
	{name: "variable-rate.mp4", encode: x264 + irregular},
	{name: "late-start.mp4", encode: x264 + "-output_ts_offset 3.3"},
	{name: "late-start.mkv", encode: x264 + "-output_ts_offset 3.3"},
	{name: "edit-list.mp4", encode: x264, before: "-ss 2.7", copyAs: ".mp4"},
	{name: "turned-left.mp4", encode: x264, matrix: []int32{0, -1, 0, 1, 0}},
	{name: "turned-right.mov", encode: x264, matrix: []int32{0, 1, 0, -1, 0}},
	{name: "upside-down.mp4", encode: x264, matrix: []int32{-1, 0, 0, 0, -1}},
	{name: "mirrored.mp4", encode: x264, matrix: []int32{-1, 0, 0, 0, 1}},
	{name: "mirrored-and-turned.mp4", encode: x264, matrix: []int32{0, 1, 0, 1, 0}},
	{name: "hevc.mp4", encode: x265},
	{name: "hevc-closed.mkv", encode: x265 + ":open-gop=0"},
	{name: "vp9.webm", encode: vp9},
	{name: "vp9-variable-rate.mp4", encode: vp9 + irregular},
	{name: "av1.mp4", encode: "-c:v libaom-av1 -cpu-used 8 -g 20"},
	{name: "av1.webm", encode: av1},
	{name: "intra-refresh.mp4", encode: x264 + "-intra-refresh 1", fromStart: true},
	{name: "undecodable-start.mp4", encode: x264, after: "-ss 0.7 -copyinkf", copyAs: ".mkv", fromStart: true},
	{name: "cut-in-open-group.mp4", encode: x265, before: "-ss 2.1", copyAs: ".mkv", fromStart: true},
	{name: "times-ignore-b-frames.h264", encode: x264, copyAs: ".mp4", fromStart: true},
	{name: "transport.ts", encode: x264, fromStart: true},
	{name: "other-codec.avi", encode: "-c:v mpeg4 -q:v 2 -bf 2", fromStart: true},
}

func TestFramesEqualAPlainFullDecode(t *testing.T) {
	videotest.Need(t)
	t.Setenv("RRBENCH_CACHE_MB", "0")
	for _, trap := range traps {
		t.Run(trap.name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), trap.name)
			videotest.Clip(t, path, 0, 70, strings.Fields(trap.encode)...)
			if trap.copyAs != "" {
				videotest.FFmpeg(t, nil, slices.Concat(strings.Fields(trap.before), []string{"-i", path, "-c", "copy"},
					strings.Fields(trap.after), []string{path + trap.copyAs})...)
				path += trap.copyAs
			}
			if trap.matrix != nil {
				setMatrix(t, path, trap.matrix)
			}
			f := open(t, path)
			want := decodePlainly(t, path)
			if trap.matrix != nil && videotest.Number(want[5]) == 5 {
				t.Fatal("the clip is not turned")
			}
			if f.Frames != len(want) {
				t.Fatalf("%d frames, but a plain decode gives %d", f.Frames, len(want))
			}
			shuffled := rand.New(rand.NewPCG(1, 2)).Perm(f.Frames)
			for _, frames := range [][]int{shuffled, append(shuffled[:5:5], 0, 19, 19, f.Frames-1)} {
				got, err := f.JPEG(t.Context(), frames...)
				if err != nil {
					t.Fatal(err)
				}
				for i, n := range frames {
					if off := difference(videotest.Decode(t, got[i]), want[n]); off > 3 {
						t.Errorf("frame %d is off by %.1f shades, and shows number %d", n, off, videotest.Number(videotest.Decode(t, got[i])))
					}
				}
			}
			if !trap.fromStart {
				if f.index.Packets == nil {
					t.Fatal("the packets were not indexed")
				}
				if _, err := f.decodeSpliced(t.Context(), []int{5, 22, f.Frames - 2}); err != nil {
					t.Errorf("splicing failed, which makes reading slow: %v", err)
				}
			}
		})
	}
}

// setMatrix edits the file, as ffmpeg's options for rotation differ between versions.
func setMatrix(t *testing.T, path string, matrix []int32) {
	data, _ := os.ReadFile(path)
	at := bytes.LastIndex(data, []byte("tkhd")) + 44
	for i, value := range matrix {
		binary.BigEndian.PutUint32(data[at+4*i:], uint32(value<<16))
	}
	overwrite(t, path, data)
}

func open(t testing.TB, path string) *File {
	t.Helper()
	f, err := Open(t.Context(), path, 0)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// decodePlainly shares no code with the package: ffmpeg decodes and turns every frame, and says its size.
func decodePlainly(t *testing.T, path string) []*image.Gray {
	raw := bytes.NewBuffer(videotest.FFmpeg(t, nil, "-i", path, "-fps_mode", "passthrough", "-c:v", "pgm", "-pix_fmt", "gray", "-f", "image2pipe", "-"))
	var frames []*image.Gray
	for raw.Len() > 0 {
		var size image.Point
		if _, err := fmt.Fscanf(raw, "P5\n%d %d\n255\n", &size.X, &size.Y); err != nil {
			t.Fatal(err)
		}
		frames = append(frames, &image.Gray{Pix: raw.Next(size.X * size.Y), Stride: size.X, Rect: image.Rectangle{Max: size}})
	}
	return frames
}

// difference is the mean difference in shade. One wrong bit of the number alone makes it over 5.
func difference(got image.Image, want *image.Gray) float64 {
	if got.Bounds() != want.Rect {
		return math.Inf(1)
	}
	planes, sum := got.(*image.YCbCr), 0.0
	for i, shade := range want.Pix {
		sum += math.Abs(float64(planes.Y[planes.YOffset(i%want.Stride, i/want.Stride)]) - float64(shade))
	}
	return sum / float64(len(want.Pix))
}

func TestClock(t *testing.T) {
	videotest.Need(t)
	dir := t.TempDir()
	rounded, variable := filepath.Join(dir, "rounded.mkv"), filepath.Join(dir, "variable.mp4")
	videotest.Clip(t, rounded, 0, 20, strings.Fields(x264+"-vf settb=1/30,setpts=N -r 30 -output_ts_offset 3.3")...)
	if f := open(t, rounded); f.FPS != 30 || f.Times != nil {
		t.Errorf("times rounded to milliseconds gave the rate %v and times %v", f.FPS, f.Times)
	}
	videotest.Clip(t, variable, 0, 20, strings.Fields(x264+irregular)...)
	if f := open(t, variable); f.Frames != 20 || math.Abs(f.Times[6]-0.6) > 1e-9 || math.Abs(f.Times[7]-1) > 1e-9 {
		t.Errorf("a variable rate gave the times %v", f.Times)
	}
}
