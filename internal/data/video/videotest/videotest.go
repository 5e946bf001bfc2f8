// Package videotest makes tiny clips whose frames show their own number.
package videotest

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/jpeg"
	"os/exec"
	"testing"
)

// The size of a clip. Its top row of squares holds the number's bits, lowest first.
const (
	Width, Height = 192, 64
	bits          = 12
	square        = Width / bits
)

// Need skips the test without ffmpeg, and gives it an empty cache.
func Need(t testing.TB) {
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		t.Skip("ffmpeg is not installed")
	}
	t.Setenv("RRBENCH_CACHE", t.TempDir())
}

// Picture shows a number above a drifting texture, which makes encoders use their references.
func Picture(number int) *image.Gray {
	picture := image.NewGray(image.Rect(0, 0, Width, Height))
	for y := range Height {
		for x := range Width {
			shade := 64 + uint8((x+number)/8*37+y/8*23)%128
			if y < square {
				shade = 255 * uint8(number>>(x/square)&1)
			}
			picture.SetGray(x, y, color.Gray{Y: shade})
		}
	}
	return picture
}

// Clip encodes the numbers from first on at 10 frames a second, with ffmpeg's output options.
func Clip(t testing.TB, path string, first, frames int, options ...string) {
	t.Helper()
	var raw []byte
	for n := range frames {
		raw = append(raw, Picture(first+n).Pix...)
	}
	args := []string{"-f", "rawvideo", "-pix_fmt", "gray", "-s", fmt.Sprintf("%dx%d", Width, Height), "-r", "10", "-i", "pipe:0", "-pix_fmt", "yuv420p"}
	FFmpeg(t, raw, append(append(args, options...), "file:"+path)...)
}

// FFmpeg runs ffmpeg and gives its output.
func FFmpeg(t testing.TB, input []byte, args ...string) []byte {
	t.Helper()
	var log bytes.Buffer
	cmd := exec.Command("ffmpeg", append([]string{"-v", "error", "-y"}, args...)...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), &log
	output, err := cmd.Output()
	if bytes.Contains(log.Bytes(), []byte("Unknown encoder")) {
		t.Skip(log.String())
	}
	if err != nil {
		t.Fatalf("ffmpeg %q: %v\n%s", args, err, &log)
	}
	return output
}

// Decode reads a JPEG.
func Decode(t testing.TB, data []byte) image.Image {
	t.Helper()
	picture, err := jpeg.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

// Number reads the number that a picture shows, at any scale.
func Number(picture image.Image) int {
	size, number := picture.Bounds().Size(), 0
	for bit := range bits {
		if shade, _, _, _ := picture.At((2*bit+1)*size.X/(2*bits), size.Y*square/(2*Height)).RGBA(); shade > 0x8000 {
			number |= 1 << bit
		}
	}
	return number
}
