package wire

import (
	"bytes"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"io"
)

// The SDKs' JSON encoders scan and copy a large string many times over. So they are given stubs,
// and each picture is encoded once, straight into the connection's buffer.

var stubPrefix = rand.Text()[:18] // random, so that no prompt can hold it

// stub stands for a request's nth picture. Its base64 has no padding, and nothing to escape.
func stub(n int) []byte { return fmt.Appendf(nil, "%s%06d", stubPrefix, n) }

// body is JSON text and pictures by turns, with text first and last.
type body [][]byte

func newBody(text []byte, pictures []picture) (body, error) {
	var b body
	for n, p := range pictures {
		before, after, found := bytes.Cut(text, base64.StdEncoding.AppendEncode(nil, stub(n)))
		if !found {
			return nil, fmt.Errorf("picture %d is missing from the SDK's request", n+1)
		}
		b, text = append(b, before, p.jpeg), after
	}
	return append(b, text), nil
}

func (b body) size() (n int64) {
	for i, piece := range b {
		if i%2 == 0 {
			n += int64(len(piece))
		} else {
			n += int64(base64.StdEncoding.EncodedLen(len(piece)))
		}
	}
	return n
}

func (b body) open() io.ReadCloser { return &bodyReader{body: b} }

type bodyReader struct {
	body         body
	piece, taken int
	spill        []byte // the rest of a base64 group that did not fit
}

func (r *bodyReader) Read(p []byte) (n int, err error) {
	for n < len(p) {
		switch {
		case len(r.spill) > 0:
			copied := copy(p[n:], r.spill)
			n, r.spill = n+copied, r.spill[copied:]
		case r.piece == len(r.body):
			return n, io.EOF
		case r.taken == len(r.body[r.piece]):
			r.piece, r.taken = r.piece+1, 0
		default:
			n += r.fill(p[n:])
		}
	}
	return n, nil
}

// fill writes what fits of the current piece.
func (r *bodyReader) fill(p []byte) int {
	rest := r.body[r.piece][r.taken:]
	if r.piece%2 == 0 {
		n := copy(p, rest)
		r.taken += n
		return n
	}
	rest = rest[:min(len(rest), max(1, len(p)/4)*3)]
	r.taken += len(rest)
	if len(p) < 4 {
		r.spill = base64.StdEncoding.AppendEncode(nil, rest)
		return 0
	}
	base64.StdEncoding.Encode(p, rest)
	return base64.StdEncoding.EncodedLen(len(rest))
}

func (*bodyReader) Close() error { return nil }
