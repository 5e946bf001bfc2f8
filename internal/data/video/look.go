package video

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sort"
	"strings"
)

// Look is how a frame's samples are to be shown, in ffprobe's words.
type Look struct {
	Width       int    `json:"width"`
	Height      int    `json:"height"`
	PixelFormat string `json:"pix_fmt"`
	PixelShape  string `json:"sample_aspect_ratio"`
	Range       string `json:"color_range"`
	Matrix      string `json:"color_space"`
	Primaries   string `json:"color_primaries"`
	Transfer    string `json:"color_transfer"`
}

// change is the look of the frames from From on.
type change struct {
	From int
	Look Look
}

func (x *index) look(frame int) Look {
	next := sort.Search(len(x.Changes), func(i int) bool { return x.Changes[i].From > frame })
	if next == 0 {
		return x.Stream.Look
	}
	return x.Changes[next-1].Look
}

// addLook takes frames in order.
func (x *index) addLook(frame int, look Look) {
	if last := len(x.Changes) - 1; last < 0 || x.Changes[last].Look != look {
		x.Changes = append(x.Changes, change{frame, look})
	}
}

// findChanges decodes the keyframes, since a look lasts at least until the next one.
func (x *index) findChanges(ctx context.Context, path string) error {
	x.addLook(0, x.Stream.Look) // an edit list may hide the first keyframe
	return probeFrames(ctx, path, func(pts int64, look Look) {
		frame, _ := slices.BinarySearch(x.Shown, pts)
		if frame == 0 {
			x.Changes = nil
		}
		x.addLook(frame, look)
	}, "-skip_frame", "nokey")
}

// probeFrames decodes a file, and tells each frame's timestamp and look.
func probeFrames(ctx context.Context, path string, use func(pts int64, look Look), options ...string) error {
	const entries = "frame=best_effort_timestamp,width,height,pix_fmt,sample_aspect_ratio,color_range,color_space,color_primaries,color_transfer"
	fields, hlgPrimaries := map[string]string{}, ""
	read := eachRow(func(row string) {
		if !strings.HasPrefix(row, "frame|") {
			return
		}
		for field := range strings.SplitSeq(row, "|") {
			name, value, _ := strings.Cut(field, "=")
			fields[name] = value
		}
		look := Look{
			Width: int(number(fields["width"])), Height: int(number(fields["height"])), PixelFormat: fields["pix_fmt"],
			PixelShape: fields["sample_aspect_ratio"], Range: fields["color_range"], Matrix: fields["color_space"],
			Primaries: fields["color_primaries"], Transfer: fields["color_transfer"],
		}
		if look.Transfer == hlg {
			hlgPrimaries = cmp.Or(hlgPrimaries, look.Primaries)
			if look.Primaries != hlgPrimaries {
				look.Transfer = "" // ffmpeg's HEVC decoder goes on reporting HLG after it has ended
			}
		}
		use(number(fields["best_effort_timestamp"]), look)
	})
	return ffprobe(path, read, append(options, "-threads", "0", "-show_entries", entries, "-of", "compact")...).runAsReader(ctx)
}

// size is that of the picture with square pixels, before any turn, scaled down to a longest side unless that is 0.
func (l Look) size(longest int) (width, height int) {
	w, h := float64(l.Width), float64(l.Height)
	if shape := ratio(l.PixelShape); shape > 0 {
		w *= shape
	}
	scale := 1.0
	if longest > 0 {
		scale = min(1, float64(longest)/max(w, h))
	}
	return max(1, int(math.Round(w*scale))), max(1, int(math.Round(h*scale)))
}

// untaggedHD tells where players assume BT.709, and ffmpeg's filters would assume BT.601.
func (l Look) untaggedHD() bool {
	return (l.Matrix == "" || l.Matrix == "unknown") && l.Height >= 720
}

// scale gives the filter to a size, and to JPEG's colours: full-range BT.601.
func (l Look) scale(width, height int) string {
	matrices := map[string]string{"bt709": "bt709", "bt2020nc": "bt2020", "bt2020c": "bt2020", "smpte240m": "smpte240m"}
	scale := fmt.Sprintf("scale=%d:%d:out_range=pc:out_color_matrix=bt601", width, height)
	if matrix, ok := matrices[l.Matrix]; ok {
		scale += ":in_color_matrix=" + matrix
	} else if l.untaggedHD() {
		scale += ":in_color_matrix=bt709"
	}
	if l.Range == "pc" {
		scale += ":in_range=pc"
	}
	return scale
}

// corrected tells whether release 0.1 showed the file otherwise.
func (x *index) corrected() bool {
	return x.Reshaped || len(x.Changes) > 1 || x.Stream.untaggedHD() || x.Stream.beyondSRGB()
}
