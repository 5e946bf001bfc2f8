package video

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/data/video/videotest"
)

func TestOwnIndexOfAnMP4EqualsFFprobes(t *testing.T) {
	videotest.Need(t)
	for options, usual := range map[string]bool{
		"":        true,
		irregular: true,
		"-profile:v main -movflags negative_cts_offsets+write_colr -colorspace bt709": true,
		"-flags +ildct": false,
		"-vf setsar=2":  false,
	} {
		path := filepath.Join(t.TempDir(), "clip.mp4")
		videotest.Clip(t, path+".mp4", 0, 70, strings.Fields(x264+options)...)
		videotest.FFmpeg(t, nil, "-f", "lavfi", "-i", "sine=d=7", "-i", path+".mp4", "-map", "0", "-map", "1", "-c:v", "copy", path)
		track, _ := readMP4(path)
		own, ok := track.index()
		if ok != usual {
			t.Errorf("%q: read without ffprobe: %v", options, ok)
		}
		if !ok {
			continue
		}
		probed, err := probeIndex(t.Context(), path)
		if err != nil {
			t.Fatal(err)
		}
		samePacket := func(a, b packet) bool {
			a.PTS, b.PTS = a.PTS-own.Shown[0], b.PTS-probed.Shown[0]
			return a == b
		}
		_, ownTimes := own.clock()
		_, probedTimes := probed.clock()
		if !slices.EqualFunc(own.Packets, probed.Packets, samePacket) || !slices.Equal(ownTimes, probedTimes) {
			t.Errorf("%q: own index\n%v\nand ffprobe's\n%v", options, own, probed)
		}
	}
}

func FuzzMP4(f *testing.F) {
	videotest.Need(f)
	path := filepath.Join(f.TempDir(), "clip.mp4")
	videotest.Clip(f, path, 0, 6, strings.Fields(x264+"-crf 51")...)
	seed, _ := os.ReadFile(path)
	f.Add(seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		path := filepath.Join(t.TempDir(), "clip.mp4")
		overwrite(t, path, data)
		track, _ := readMP4(path)
		if x, ok := track.index(); ok {
			if fps, _ := x.clock(); len(x.Shown) != len(x.Packets) || len(x.stretches([]int{0, len(x.Shown) - 1})) == 0 || fps == 0 {
				t.Errorf("an index of %d frames in %d packets at %v a second", len(x.Shown), len(x.Packets), fps)
			}
		}
	})
}

// BenchmarkSample reads 80 frames of the video named by RRBENCH_BENCH_VIDEO, without a cache.
func BenchmarkSample(b *testing.B) {
	path := os.Getenv("RRBENCH_BENCH_VIDEO")
	if path == "" {
		b.Skip("RRBENCH_BENCH_VIDEO names no video")
	}
	b.Setenv("RRBENCH_CACHE_MB", "0")
	for b.Loop() {
		f, frames := open(b, path), make([]int, 80)
		for i := range frames {
			frames[i] = i * f.Frames / len(frames)
		}
		if _, err := f.JPEG(b.Context(), frames...); err != nil {
			b.Fatal(err)
		}
	}
}
