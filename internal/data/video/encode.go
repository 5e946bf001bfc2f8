package video

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"golang.org/x/image/draw"

	"rrbench/internal/sys/lists"
)

// Film is a sequence of pictures. Each is fitted into the size of the first.
type Film struct {
	FPS    float64
	Frames int
	// Frame is called once for each frame, in order. It may return the same image again, changed or not.
	Frame func(n int) (image.Image, error)
	// Keyframes are the frames that will be quickest to read.
	Keyframes []int
}

// Write encodes a film as an H.264 mp4 that any player opens. The file appears only when it is whole.
func Write(ctx context.Context, path string, film Film) error {
	if film.Frames <= 0 || film.FPS <= 0 {
		return errors.New("a video needs a frame rate and at least one frame")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	first, err := film.Frame(0)
	if err != nil {
		return err
	}
	raw := newRawFormat(first)
	partial := fmt.Sprintf("%s.%d.partial", path, os.Getpid())
	defer os.Remove(partial)
	encoder := process{program: "ffmpeg", args: film.encoderArgs(raw, partial), feed: func(w io.Writer) error {
		out := bufio.NewWriterSize(w, 64<<10)
		err := raw.write(out, first)
		for n := 1; n < film.Frames && err == nil; n++ {
			var picture image.Image
			picture, err = film.Frame(n)
			if err == nil {
				err = raw.write(out, picture)
			}
		}
		if err != nil {
			return err
		}
		return out.Flush()
	}}
	if err := encoder.run(ctx); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return os.Rename(partial, path)
}

func (film Film) encoderArgs(raw *rawFormat, path string) []string {
	args := []string{
		"-v", "error", "-y", "-f", "rawvideo", "-pix_fmt", raw.name(), "-s", fmt.Sprintf("%dx%d", raw.size.X, raw.size.Y),
		"-framerate", strconv.FormatFloat(film.FPS, 'f', -1, 64), "-i", "pipe:0",
		"-vf", "scale=2*ceil(iw/2):2*ceil(ih/2):out_range=tv,format=yuv420p,setsar=1", "-color_range", "tv", "-colorspace", "smpte170m",
		"-c:v", "libx264", "-preset", "veryfast", "-crf", "22",
	}
	if len(film.Keyframes) > 0 {
		// A little early, since some versions of ffmpeg round to the nearest frame and others upwards.
		times := lists.Map(film.Keyframes, func(n int) string { return fmt.Sprintf("%.4f", max(0, float64(n)-0.25)/film.FPS) })
		args = append(args, "-forced-idr", "1", "-force_key_frames", strings.Join(times, ","))
	}
	return append(args, "-movflags", "+faststart", "-f", "mp4", "file:"+path)
}

// rawFormat is how pictures go down the pipe: as they are if the first is 4:2:0, and else as RGBA.
type rawFormat struct {
	size image.Point
	rgba *image.RGBA
}

func newRawFormat(first image.Image) *rawFormat {
	raw := &rawFormat{size: first.Bounds().Size()}
	if _, ok := planar(first); !ok {
		raw.rgba = image.NewRGBA(image.Rectangle{Max: raw.size})
	}
	return raw
}

func planar(picture image.Image) (*image.YCbCr, bool) {
	planes, ok := picture.(*image.YCbCr)
	return planes, ok && planes.SubsampleRatio == image.YCbCrSubsampleRatio420 && planes.Rect.Min == image.Point{}
}

func (r *rawFormat) name() string {
	if r.rgba != nil {
		return "rgba"
	}
	return "yuvj420p"
}

func (r *rawFormat) write(out *bufio.Writer, picture image.Image) error {
	planes, isPlanar := planar(picture)
	if picture.Bounds().Size() != r.size || (r.rgba == nil && !isPlanar) {
		planes = letterbox(picture, r.size)
		picture = planes
	}
	if r.rgba != nil {
		rgba, ok := picture.(*image.RGBA)
		if !ok {
			rgba = r.rgba
			draw.Draw(rgba, rgba.Rect, picture, picture.Bounds().Min, draw.Src)
		}
		return writePlane(out, rgba.Pix, rgba.Stride, image.Pt(4*r.size.X, r.size.Y))
	}
	half := r.size.Add(image.Pt(1, 1)).Div(2)
	return cmp.Or(writePlane(out, planes.Y, planes.YStride, r.size),
		writePlane(out, planes.Cb, planes.CStride, half), writePlane(out, planes.Cr, planes.CStride, half))
}

// letterbox fits a picture between black bars.
func letterbox(picture image.Image, size image.Point) *image.YCbCr {
	canvas, own := image.NewRGBA(image.Rectangle{Max: size}), picture.Bounds().Size()
	fitted := image.Pt(min(size.X, own.X*size.Y/own.Y), min(size.Y, own.Y*size.X/own.X))
	corner := size.Sub(fitted).Div(2)
	draw.ApproxBiLinear.Scale(canvas, image.Rectangle{corner, corner.Add(fitted)}, picture, picture.Bounds(), draw.Src, nil)
	planes := image.NewYCbCr(canvas.Rect, image.YCbCrSubsampleRatio420)
	for y := range size.Y {
		for x := range size.X {
			c, at := canvas.RGBAAt(x, y), planes.COffset(x, y)
			planes.Y[planes.YOffset(x, y)], planes.Cb[at], planes.Cr[at] = color.RGBToYCbCr(c.R, c.G, c.B)
		}
	}
	return planes
}

func writePlane(out *bufio.Writer, pixels []byte, stride int, size image.Point) (err error) {
	if stride == size.X {
		size = image.Pt(size.X*size.Y, 1) // one large write passes the buffer by
	}
	for y := 0; y < size.Y && err == nil; y++ {
		_, err = out.Write(pixels[y*stride:][:size.X])
	}
	return err
}
