// Package video reads exact frames from video files and writes mp4 files, through the installed ffmpeg.
//
// Frame n is the nth frame that a player shows. A file is indexed once; then only the packets
// that the asked frames depend on are decoded. Indexes and frames are kept in a bounded disk cache.
package video

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"

	"rrbench/internal/sys/lists"
)

// File is an indexed video. It is safe for concurrent use, and holds nothing open.
type File struct {
	Path   string
	Frames int
	// FPS is the frame rate, or its mean where it varies.
	FPS float64
	// Times tells when each frame first shows, in seconds from the first. It is nil for a constant rate.
	Times []float64

	maxSide int
	stamp   string
	index   *index
	cache   cache
	queue   queue
}

// Open indexes a video, and refuses one that is cut short. Pictures whose longer side
// exceeds maxSide are scaled down to it; 0 keeps the size.
func Open(ctx context.Context, path string, maxSide int) (*File, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	f := &File{Path: path, maxSide: maxSide}
	f.cache, err = openCache()
	if err != nil {
		return nil, err
	}
	f.stamp, err = stamp(path)
	if err != nil {
		return nil, err
	}
	f.index, err = f.readIndex(ctx)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	f.Frames = len(f.index.Shown)
	f.FPS, f.Times = f.index.clock()
	return f, nil
}

// JPEG gives frames in the order asked: upright, with square pixels, and in sRGB.
// Calls that arrive together are decoded together.
func (f *File) JPEG(ctx context.Context, frames ...int) ([][]byte, error) {
	for _, n := range frames {
		if n < 0 || n >= f.Frames {
			return nil, fmt.Errorf("%s: there is no frame %d; its frames are 0 to %d", f.Path, n, f.Frames-1)
		}
	}
	found, missing := f.cached(frames)
	if len(missing) > 0 {
		decoded, err := f.queue.together(ctx, missing, f.fetch)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.Path, err)
		}
		maps.Copy(found, decoded)
	}
	return lists.Map(frames, func(n int) []byte { return found[n] }), nil
}

// pictures holds JPEGs by frame.
type pictures map[int][]byte

// cached gives the frames that are in the cache, and lists the others once each, in order.
func (f *File) cached(frames []int) (found pictures, missing []int) {
	found = pictures{}
	for _, n := range lists.Distinct(frames) {
		if picture, ok := f.cache.get(f.key(n)); ok {
			found[n] = picture
		} else {
			missing = append(missing, n)
		}
	}
	return found, missing
}

func (f *File) key(frame int) string {
	return fmt.Sprintf("%s %d %d", f.stamp, f.maxSide, frame)
}

// fetch looks in the cache again, since the batch before may have decoded the same frames.
func (f *File) fetch(ctx context.Context, frames []int) (pictures, error) {
	found, missing := f.cached(frames)
	if len(missing) == 0 {
		return found, nil
	}
	decoded, err := f.decode(ctx, missing)
	if now, stampErr := stamp(f.Path); now != f.stamp {
		return nil, errors.Join(errors.New("the file changed or moved while in use"), stampErr)
	}
	if err != nil {
		return nil, err
	}
	for n, picture := range decoded {
		f.cache.put(f.key(n), picture)
		found[n] = picture
	}
	return found, nil
}

// Hash gives the SHA-256 of a file's content. It is read again only when it seems to have changed.
func Hash(path string) (string, error) {
	return rememberOf(path, "sha256", func() (string, error) {
		file, err := os.Open(path)
		if err != nil {
			return "", err
		}
		defer file.Close()
		sum := sha256.New()
		_, err = io.Copy(sum, file)
		return hex.EncodeToString(sum.Sum(nil)), err
	})
}

// Corrected tells whether release 0.1 gave other pictures of a file, with wrong colours or proportions.
func Corrected(ctx context.Context, path string) (bool, error) {
	return rememberOf(path, "corrected", func() (bool, error) {
		f, err := Open(ctx, path, 0)
		return err == nil && f.index.corrected(), err
	})
}

// stamp tells versions of a file apart cheaply, by its name, size, time and both ends.
func stamp(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	const end = 64 << 10
	sum := sha256.New()
	fmt.Fprintln(sum, filepath.Base(path), info.Size(), info.ModTime().UnixNano())
	_, err = io.Copy(sum, io.MultiReader(io.NewSectionReader(file, 0, end), io.NewSectionReader(file, max(0, info.Size()-end), end)))
	return hex.EncodeToString(sum.Sum(nil)), err
}
