package video

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"os"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"
)

// decode gives sorted, distinct frames, in a pass for each look.
func (f *File) decode(ctx context.Context, frames []int) (pictures, error) {
	byLook := map[Look][]int{}
	for _, n := range frames {
		look := f.index.look(n)
		byLook[look] = append(byLook[look], n)
	}
	found := pictures{}
	for _, alike := range byLook {
		decoded, err := f.decodeAlike(ctx, alike)
		if err != nil {
			return nil, err
		}
		maps.Copy(found, decoded)
	}
	return found, nil
}

// decodeAlike gives frames of one look: from spliced stretches where it can, and else from the start of the file.
func (f *File) decodeAlike(ctx context.Context, frames []int) (pictures, error) {
	if f.index.Packets == nil {
		return f.decodeFromStart(ctx, frames)
	}
	found, err := f.decodeSpliced(ctx, frames)
	if err == nil || ctx.Err() != nil || errors.Is(err, ErrNoFFmpeg) {
		return found, err
	}
	// Some keyframes need the frames before them. No frame may be passed over, or the count would shift.
	return f.decodeFromStart(ctx, frames, "-xerror", "-err_detect", "explode")
}

// decodeSpliced shares the stretches among decoders. Each takes the next one when its pipe has room.
func (f *File) decodeSpliced(ctx context.Context, frames []int) (pictures, error) {
	file, err := os.Open(f.Path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	codec, _ := newCodec(f.index.Stream.Codec, f.index.Stream.Config)
	splicer := splicer{index: f.index, codec: codec, file: file}
	sources, err := share(splicer, f.index.stretches(frames))
	if err != nil {
		return nil, err
	}

	const mostThreads = 4
	threads := min(max(1, cores/len(sources)), mostThreads)
	convert := f.conversion(f.index.look(frames[0]))
	results := make([]pictures, len(sources))
	decoders, ctx := errgroup.WithContext(ctx)
	for i, source := range sources {
		decoders.Go(func() (err error) {
			results[i], err = decodeStretches(ctx, splicer, source, convert, threads)
			return err
		})
	}
	err = decoders.Wait()
	found := pictures{}
	for _, result := range results {
		maps.Copy(found, result)
	}
	return found, err
}

// share gives a source of stretches for each decoder that is worth starting.
func share(s splicer, stretches []stretch) ([]iter.Seq[stretch], error) {
	const worthAProcess, deepestReorder = 100 * 640 * 480, 16 // pixels, and frames
	var sources []iter.Seq[stretch]
	common, pixels := make(chan stretch, len(stretches)), int64(0)
	for _, part := range stretches {
		keyframe, err := s.read(part.first, nil)
		if err != nil {
			return nil, err
		}
		if !s.codec.resets(keyframe) {
			// ffmpeg trusts such a keyframe only once later frames have pushed it out.
			part.last = min(max(part.last, part.first+deepestReorder), len(s.index.Packets)-1)
			sources = append(sources, slices.Values([]stretch{part}))
			continue
		}
		common <- part
		pixels += int64(part.last-part.first+1) * int64(s.index.Stream.Width*s.index.Stream.Height)
	}
	close(common)
	for range min(cores, len(common), int(1+pixels/worthAProcess)) {
		first := <-common // so that no decoder is left with nothing
		sources = append(sources, func(yield func(stretch) bool) {
			for part, ok := first, true; ok && yield(part); {
				part, ok = <-common
			}
		})
	}
	return sources, nil
}

func decodeStretches(ctx context.Context, s splicer, source iter.Seq[stretch], convert conversion, threads int) (pictures, error) {
	var frames []int
	feed := func(w io.Writer) error {
		return s.write(w, func(yield func(stretch) bool) {
			for part := range source {
				frames = append(frames, part.frames...)
				if !yield(part) {
					return
				}
			}
		})
	}
	args := []string{
		"-xerror", "-copyts", "-threads", strconv.Itoa(threads), "-probesize", "32", "-analyzeduration", "0",
		"-strict", "strict", // reorder as deeply as the stream may, not as deeply as it has so far
	}
	if s.codec.fourCC == hevc {
		args = append(args, "-c:v", "hevc") // IVF has no code for it
	}
	jpegs, err := convert.toJPEGs(ctx, feed, "mod(pts,2)", append(args, "-f", "ivf", "-i", "pipe:0")...)
	return pair(frames, jpegs, err)
}

func (f *File) decodeFromStart(ctx context.Context, frames []int, options ...string) (pictures, error) {
	const perPass = 1000 // what fits on any command line
	found, convert := pictures{}, f.conversion(f.index.look(frames[0]))
	for part := range slices.Chunk(frames, perPass) {
		args := slices.Concat(options, []string{"-reinit_filter", "0"}, input(f.Path), []string{"-frames:v", strconv.Itoa(len(part))})
		jpegs, err := convert.toJPEGs(ctx, nil, anyOf(part), args...)
		decoded, err := pair(part, jpegs, err)
		if err != nil {
			return nil, fmt.Errorf("the video is damaged at or before frame %d: %w", part[len(part)-1], err)
		}
		maps.Copy(found, decoded)
	}
	return found, nil
}

// anyOf gives an expression that holds for these frames, balanced because ffmpeg limits its depth.
func anyOf(frames []int) string {
	if len(frames) == 1 {
		return fmt.Sprintf("eq(n,%d)", frames[0])
	}
	return "(" + anyOf(frames[:len(frames)/2]) + "+" + anyOf(frames[len(frames)/2:]) + ")"
}

// pair names the pictures, but only if none is missing: ffmpeg passes over what it cannot decode.
func pair(frames []int, jpegs [][]byte, err error) (pictures, error) {
	if err != nil {
		return nil, err
	}
	if len(jpegs) != len(frames) {
		return nil, fmt.Errorf("%d frames were asked for and %d decoded", len(frames), len(jpegs))
	}
	found := pictures{}
	for i, n := range frames {
		found[n] = jpegs[i]
	}
	return found, nil
}
