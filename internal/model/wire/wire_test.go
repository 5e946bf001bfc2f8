package wire

import (
	"bytes"
	"encoding/base64"
	"io"
	"net/http"
	"testing"

	"pgregory.net/rapid"

	"rrbench/internal/model/endpoint"
)

func TestBodyIsThePlainEncodingEachTimeItIsRead(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var pictures []picture
		var stubbed, want []byte
		for n, jpeg := range rapid.SliceOfN(rapid.SliceOf(rapid.Byte()), 0, 4).Draw(t, "pictures") {
			text := rapid.String().Draw(t, "text")
			pictures = append(pictures, newPicture(jpeg))
			stubbed = base64.StdEncoding.AppendEncode(append(stubbed, text...), stub(n))
			want = base64.StdEncoding.AppendEncode(append(want, text...), jpeg)
		}
		b, err := newBody(stubbed, pictures)
		if err != nil {
			t.Fatal(err)
		}
		for range 2 {
			if got, err := io.ReadAll(b.open()); err != nil || !bytes.Equal(got, want) || b.size() != int64(len(want)) {
				t.Fatalf("got %q (size %d, %v), want %q", got, b.size(), err, want)
			}
		}
	})
}

func FuzzComplaint(f *testing.F) {
	f.Add(429, "1e99", `{"error":{"details":[{"retryDelay":"-3s"},{"violations":[{"quotaId":"PerDay"}]}]}}`)
	f.Add(200, "NaN", `[{"error":"\u001b[2J"}]`)
	f.Add(500, "Wed, 21 Oct 2015 07:28:00 GMT", "\xff<html>\n")
	e, err := endpoint.Resolve("sim/ideal", "", endpoint.Profile{})
	if err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, status int, after, body string) {
		c := readErrorReply(status, http.Header{"Retry-After": {after}}, []byte(body))
		message := c.class(e).Message
		if c.wait < 0 || len(message) > 2*longestMessage || bytes.ContainsAny([]byte(message), "\n\x1b") {
			t.Errorf("wait %v, message %q", c.wait, message)
		}
	})
}
