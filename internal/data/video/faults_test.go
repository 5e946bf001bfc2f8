package video

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"rrbench/internal/data/video/videotest"
)

func clip(t *testing.T, name string, options string) (path string, data []byte) {
	path = filepath.Join(t.TempDir(), name)
	videotest.Clip(t, path, 0, 70, strings.Fields(options)...)
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return path, data
}

func overwrite(t *testing.T, path string, data []byte) {
	if err := os.WriteFile(path, data, 0o644); err != nil {
		t.Fatal(err)
	}
}

func numbers(t *testing.T, f *File, frames ...int) (shown []int) {
	t.Helper()
	pictures, err := f.JPEG(t.Context(), frames...)
	if err != nil {
		t.Fatal(err)
	}
	for _, picture := range pictures {
		shown = append(shown, videotest.Number(videotest.Decode(t, picture)))
	}
	return shown
}

func TestAFileCutShortIsRefused(t *testing.T) {
	videotest.Need(t)
	for name, options := range map[string]string{"index-first.mp4": "-movflags faststart", "index-last.mp4": "", "clip.mkv": ""} {
		path, data := clip(t, name, x264+options)
		last := open(t, path).index.Packets[69]
		for _, length := range []int64{last.Pos, last.Pos + 5, int64(len(data) / 2)} {
			overwrite(t, path, data[:length])
			if _, err := Open(t.Context(), path, 0); err == nil || !strings.Contains(err.Error(), "cut short") {
				t.Errorf("%s cut to %d of %d bytes: %v", name, length, len(data), err)
			}
		}
	}
}

func TestDamageFailsOnlyTheFramesThatItTouches(t *testing.T) {
	videotest.Need(t)
	path, data := clip(t, "clip.mp4", x264)
	damaged := open(t, path).index.Packets[20]
	clear(data[damaged.Pos:][:damaged.Size])
	overwrite(t, path, data)
	f := open(t, path)
	var others sync.WaitGroup
	others.Go(func() {
		if _, err := f.JPEG(t.Context(), 25); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("a frame without its keyframe gave %v", err)
		}
	})
	if got := numbers(t, f, 3, 45); !slices.Equal(got, []int{3, 45}) {
		t.Errorf("sound frames show %v", got)
	}
	others.Wait()
}

func TestOddNamesRangeAndChange(t *testing.T) {
	videotest.Need(t)
	name := `-it's "a": 100%d [v]; é.mp4`
	if runtime.GOOS == "windows" {
		name = `-it's 100%d [v]; é.mp4`
	}
	path, _ := clip(t, name, x264)
	t.Chdir(filepath.Dir(path))
	f := open(t, name)
	if got := numbers(t, f, 69, 2); !slices.Equal(got, []int{69, 2}) {
		t.Errorf("frames show %v", got)
	}
	for _, n := range []int{-1, 70} {
		if _, err := f.JPEG(t.Context(), 0, n); err == nil || !strings.Contains(err.Error(), "0 to 69") {
			t.Errorf("frame %d: %v", n, err)
		}
	}
	before, _ := Hash(path)
	videotest.Clip(t, path, 100, 70, strings.Fields(x264)...)
	if _, err := f.JPEG(t.Context(), 5); err == nil || !strings.Contains(err.Error(), "changed") {
		t.Errorf("a file replaced while open gave %v", err)
	}
	if after, _ := Hash(path); after == before {
		t.Error("the hash outlived the file")
	}
	if got := numbers(t, open(t, path), 2); got[0] != 102 {
		t.Errorf("the cache gave frame %v of the old file", got)
	}
}

func TestCachedFramesNeedNoFFmpeg(t *testing.T) {
	videotest.Need(t)
	path, _ := clip(t, "clip.mkv", x264)
	numbers(t, open(t, path), 7)
	t.Setenv("PATH", "")
	f := open(t, path)
	if got := numbers(t, f, 7); got[0] != 7 {
		t.Errorf("frame 7 shows %v", got)
	}
	if _, err := f.JPEG(t.Context(), 8); !errors.Is(err, ErrNoFFmpeg) {
		t.Errorf("without ffmpeg: %v", err)
	}
}

func TestBytesDoNotDependOnTheBatch(t *testing.T) {
	videotest.Need(t)
	t.Setenv("RRBENCH_CACHE_MB", "0")
	path, _ := clip(t, "clip.mp4", x264)
	f := open(t, path)
	alone, _ := f.JPEG(t.Context(), 33)
	among, _ := f.JPEG(t.Context(), 1, 32, 33, 60)
	if len(alone) != 1 || len(among) != 4 || !bytes.Equal(alone[0], among[2]) {
		t.Error("a frame's bytes depend on the frames asked for with it")
	}
}

func TestCacheKeepsToItsLimitAndDistrustsItsFiles(t *testing.T) {
	c := cache{dir: t.TempDir(), limit: 1 << 20}
	for i := range 2000 {
		c.put(fmt.Sprint(i), make([]byte, 1500))
	}
	var total int64
	_ = filepath.Walk(c.dir, func(_ string, info fs.FileInfo, _ error) error {
		if !info.IsDir() {
			total += info.Size()
		}
		return nil
	})
	if _, ok := c.get("1999"); !ok || total > c.limit || total < c.limit/2 {
		t.Errorf("the cache holds %d bytes; the newest entry kept: %v", total, ok)
	}
	overwrite(t, c.path("1999"), make([]byte, 700))
	if _, ok := c.get("1999"); ok {
		t.Error("a half-written entry was used")
	}
}

func TestAsksThatArriveTogetherShareAPass(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var q queue
		var passes [][]int
		var askers sync.WaitGroup
		for n := range 50 {
			askers.Go(func() {
				_, _ = q.together(t.Context(), []int{n}, func(_ context.Context, frames []int) (pictures, error) {
					passes = append(passes, frames)
					return nil, nil
				})
			})
		}
		askers.Wait()
		if len(passes) != 1 || len(passes[0]) != 50 {
			t.Errorf("passes: %v", passes)
		}
	})
}

func TestWrite(t *testing.T) {
	videotest.Need(t)
	path := filepath.Join(t.TempDir(), "-a: 5%d.mp4")
	film := Film{FPS: 15.15, Frames: 40, Keyframes: []int{13, 31}, Frame: func(n int) (image.Image, error) { return videotest.Picture(n), nil }}
	if err := Write(t.Context(), path, film); err != nil {
		t.Fatal(err)
	}
	f := open(t, path)
	if got := numbers(t, f, 0, 14, 39); f.Frames != 40 || f.FPS != 15.15 || !slices.Equal(got, []int{0, 14, 39}) {
		t.Errorf("%d frames at %v a second, showing %v", f.Frames, f.FPS, got)
	}
	for _, part := range f.index.stretches(film.Keyframes) {
		if part.first != part.last {
			t.Errorf("frame %v is no keyframe", part.frames)
		}
	}

	failure := errors.New("no picture")
	film.Frame = func(n int) (image.Image, error) { return videotest.Picture(n), map[int]error{20: failure}[n] }
	err := Write(t.Context(), path, film)
	if left, _ := os.ReadDir(filepath.Dir(path)); !errors.Is(err, failure) || len(left) != 1 || open(t, path).Frames != 40 {
		t.Errorf("a failed film gave %v and left %v", err, left)
	}
}

func TestWriteFitsPicturesOfAnotherShape(t *testing.T) {
	videotest.Need(t)
	path := filepath.Join(t.TempDir(), "clip.mp4")
	tall := image.NewGray(image.Rect(0, 0, 100, 200))
	copy(tall.Pix, bytes.Repeat([]byte{255}, len(tall.Pix)))
	frames := []image.Image{videotest.Picture(0), tall}
	if err := Write(t.Context(), path, Film{FPS: 10, Frames: 2, Frame: func(n int) (image.Image, error) { return frames[n], nil }}); err != nil {
		t.Fatal(err)
	}
	if got := numbers(t, open(t, path), 1)[0]; got != 1<<5|1<<6 {
		t.Errorf("the white squares are %012b, and should be the middle two", got)
	}
}

func TestDolbyVisionWithoutABaseLayerIsRefused(t *testing.T) {
	for profile, refused := range map[int]bool{5: true, 8: false} {
		var s stream
		err := json.Unmarshal(fmt.Appendf(nil, `{"side_data_list": [{"dv_profile": %d}]}`, profile), &s)
		if err != nil || (s.check(s.Look) != nil) != refused {
			t.Errorf("profile %d: %v, %v", profile, err, s.check(s.Look))
		}
	}
}

func FuzzCodec(f *testing.F) {
	f.Add([]byte{1, 100, 0, 22, 255, 225, 0, 1, 0x67, 1, 0, 1, 0x68}, []byte{0, 0, 0, 2, 0x65, 1})
	f.Add(append(append([]byte{1}, make([]byte, 21)...), 1, 32, 0, 1, 0, 1, 64), []byte{1, 42})
	f.Fuzz(func(t *testing.T, config, packet []byte) {
		for _, name := range []string{"h264", "hevc", "av1"} {
			if c, known := newCodec(name, config); known {
				c.resets(packet)
				c.parameters(packet)
				if out, err := c.appendPacket(nil, packet, true, true); err == nil && len(out) < len(packet) {
					t.Errorf("%s: a wanted packet of %d bytes became %d", name, len(packet), len(out))
				}
			}
		}
	})
}
