package video

import (
	"context"
	"image"
	"io"
	"mime/multipart"
	"slices"
	"strings"
)

// conversion is the way from decoded frames of one look to JPEG files.
type conversion struct {
	filters string
	encoder []string
	// finish makes a JPEG of what the encoder gives.
	finish func(picture []byte) ([]byte, error)
}

func (f *File) conversion(look Look) conversion {
	c := conversion{
		encoder: []string{"-c:v", "mjpeg", "-q:v", "3", "-huffman", "default"},
		finish:  func(jpeg []byte) ([]byte, error) { return jpeg, nil },
	}
	turns, _ := f.index.Stream.upright()
	width, height := f.index.Stream.size(look, f.maxSide)
	format := "format=yuvj420p"
	if look.beyondSRGB() {
		// Not every build of ffmpeg has zscale, which its own tone mapping needs.
		format, c.encoder = "format=rgb48le", []string{"-c:v", "rawvideo"}
		c.finish = newToneMap(look, image.Pt(width, height)).jpeg
	}
	filters := slices.Concat(turns, []string{look.scale(width, height), format})
	if len(f.index.Changes) > 1 {
		// Only the scaler copes with frames that are unlike the file's first.
		filters = slices.Concat([]string{look.scale(look.size(f.maxSide)), format}, turns)
	}
	c.filters = strings.Join(append(filters, "setsar=1"), ",")
	return c
}

// toJPEGs runs a decoder on the input in args, and gives the frames for which an expression holds.
func (c conversion) toJPEGs(ctx context.Context, feed func(io.Writer) error, selection string, args ...string) ([][]byte, error) {
	var jpegs [][]byte
	decoder := process{program: "ffmpeg", feed: feed}
	decoder.args = slices.Concat([]string{"-v", "error", "-nostdin", "-noautorotate", "-filter_threads", "1"}, args,
		[]string{"-map", "0:V:0", "-vf", "select='" + selection + "'," + c.filters + ",setpts=N/TB", "-fps_mode", "passthrough"},
		c.encoder, []string{"-threads", "1", "-flags", "+bitexact", "-f", "mpjpeg", "-boundary_tag", boundary, "pipe:1"})
	decoder.read = func(r io.Reader) error {
		// ffmpeg ends with an opening boundary, so one more, empty part closes the stream.
		parts := multipart.NewReader(io.MultiReader(r, strings.NewReader("\r\n\r\n--"+boundary+"--\r\n")), boundary)
		for {
			part, err := parts.NextRawPart()
			if err != nil {
				return err
			}
			picture, err := io.ReadAll(part)
			if err != nil || len(picture) == 0 {
				return err
			}
			jpeg, err := c.finish(picture)
			if err != nil {
				return err
			}
			jpegs = append(jpegs, jpeg)
		}
	}
	err := decoder.runAsReader(ctx)
	return jpegs, err
}

const boundary = "rrbench-picture-boundary"
