package provider

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"rrbench/internal/model"
	"rrbench/internal/model/endpoint"
	"rrbench/internal/model/modeltest"
	"rrbench/internal/sys/expect"
)

// smallServer spends a token on 4 bytes, and 400 on a picture.
type smallServer struct {
	// context is the most tokens that it reads, from the end; 0 is all.
	context int
	// caches leaves out of the count a prompt that it has read before.
	caches, ollama bool
	constant       int

	read    map[string]bool
	counted int
}

func (s *smallServer) answer(c modeltest.Call) modeltest.Answer {
	text := c.Text() + strings.Repeat("four", 400*len(c.Pictures()))
	if s.context > 0 {
		text = text[max(0, len(text)-4*s.context):]
	}
	count := cmp.Or(s.constant, len(text)/4)
	if s.caches && s.read[text] {
		count = 500
	}
	s.read[text] = true
	s.counted += count
	fingerprint := map[bool]string{true: "fp_ollama"}[s.ollama]
	return modeltest.Answer{Fault: modeltest.Raw(200, fmt.Sprintf(
		`{"system_fingerprint":%q,"usage":{"prompt_tokens":%d,"completion_tokens":1},%s`, fingerprint, count, anyFormat[1:]))}
}

func TestACutPromptIsToldFromACachedOne(t *testing.T) {
	for name, c := range map[string]struct {
		server   smallServer
		pictures int
		cut      bool
		calls    int // for three equal requests
	}{
		"whole":                  {smallServer{}, 0, false, 3},
		"cut":                    {smallServer{context: 320}, 0, true, 7},
		"cut, with a picture":    {smallServer{context: 720}, 1, true, 7},
		"cached":                 {smallServer{caches: true}, 0, false, 5},
		"cached, with pictures":  {smallServer{caches: true}, 9, false, 5},
		"cut and cached":         {smallServer{context: 800, caches: true}, 0, true, 7},
		"not counting":           {smallServer{constant: 10}, 0, false, 4},
		"Ollama, whole":          {smallServer{context: 4096, ollama: true}, 0, false, 5},
		"Ollama, cut by a tenth": {smallServer{context: 1500, ollama: true}, 0, true, 7},
	} {
		t.Run(name, func(t *testing.T) {
			c.server.read = map[string]bool{}
			server := modeltest.Start(c.server.answer)
			defer server.Close()
			m := expect.Value(Open(expect.Value(endpoint.Resolve("openai/tiny", server.URL("openai"), endpoint.Profile{PictureTokens: 400})), source{}))
			req, billed := request(c.pictures), 0
			req.Parts[0].Text = strings.Repeat("mug ", 1690)
			for range 3 {
				reply, err := m.Call(t.Context(), req)
				if (err != nil) != c.cut || c.cut && (model.FaultOf(err) != model.Permanent || !strings.Contains(err.Error(), "context length")) {
					t.Errorf("got %v", err)
				}
				billed += *reply.Usage.Input
			}
			if calls := len(server.Calls()); calls != c.calls || billed != c.server.counted {
				t.Errorf("%d calls, want %d; %d tokens billed of %d", calls, c.calls, billed, c.server.counted)
			}
		})
	}
}

func TestACountThatStopsGrowingIsProbed(t *testing.T) {
	server := modeltest.Start((&smallServer{context: 4096, read: map[string]bool{}}).answer)
	defer server.Close()
	m := expect.Value(Open(expect.Value(endpoint.Resolve("openai/tiny", server.URL("openai"), endpoint.Profile{})), source{}))
	var err error
	for _, tokens := range []int{4200, 4800} {
		_, err = m.Call(t.Context(), model.Request{Parts: []model.Part{{Text: strings.Repeat("mug ", tokens)}}})
	}
	if err == nil || !strings.Contains(err.Error(), "dropped part") {
		t.Errorf("got %v", err)
	}
}
