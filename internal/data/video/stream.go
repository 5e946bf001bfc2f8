package video

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
)

// stream is what ffprobe tells of a file's first video stream.
type stream struct {
	Codec       string `json:"codec_name"`
	Width       int    `json:"width"`
	Height      int    `json:"height"`
	PixelShape  string `json:"sample_aspect_ratio"`
	Range       string `json:"color_range"`
	ColourSpace string `json:"color_space"`
	FieldOrder  string `json:"field_order"`
	Reorders    int    `json:"has_b_frames"`
	Rate        string `json:"r_frame_rate"`
	MeanRate    string `json:"avg_frame_rate"`
	TimeBase    string `json:"time_base"`
	ConfigDump  string `json:"extradata"`
	SideData    []struct {
		Matrix string `json:"displaymatrix"`
	} `json:"side_data_list"`
	Container string `json:"-"`
	// Config is the codec's configuration record.
	Config []byte `json:"-"`
}

// maxSide is the longest side of a picture that is decoded.
const maxSide = 16384

func ffprobe(path string, read func(io.Reader) error, args ...string) *process {
	args = append(append([]string{"-v", "warning", "-select_streams", "V:0"}, args...), input(path)...)
	return &process{program: "ffprobe", args: args, read: read}
}

func readStream(ctx context.Context, path string) (stream, error) {
	var report struct {
		Streams []stream
		Format  struct {
			Name string `json:"format_name"`
		}
	}
	read := func(r io.Reader) error { return json.NewDecoder(r).Decode(&report) }
	err := ffprobe(path, read, "-show_data", "-show_entries", "stream:format=format_name", "-of", "json").runAsReader(ctx)
	switch {
	case errors.Is(err, ErrNoFFmpeg) || ctx.Err() != nil:
		return stream{}, err
	case err != nil:
		return stream{}, fmt.Errorf("not a video, or cut short: %w", err)
	case len(report.Streams) == 0 || report.Streams[0].Width == 0 || report.Streams[0].Height == 0:
		return stream{}, errors.New("the file holds no video")
	}
	s := report.Streams[0]
	s.Config = undump(s.ConfigDump)
	s.Container, _, _ = strings.Cut(report.Format.Name, ",")
	if width, height := s.size(0); max(width, height) > maxSide {
		return s, fmt.Errorf("its pictures are %dx%d, and the limit is %d a side", width, height, maxSide)
	}
	return s, nil
}

// undump reads ffprobe's hex dump.
func undump(dump string) []byte {
	const from, to = len("00000000: "), len("00000000: ") + 8*len("0000 ")
	var record []byte
	for line := range strings.Lines(dump) {
		if len(line) > to {
			row, _ := hex.DecodeString(strings.ReplaceAll(line[from:to], " ", ""))
			record = append(record, row...)
		}
	}
	return record
}

// upright gives the filters that apply the rotation tag, and whether they swap width and height.
func (s *stream) upright() (filters []string, swaps bool) {
	for _, side := range s.SideData {
		var a, b, c, d, other float64
		var row string
		if _, err := fmt.Sscan(side.Matrix, &row, &a, &b, &other, &row, &c, &d); err != nil {
			continue
		}
		swaps = math.Abs(b) > math.Abs(a)
		if swaps {
			filters, a, d = append(filters, "transpose=cclock_flip"), c, b
		}
		if a < 0 {
			filters = append(filters, "hflip")
		}
		if d < 0 {
			filters = append(filters, "vflip")
		}
	}
	return filters, swaps
}

// size is that of the picture on a screen, scaled down to a longest side unless that is 0.
func (s *stream) size(longest int) (width, height int) {
	w, h := float64(s.Width), float64(s.Height)
	if shape := ratio(s.PixelShape); shape > 0 {
		w *= shape
	}
	if _, swaps := s.upright(); swaps {
		w, h = h, w
	}
	scale := 1.0
	if longest > 0 {
		scale = min(1, float64(longest)/max(w, h))
	}
	return max(1, int(math.Round(w*scale))), max(1, int(math.Round(h*scale)))
}

// toJPEG gives the filters from a decoded frame to JPEG's colours, which are full-range BT.601.
func (s *stream) toJPEG(width, height int) []string {
	matrices := map[string]string{"bt709": "bt709", "bt2020nc": "bt2020", "bt2020c": "bt2020", "smpte240m": "smpte240m"}
	scale := fmt.Sprintf("scale=%d:%d:out_range=pc:out_color_matrix=bt601", width, height)
	if matrix, ok := matrices[s.ColourSpace]; ok {
		scale += ":in_color_matrix=" + matrix
	}
	if s.Range == "pc" {
		scale += ":in_range=pc"
	}
	filters, _ := s.upright()
	return append(filters, scale, "format=yuvj420p", "setsar=1")
}

// ratio reads "303/20" or "4:3", and gives 0 for anything else.
func ratio(text string) float64 {
	var above, below int64
	if _, err := fmt.Sscanf(strings.Replace(text, ":", "/", 1), "%d/%d", &above, &below); err != nil || below == 0 {
		return 0
	}
	return float64(above) / float64(below)
}
