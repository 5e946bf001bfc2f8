package check

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"rrbench/internal/model"
	"rrbench/internal/model/endpoint"
)

// server keeps only the last pictures of a request, each at some cost in tokens.
type server struct {
	keeps, cost int
	sees        bool
}

func (s server) Call(_ context.Context, req model.Request) (model.Reply, error) {
	pictures := req.Parts[:len(req.Parts)-1]
	pictures = pictures[max(0, len(pictures)-s.keeps):]
	names := []string{}
	for _, p := range pictures {
		if s.sees {
			names = append(names, swatch(p.Picture.Frame).name)
		}
	}
	text, err := json.Marshal(map[string]any{"colours": names})
	return model.Reply{Text: string(text), Outcome: model.Answered, Usage: model.Usage{Input: new(50 + s.cost*len(pictures)), Output: new(9)}}, err
}

func TestFindings(t *testing.T) {
	for s, want := range map[server][]string{
		{9, 360, true}:  {"ok pictures", "ok frame 640x480 costs 360 tokens, or $0.001800", "ok price"},
		{9, 64, false}:  {"ok pictures", "note sight", "picture_tokens=64"},
		{9, 0, true}:    {"ok pictures the model named", "note frame"},
		{8, 360, true}:  {"FAIL pictures only about 8 of 9"},
		{0, 360, false}: {"FAIL pictures they add no"},
	} {
		e, _ := endpoint.Resolve("openai/gpt-5.5", "http://127.0.0.1:1/v1", endpoint.Profile{})
		got := ""
		err := Run(t.Context(), e, func(endpoint.Endpoint, model.PictureSource) (model.Model, error) { return s, nil }, 9,
			func(f Finding) { got += string(f.Status) + " " + f.Step + " " + f.Detail + "\n" })
		for _, line := range want {
			if err != nil || !strings.Contains(got, line) {
				t.Errorf("%+v: want %q, got %v and\n%s", s, line, err, got)
			}
		}
	}
}
