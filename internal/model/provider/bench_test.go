package provider

import (
	"context"
	"crypto/rand"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"rrbench/internal/model"
	"rrbench/internal/model/endpoint"
	"rrbench/internal/model/modeltest"
	"rrbench/internal/model/wire"
)

type oneFrame []byte

func (f oneFrame) JPEG(context.Context, model.Picture) ([]byte, error) { return f, nil }

// BenchmarkNinePictures compares handing the SDK whole pictures with splicing them in after it.
func BenchmarkNinePictures(b *testing.B) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, anyFormat)
	}))
	defer server.Close()
	frame := make(oneFrame, 60_000)
	_, _ = rand.Read(frame)
	for _, provider := range modeltest.Providers {
		e, _ := endpoint.Resolve(provider+"/tiny", server.URL, endpoint.Profile{})
		b.Run(provider+"/whole", func(b *testing.B) {
			send, _ := dials[provider](wire.Connection{Endpoint: e, BaseURL: server.URL + "/", HTTP: server.Client()})
			turn := wire.Turn{}
			for range 9 {
				turn.Blocks = append(turn.Blocks, wire.Block{JPEG: frame})
			}
			for b.Loop() {
				if _, err := send(b.Context(), wire.Prompt{Turns: []wire.Turn{turn}}); err != nil {
					b.Fatal(err)
				}
			}
		})
		for name, step := range map[string]int{"/spliced-new": 9, "/spliced-repeated": 0} {
			b.Run(provider+name, func(b *testing.B) {
				m, _ := Open(e, frame)
				req := request(9)
				for b.Loop() {
					for _, part := range req.Parts[1:10] {
						part.Picture.Frame += step
					}
					if _, err := m.Call(b.Context(), req); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
