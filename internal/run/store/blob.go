package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"math/bits"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// Key names a text, or a request to a model, by its content.
type Key = string

const keyLength = 24

// Hash gives the key of some content.
func Hash(content []byte) Key {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:keyLength/2])
}

// blobs are texts on their way into the file, where each is kept once. A stored blob is a zstd frame,
// or a delta: deltaMark, the key of an earlier blob, and a frame that has that blob as its dictionary.
type blobs map[Key]*blob

type blob struct {
	key     Key
	content []byte
	// series, if set, names a line of texts each of which is much like the last.
	series string
	// chain counts the bytes of the deltas that lead to it.
	chain int
}

const (
	deltaMark   = '+'
	leastDelta  = 1 << 10 // a shorter text is stored whole
	largestBlob = 1 << 30
)

func (b blobs) add(series string, content []byte) Key {
	if len(content) == 0 {
		return ""
	}
	if len(content) < leastDelta {
		series = ""
	}
	key := Hash(content)
	b[key] = &blob{key: key, content: content, series: series}
	return key
}

// compress starts a series afresh once its deltas outweigh the text. That bounds the work of
// reading one, and at most doubles the bytes.
func (w *Writer) compress(b *blob) []byte {
	base, ok := w.latest.Get(b.series)
	if !ok || base.chain > len(b.content) {
		return w.encoder.EncodeAll(b.content, nil)
	}
	delta := bytes.NewBuffer(append([]byte{deltaMark}, base.key...))
	encoder, done := deltaEncoder(len(base.content) + len(b.content))
	defer done()
	_ = encoder.ResetWithOptions(delta, zstd.WithEncoderDictRaw(1, base.content)) // the option is valid, and a buffer cannot fail
	_, _ = encoder.Write(b.content)
	_ = encoder.Close()
	b.chain = base.chain + delta.Len()
	return delta.Bytes()
}

// usualWindow holds most texts with their bases. Its encoders are kept, as each takes most of a megabyte.
const usualWindow = 256 << 10

var usualEncoders = sync.Pool{New: func() any { return newEncoder(zstd.SpeedFastest, usualWindow) }}

func deltaEncoder(size int) (encoder *zstd.Encoder, done func()) {
	if size > usualWindow { // the fastest level loses sight of a long dictionary's start
		return newEncoder(zstd.SpeedBetterCompression, min(1<<bits.Len(uint(size)), zstd.MaxWindowSize)), func() {}
	}
	encoder = usualEncoders.Get().(*zstd.Encoder)
	return encoder, func() { usualEncoders.Put(encoder) }
}

func newEncoder(level zstd.EncoderLevel, window int) *zstd.Encoder {
	encoder, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(level), zstd.WithWindowSize(window), // valid options
		zstd.WithEncoderConcurrency(1), zstd.WithLowerEncoderMem(true))
	return encoder
}

// text reads a blob. Later lists the deltas that wait for it.
func (s *Store) text(key Key, later ...Key) (string, error) {
	if text, ok := s.recent.Get(key); ok || key == "" {
		return text, nil
	}
	if slices.Contains(later, key) {
		return "", s.damaged(fmt.Errorf("text %s rests on itself", key))
	}
	stored, err := one(s, scanValue[[]byte], `SELECT zstd FROM blobs WHERE key = ?`, key)
	if err != nil {
		return "", err
	}
	return s.decompress(key, stored, later...)
}

func (s *Store) decompress(key Key, stored []byte, later ...Key) (string, error) {
	decoder := s.decoder
	if len(stored) > keyLength && stored[0] == deltaMark {
		base, err := s.text(Key(stored[1:1+keyLength]), append(later, key)...)
		if err != nil {
			return "", err
		}
		decoder, _ = zstd.NewReader(nil, zstd.WithDecoderDictRaw(1, []byte(base)), zstd.WithDecoderMaxMemory(largestBlob), zstd.WithDecoderConcurrency(1)) // valid options
		stored = stored[1+keyLength:]
	}
	content, err := decoder.DecodeAll(stored, nil)
	if err != nil {
		return "", s.damaged(err)
	}
	text := string(content)
	s.recent.Add(key, text)
	return text, nil
}
