// Package modeltest serves the OpenAI, Anthropic and Gemini wire formats on 127.0.0.1, for tests.
// It shares no code with the providers that it checks.
package modeltest

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"rrbench/internal/model"
	"rrbench/internal/sys/lists"
)

// Providers are those whose formats a Server speaks.
var Providers = []string{"openai", "anthropic", "gemini"}

// PictureTokens is what a picture adds to the usage that a Server reports.
const PictureTokens = 1120

// Call is a request as the server understood it.
type Call struct {
	Provider, Model, Key string
	Blocks               []Block
	// Turns has "user" or "model" for each message.
	Turns     []string
	Schema    string
	MaxOutput int
	Body      gjson.Result
	Request   *http.Request
}

// Block is a text or a picture.
type Block struct {
	Text       string
	JPEG       []byte
	Breakpoint bool
}

// Text joins the call's texts.
func (c Call) Text() string {
	return strings.Join(lists.Map(c.Blocks, func(b Block) string { return b.Text }), "")
}

// Pictures are the call's pictures, in order.
func (c Call) Pictures() (all [][]byte) {
	for _, b := range c.Blocks {
		if b.JPEG != nil {
			all = append(all, b.JPEG)
		}
	}
	return all
}

// Answer is what the server does with a call.
type Answer struct {
	Text, Reasoning string
	// Outcome is Answered if left out.
	Outcome model.Outcome
	// Tokens follow from the call and the text if left out.
	Tokens *Tokens
	// Fault, if set, takes the answer's place.
	Fault Fault
}

// Tokens are counted as in model.Usage.
type Tokens struct{ Input, CacheRead, CacheWrite, Output, Reasoning int }

// Server answers on each provider's path.
type Server struct {
	server *httptest.Server
	answer func(Call) Answer

	mu    sync.Mutex
	calls []Call
}

// Start starts a server, whose answer function must be safe for concurrent use. Nil means Fitting.
// Close it when done.
func Start(answer func(Call) Answer) *Server {
	s := &Server{answer: answer}
	if answer == nil {
		s.answer = Fitting
	}
	mux := http.NewServeMux()
	mux.Handle("POST /v1/chat/completions", s.handle(readOpenAI, writeOpenAI))
	mux.Handle("POST /v1/messages", s.handle(readAnthropic, writeAnthropic))
	mux.Handle("POST /v1beta/models/{call}", s.handle(readGemini, writeGemini))
	s.server = httptest.NewServer(mux)
	return s
}

// Close stops the server, and ends calls that hang.
func (s *Server) Close() {
	s.server.CloseClientConnections()
	s.server.Close()
}

// URL is the --base-url for a provider.
func (s *Server) URL(provider string) string {
	if provider == "openai" {
		return s.server.URL + "/v1"
	}
	return s.server.URL
}

// Calls are those received so far.
func (s *Server) Calls() []Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.calls)
}

func (s *Server) handle(read func(*Call), write func(Call, Answer) object) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil || !gjson.ValidBytes(body) {
			http.Error(w, "the body is not JSON", http.StatusBadRequest)
			return
		}
		call := Call{Body: gjson.ParseBytes(body), Request: r}
		read(&call)
		s.mu.Lock()
		s.calls = append(s.calls, call)
		s.mu.Unlock()

		a := s.answer(call)
		if a.Fault != nil {
			a.Fault(w, call)
			return
		}
		a.Outcome = cmp.Or(a.Outcome, model.Answered)
		a.Tokens = cmp.Or(a.Tokens, &Tokens{Input: 8 + len(call.Text())/4 + PictureTokens*len(call.Pictures()), Output: 1 + len(a.Text)/4})
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(write(call, a))
	}
}
