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
	Look
	Codec      string `json:"codec_name"`
	FieldOrder string `json:"field_order"`
	Reorders   int    `json:"has_b_frames"`
	Rate       string `json:"r_frame_rate"`
	MeanRate   string `json:"avg_frame_rate"`
	TimeBase   string `json:"time_base"`
	ConfigDump string `json:"extradata"`
	SideData   []struct {
		Matrix       string `json:"displaymatrix"`
		DolbyProfile int    `json:"dv_profile"`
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
	return s, s.check(s.Look)
}

// check refuses what cannot be shown rightly.
func (s *stream) check(look Look) error {
	if width, height := look.size(0); max(width, height) > maxSide {
		return fmt.Errorf("its pictures are %dx%d, and the limit is %d a side", width, height, maxSide)
	}
	for _, side := range s.SideData {
		if side.DolbyProfile == 5 {
			return errors.New("it is Dolby Vision of profile 5, whose colours only Dolby's players know: export it as SDR, HLG or HDR10")
		}
	}
	return nil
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

// size is that of an upright picture.
func (s *stream) size(look Look, longest int) (width, height int) {
	width, height = look.size(longest)
	if _, swaps := s.upright(); swaps {
		return height, width
	}
	return width, height
}

// ratio reads "303/20" or "4:3", and gives 0 for anything else.
func ratio(text string) float64 {
	var above, below int64
	if _, err := fmt.Sscanf(strings.Replace(text, ":", "/", 1), "%d/%d", &above, &below); err != nil || below == 0 {
		return 0
	}
	return float64(above) / float64(below)
}
