package video

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"
)

// index tells which frames a file shows, and where their packets lie.
type index struct {
	Stream stream
	// Shown holds the timestamp of each frame.
	Shown []int64
	// Packets are in decoding order, and nil when only decoding from the start is sure to be exact.
	Packets []packet
	// Holder holds each frame's place in Packets.
	Holder []int32
	// Changes are the frames' own looks, if there is more than one.
	Changes []change
	// Reshaped tells that the track's header does not give the turn or the shape that a player shows.
	Reshaped bool
}

type packet struct {
	PTS, Pos int64
	Size     int32
	// Hidden packets are decoded but, by an edit list, not shown.
	Key, Hidden bool
}

const (
	unknown = math.MinInt64
	// maxFrames is more than a day at 100 frames a second.
	maxFrames = 10_000_000
)

var (
	errCutShort = errors.New("the file is cut short; copy it again, or keep what is left with 'ffmpeg -i FILE -c copy NEW.mp4'")
	errTooLong  = errors.New("the video has more than ten million frames; split it")
)

func (f *File) readIndex(ctx context.Context) (*index, error) {
	track, err := readMP4(f.Path)
	if err != nil {
		return nil, err
	}
	x, usual := track.index()
	if usual && track.headerTellsShape() {
		found, err := remember(f.cache, f.stamp+" constancy", func() (constancy, error) { return x.constancy(f.Path) })
		if err != nil || found == constant {
			return x, err
		}
	}
	x, err = remember(f.cache, f.stamp+" index", func() (*index, error) { return probeIndex(ctx, f.Path) })
	if err == nil && usual {
		turns, _ := x.Stream.upright()
		width, _ := x.Stream.Look.size(0)
		x.Reshaped = len(turns) > 0 || width != x.Stream.Width
	}
	return x, err
}

func probeIndex(ctx context.Context, path string) (*index, error) {
	var x index
	var regular bool
	var packetsErr error
	var both errgroup.Group
	both.Go(func() (err error) { x.Stream, err = readStream(ctx, path); return err })
	x.Packets, regular, packetsErr = readPackets(ctx, path)
	if err := cmp.Or(both.Wait(), packetsErr); err != nil {
		return nil, err
	}
	if err := x.findFrames(ctx, path, regular); err != nil {
		return nil, err
	}
	if len(x.Changes) == 1 {
		x.Changes = nil
	}
	for _, c := range x.Changes {
		if err := x.Stream.check(c.Look); err != nil {
			return nil, err
		}
	}
	return &x, nil
}

// findFrames learns the frames' times and looks, and decodes no more than it must.
func (x *index) findFrames(ctx context.Context, path string, regular bool) error {
	if regular && x.packetsAreFrames() {
		switch found, err := x.constancy(path); {
		case err != nil || found == constant:
			return err
		case found == restated:
			return x.findChanges(ctx, path)
		}
	}
	*x = index{Stream: x.Stream}
	return x.countByDecoding(ctx, path)
}

// readPackets lists the packets, and tells whether each has a time and a place, under one codec configuration.
func readPackets(ctx context.Context, path string) (packets []packet, regular bool, err error) {
	regular = true
	probe := ffprobe(path, eachRow(func(row string) {
		regular = regular && !strings.Contains(row, "N/A") && !strings.Contains(row, "New Extradata")
		if fields := strings.SplitN(row, ",", 6); fields[0] == "packet" && len(fields) >= 5 {
			packets = append(packets, packet{
				PTS: number(fields[1]), Size: int32(number(fields[2])), Pos: number(fields[3]),
				Key: strings.Contains(fields[4], "K"), Hidden: strings.Contains(fields[4], "D"),
			})
		}
	}), "-show_entries", "packet=pts,size,pos,flags:packet_side_data=side_data_type", "-of", "csv")
	if err := probe.runAsReader(ctx); err != nil {
		return nil, false, err
	}
	for _, sign := range []string{"File ended prematurely", "partial file", "Packet corrupt"} {
		if strings.Contains(probe.log.String(), sign) { // ffprobe exits with 0 all the same
			return nil, false, errCutShort
		}
	}
	return packets, regular, nil
}

// packetsAreFrames fills Shown and Holder, if each packet is surely one frame that shows at its timestamp.
func (x *index) packetsAreFrames() bool {
	s := &x.Stream
	if _, known := newCodec(s.Codec, s.Config); !known || (s.Container != "mov" && s.Container != "matroska") {
		return false
	}
	interlaced := s.FieldOrder != "" && s.FieldOrder != "progressive" && s.FieldOrder != "unknown"
	if interlaced || len(x.Packets) == 0 || !x.Packets[0].Key {
		return false
	}
	if s.Reorders > 0 && slices.IsSortedFunc(x.Packets, func(a, b packet) int { return cmp.Compare(a.PTS, b.PTS) }) {
		return false // a raw stream was put in a container, with times that ignore its B-frames
	}
	order := x.byTime(0, len(x.Packets)-1)
	x.Shown, x.Holder = make([]int64, 0, len(order)), make([]int32, 0, len(order))
	for i, at := range order {
		p := x.Packets[at]
		if (i > 0 && p.PTS == x.Packets[order[i-1]].PTS) || (!p.Hidden && p.PTS < x.Packets[0].PTS) {
			return false // edits that overlap, or frames that lack their references
		}
		if !p.Hidden {
			x.Shown, x.Holder = append(x.Shown, p.PTS), append(x.Holder, at)
		}
	}
	return len(x.Shown) > 0
}

// byTime lists the packets from first to last in the order in which they show.
func (x *index) byTime(first, last int) []int32 {
	order := make([]int32, last-first+1)
	for i := range order {
		order[i] = int32(first + i)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Compare(x.Packets[a].PTS, x.Packets[b].PTS) })
	return order
}

func (x *index) countByDecoding(ctx context.Context, path string) error {
	err := probeFrames(ctx, path, func(pts int64, look Look) {
		x.addLook(len(x.Shown), look)
		x.Shown = append(x.Shown, pts)
	})
	if err == nil && len(x.Shown) == 0 {
		return errors.New("none of its frames can be decoded")
	}
	return err
}

// clock gives the frame rate, and each frame's time unless the rate explains them all.
func (x *index) clock() (fps float64, times []float64) {
	tick, rates := ratio(x.Stream.TimeBase), []float64{ratio(x.Stream.MeanRate), ratio(x.Stream.Rate)}
	since := func(n int) float64 { return float64(x.Shown[n]-x.Shown[0]) * tick }
	last := len(x.Shown) - 1
	if slices.Contains(x.Shown, unknown) || !slices.IsSorted(x.Shown) || since(last) <= 0 {
		const playersDefault = 25
		return cmp.Or(rates[0], rates[1], playersDefault), nil
	}
	for _, rate := range slices.Backward(rates) {
		steady := rate > 0
		for n := 0; steady && n <= last; n++ {
			steady = math.Abs(since(n)-float64(n)/rate) <= min(tick, 0.25/rate) // timestamps are rounded to ticks
		}
		if steady {
			return rate, nil
		}
	}
	for n := range x.Shown {
		times = append(times, since(n))
	}
	return float64(last) / since(last), times
}

func eachRow(use func(row string)) func(io.Reader) error {
	return func(r io.Reader) error {
		lines := bufio.NewScanner(r)
		for rows := 0; lines.Scan(); use(lines.Text()) {
			if len(lines.Bytes()) > 0 {
				rows++
			}
			if rows > maxFrames {
				return errTooLong
			}
		}
		return lines.Err()
	}
}

func number(text string) int64 {
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		return unknown
	}
	return n
}
