package provider

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"rrbench/internal/model"
	"rrbench/internal/model/endpoint"
	"rrbench/internal/model/modeltest"
)

const key = "sk-test/0123456789+abcdefghij"

// anyFormat is a reply without usage that every provider can read.
const anyFormat = `{"choices":[{"finish_reason":"stop","message":{"content":"a"}}],
	"stop_reason":"end_turn","content":[{"type":"text","text":"a"}],
	"candidates":[{"finishReason":"STOP","content":{"parts":[{"text":"a"}]}}]}`

// source gives one real frame with the picture's number after its end, so lengths differ too.
type source struct{}

var blank = sync.OnceValue(func() []byte {
	var b bytes.Buffer
	_ = jpeg.Encode(&b, image.NewGray(image.Rect(0, 0, 640, 480)), nil)
	return b.Bytes()
})

func (source) JPEG(_ context.Context, p model.Picture) ([]byte, error) {
	if p.Frame < 0 {
		return nil, errors.New("no such frame")
	}
	return slices.Concat(blank(), bytes.Repeat([]byte{byte(p.Frame)}, p.Frame)), nil
}

var schema = model.SchemaFor[struct {
	Why    string `json:"why"`
	Answer string `json:"answer"`
}]("answer")

func request(pictures int) model.Request {
	req := model.Request{Schema: schema, Parts: []model.Part{{Kind: model.Instruction, Text: "Look."}}}
	for i := range pictures {
		req.Parts = append(req.Parts, model.Part{Kind: model.Frame, Text: fmt.Sprint("t=", i), Picture: &model.Picture{Frame: i}})
	}
	req.Parts = append(req.Parts, model.Part{Kind: model.Query, Text: `Where is the "mug" <é>?`})
	return req
}

// rig is one provider and its server.
type rig struct {
	*testing.T
	provider string
	server   *modeltest.Server
	answer   modeltest.Answer
}

var urlEnvs = map[string]string{"openai": "OPENAI_BASE_URL", "anthropic": "ANTHROPIC_BASE_URL", "gemini": "GOOGLE_GEMINI_BASE_URL"}

// forAll runs a test against every provider.
func forAll(t *testing.T, test func(*rig)) {
	if len(dials) != len(modeltest.Providers) {
		t.Fatal("a provider has no test server")
	}
	for _, provider := range modeltest.Providers {
		t.Run(provider, func(t *testing.T) {
			t.Setenv(strings.ToUpper(provider)+"_API_KEY", key)
			t.Setenv("GOOGLE_API_KEY", "")
			r := &rig{T: t, provider: provider, answer: modeltest.Answer{Text: "fine"}}
			r.server = modeltest.Start(func(modeltest.Call) modeltest.Answer { return r.answer })
			defer r.server.Close()
			t.Setenv(urlEnvs[provider], r.server.URL(provider)) // so that it gets the key
			test(r)
		})
	}
}

func (r *rig) openAt(url, name string, profile endpoint.Profile) (model.Model, endpoint.Endpoint) {
	r.Helper()
	e, err := endpoint.Resolve(r.provider+"/"+name, url, profile)
	if err != nil {
		r.Fatal(err)
	}
	m, err := Open(e, source{})
	if err != nil {
		r.Fatal(err)
	}
	return m, e
}

func (r *rig) open(profile endpoint.Profile) model.Model {
	m, _ := r.openAt(r.server.URL(r.provider), "tiny", profile)
	return m
}

// send makes a call that must succeed, and gives both ends' view of it.
func (r *rig) send(profile endpoint.Profile, req model.Request) (model.Reply, modeltest.Call) {
	r.Helper()
	reply, err := r.open(profile).Call(r.Context(), req)
	if err != nil {
		r.Fatal(err)
	}
	calls := r.server.Calls()
	return reply, calls[len(calls)-1]
}

func (r *rig) equal(what string, got, want any) {
	r.Helper()
	if !reflect.DeepEqual(got, want) {
		g, _ := json.Marshal(got)
		w, _ := json.Marshal(want)
		r.Errorf("%s: got %.300s, want %.300s", what, g, w)
	}
}

func TestRequestArrivesWhole(t *testing.T) {
	forAll(t, func(r *rig) {
		req := request(30)
		reply, call := r.send(endpoint.Profile{Sending: endpoint.Sending{MaxOutput: 32000}}, req)
		r.equal("heading", []any{call.Model, call.Key, call.MaxOutput, call.Turns}, []any{"tiny", key, 32000, []string{"user"}})
		r.equal("schema, in order", strings.Index(call.Schema, `"why":`) < strings.Index(call.Schema, `"answer":`), true)
		r.equal("first text", call.Blocks[0].Text, "Look.\n\nt=0")
		r.equal("last text", call.Blocks[len(call.Blocks)-1].Text, req.Parts[31].Text)
		r.equal("pictures", len(call.Pictures()), 30)
		for i, got := range call.Pictures() {
			want, _ := source{}.JPEG(r.Context(), model.Picture{Frame: i})
			r.equal("picture", got, want)
			r.equal("hash", reply.Sent[i], fmt.Sprintf("%x", sha256.Sum256(want)))
		}
		r.equal("temperature sent", strings.Contains(call.Body.Raw, "temperature"), false)
	})
}

func TestTurnsAlternate(t *testing.T) {
	forAll(t, func(r *rig) {
		req := request(1)
		req.Parts = append(req.Parts, model.Part{Kind: model.Said, Text: "hm"}, model.Part{Kind: model.Instruction, Text: "Again."},
			model.Part{Kind: model.Said, Text: " "}, model.Part{Kind: model.Instruction, Text: "Please."})
		_, call := r.send(endpoint.Profile{}, req)
		r.equal("turns", call.Turns, []string{"user", "model", "user"})
	})
}

func TestSettingsAreSent(t *testing.T) {
	paths := map[string]string{
		"openai":    "[temperature,reasoning_effort,messages.0.content.1.image_url.detail,seed]",
		"anthropic": "[temperature,output_config.effort,seed]",
		"gemini":    "[generationConfig.temperature,generationConfig.thinkingConfig.thinkingLevel,generationConfig.mediaResolution,seed]",
	}
	want := map[string]string{"openai": `[0,"low","high",7]`, "anthropic": `[0,"low",7]`, "gemini": `[0,"LOW","MEDIA_RESOLUTION_HIGH",7]`}
	forAll(t, func(r *rig) {
		sending := endpoint.Sending{Temperature: new(0.0), Reasoning: "low", Format: "text", Extra: map[string]any{"seed": 7, "generationConfig": map[string]any{"topK": 1}}}
		_, call := r.send(endpoint.Profile{Sending: sending}, request(1))
		r.equal("settings", call.Body.Get(paths[r.provider]).Raw, want[r.provider])
		r.equal("schema", call.Schema, "")
		if r.provider == "anthropic" {
			r.equal("a version that takes a temperature", call.Request.Header.Get("Anthropic-Version"), "2023-06-01")
		}
	})
}

func TestBreakpointFollowsTheSharedParts(t *testing.T) {
	forAll(t, func(r *rig) {
		if r.provider == "gemini" {
			return // its cache is implicit
		}
		for shared, want := range map[int][]int{0: nil, 1: {0}, 3: {3}} {
			req := request(2)
			req.Shared = shared
			_, call := r.send(endpoint.Profile{Cache: "explicit"}, req)
			var got []int
			for i, b := range call.Blocks {
				if b.Breakpoint {
					got = append(got, i)
				}
			}
			r.equal(fmt.Sprint("breakpoints with ", shared, " shared"), got, want)
			if r.provider == "openai" {
				r.equal("mode", call.Body.Get("prompt_cache_options.mode").Str, "explicit")
				r.equal("has a cache key", call.Body.Get("prompt_cache_key").Exists(), shared > 0)
			}
		}
	})
}

func TestUsageMeansTheSameEverywhere(t *testing.T) {
	forAll(t, func(r *rig) {
		r.answer = modeltest.Answer{Text: "said", Reasoning: "thought", Tokens: &modeltest.Tokens{Input: 1000, CacheRead: 600, CacheWrite: 100, Output: 70, Reasoning: 50}}
		reply, _ := r.send(endpoint.Profile{}, request(0))
		want := model.Usage{Input: new(1000), CacheRead: new(600), CacheWrite: new(100), Output: new(70), Reasoning: new(50)}
		if r.provider == "gemini" {
			want.CacheWrite = nil
		}
		r.equal("usage", reply.Usage, want)
		r.equal("reply", []string{reply.Text, reply.Reasoning, reply.ServedBy}, []string{"said", "thought", "tiny"})

		r.answer.Fault = modeltest.Raw(200, anyFormat)
		reply, _ = r.send(endpoint.Profile{}, request(1))
		r.equal("missing usage", reply.Usage, model.Usage{})
	})
}

func TestFlexIsAskedForAndBilledAsServed(t *testing.T) {
	forAll(t, func(r *rig) {
		if r.provider == "anthropic" {
			return // it has no such tier
		}
		flex := endpoint.Profile{Tier: "flex"}
		reply, call := r.send(flex, request(0))
		r.equal("asked", call.Body.Get("[service_tier,serviceTier]").Raw, `["flex"]`)
		r.equal("flex, though the server did not say so", reply.Usage.Flex, false)
		served := map[string]string{"openai": `{"service_tier":"flex",`, "gemini": `{"usageMetadata":{"serviceTier":"flex"},`}
		r.answer.Fault = modeltest.Raw(200, served[r.provider]+anyFormat[1:])
		reply, _ = r.send(flex, request(0))
		r.equal("flex", reply.Usage.Flex, true)
	})
}

func TestOutcomes(t *testing.T) {
	forAll(t, func(r *rig) {
		for _, a := range []modeltest.Answer{{Outcome: model.Truncated}, {Text: `{"wh`, Outcome: model.Truncated}, {Outcome: model.Blocked}} {
			r.answer = a
			reply, _ := r.send(endpoint.Profile{}, request(0))
			r.equal("outcome", []any{reply.Outcome, reply.Text}, []any{a.Outcome, a.Text})
		}
		for _, fault := range []modeltest.Fault{
			modeltest.Raw(200, `{"choices":[{"finish_reason":"stop","message":{"content":null,"refusal":"no"}}],
				"stop_reason":"refusal","content":[],"promptFeedback":{"blockReason":"OTHER"}}`),
			modeltest.Raw(400, `{"error":{"code":"content_filter","message":"filtered"}}`),
			modeltest.Raw(403, `{"error":{"code":403,"message":"flagged","metadata":{"reasons":["violence"]}}}`),
		} {
			r.answer = modeltest.Answer{Fault: fault}
			reply, _ := r.send(endpoint.Profile{}, request(0))
			r.equal("refusal", reply.Outcome, model.Blocked)
		}
	})
}

func TestOversizedRequestIsNotSent(t *testing.T) {
	forAll(t, func(r *rig) {
		missing := request(1)
		missing.Parts[1].Picture.Frame = -1
		for want, req := range map[string]model.Request{"max_pictures": request(251), "max_megabytes": request(250), "no such frame": missing} {
			_, err := r.open(endpoint.Profile{MaxPictures: 250, MaxMegabytes: 1}).Call(r.Context(), req)
			if err == nil || model.FaultOf(err) != model.Permanent || !strings.Contains(err.Error(), want) {
				r.Errorf("got %v, want %s", err, want)
			}
		}
		r.equal("calls", len(r.server.Calls()), 0)
	})
}

func TestDroppedPicturesAreNoticed(t *testing.T) {
	type step struct {
		pictures, counted int
		dropped           bool
	}
	cases := map[string]struct {
		known int
		steps []step
	}{
		"known cost":     {400, []step{{9, 3620, false}, {9, 2020, true}}},
		"learnt cost":    {0, []step{{1, 790, false}, {4, 3100, false}, {9, 3900, true}}},
		"all dropped":    {0, []step{{9, 60, true}}},
		"constant count": {0, []step{{1, 1000, false}, {9, 1000, false}}},
		"no real count":  {400, []step{{9, 10, false}}},
		"trusted":        {-1, []step{{9, 60, false}}},
	}
	forAll(t, func(r *rig) {
		for name, c := range cases {
			// A detail of the user's own makes the table's picture cost unknown.
			m := r.open(endpoint.Profile{PictureTokens: c.known, Sending: endpoint.Sending{Detail: "low"}})
			for _, s := range c.steps {
				r.answer.Tokens = &modeltest.Tokens{Input: s.counted, Output: 1}
				_, err := m.Call(r.Context(), request(s.pictures))
				r.equal(fmt.Sprint(name, s, err), err != nil && strings.Contains(err.Error(), "dropped pictures"), s.dropped)
			}
		}
	})
}
