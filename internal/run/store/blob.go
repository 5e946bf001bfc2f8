package store

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"github.com/klauspost/compress/zstd"
)

// Key names a text, or a request to a model, by its content.
type Key = string

// Hash gives the key of some content.
func Hash(content []byte) Key {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:12])
}

// blobs are texts on their way into the file, where each is kept once.
type blobs map[Key][]byte

func (b blobs) add(content []byte) Key {
	if len(content) == 0 {
		return ""
	}
	key := Hash(content)
	b[key] = content
	return key
}

const largestBlob = 1 << 30

func newPacker() *zstd.Encoder {
	e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(2), zstd.WithWindowSize(1<<18)) // valid options
	return e
}

func newUnpacker() *zstd.Decoder {
	d, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(largestBlob)) // valid options
	return d
}

// Nearly every request repeats the same few prompts, so the latest short texts are kept at hand.
const (
	recentBlobs   = 128
	largestRecent = 64 << 10
)

func (s *Store) blob(key Key) ([]byte, error) {
	if key == "" {
		return nil, nil
	}
	if content, ok := s.recent.Get(key); ok {
		return slices.Clone(content), nil
	}
	var packed []byte
	if err := s.db.QueryRow(`SELECT zstd FROM blobs WHERE key = ?`, key).Scan(&packed); err != nil {
		return nil, s.damaged(err)
	}
	content, err := s.unpacker.DecodeAll(packed, nil)
	if err == nil && len(content) <= largestRecent {
		s.recent.Add(key, slices.Clone(content))
	}
	return content, s.damaged(err)
}
