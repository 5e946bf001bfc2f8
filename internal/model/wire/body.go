package wire

import (
	"bytes"
	"crypto/rand"
	"encoding/base64"
	"fmt"
	"io"
	"net"
	"slices"
)

// The SDKs' JSON encoders scan and copy a large string many times over. So they are given stubs,
// and the pictures are spliced into the text that they make.

var stubPrefix = rand.Text()[:18] // random, so that no prompt can hold it

// stub stands for a request's nth picture. Its base64 has no padding, and nothing to escape.
func stub(n int) []byte { return fmt.Appendf(nil, "%s%06d", stubPrefix, n) }

// body is a request's JSON in pieces, so that pictures are not copied.
type body net.Buffers

func newBody(text []byte, pictures []picture) (body, error) {
	var b body
	for n, p := range pictures {
		before, after, found := bytes.Cut(text, base64.StdEncoding.AppendEncode(nil, stub(n)))
		if !found {
			return nil, fmt.Errorf("picture %d is missing from the SDK's request", n+1)
		}
		b, text = append(b, before, p.base64), after
	}
	return append(b, text), nil
}

func (b body) size() (n int64) {
	for _, piece := range b {
		n += int64(len(piece))
	}
	return n
}

func (b body) open() io.ReadCloser { return io.NopCloser(new(net.Buffers(slices.Clone(b)))) }
