package provider

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"rrbench/internal/model"
	"rrbench/internal/model/endpoint"
	"rrbench/internal/model/guard"
	"rrbench/internal/model/modeltest"
)

func TestFaultsAreClassedByBody(t *testing.T) {
	raw := modeltest.Raw
	const quota = "You exceeded your current quota, please check your plan and billing details."
	google := func(quotaID string) modeltest.Fault {
		return raw(429, `{"error":{"code":429,"status":"RESOURCE_EXHAUSTED","message":"`+quota+`","details":[
			{"violations":[{"quotaId":"`+quotaID+`"}]},{"retryDelay":"1.5s"}]}}`)
	}
	cases := map[string]struct {
		fault modeltest.Fault
		want  model.Fault
		wait  time.Duration
	}{
		"rate limit":        {raw(429, `{"error":{"code":"rate_limit_exceeded"}}`, "Retry-After", "7"), model.Throttled, 7 * time.Second},
		"overloaded":        {raw(529, `{"type":"error","error":{"type":"overloaded_error"}}`), model.Throttled, 0},
		"Gemini overloaded": {raw(503, `{"error":{"code":503,"message":"Please try again later.","status":"UNAVAILABLE"}}`), model.Throttled, 0},
		"minute quota":      {google("GenerateRequestsPerMinutePerProject"), model.Throttled, 1500 * time.Millisecond},
		"day quota":         {google("GenerateRequestsPerDayPerProject"), model.Fatal, 1500 * time.Millisecond},
		"no quota":          {raw(429, `{"error":{"type":"insufficient_quota","message":"`+quota+`"}}`), model.Fatal, 0},
		"project limit":     {raw(429, `{"error":{"code":"project_spend_limit_exceeded"}}`), model.Fatal, 0},
		"enforced limit":    {raw(429, `{"error":{"type":"rate_limit_error","details":{"error_code":"enforced_spend_limit_reached"}}}`), model.Fatal, 0},
		"low balance":       {raw(400, `{"error":{"type":"invalid_request_error","message":"Your credit balance is too low"}}`), model.Fatal, 0},
		"gateway budget":    {raw(422, `{"error":{"type":"budget_exceeded"}}`), model.Fatal, 0},
		"payment":           {raw(402, `{"error":{"code":402}}`), model.Fatal, 0},
		"payment, passing":  {raw(402, `{"error":{"code":402}}`, "Retry-After", "2"), model.Throttled, 2 * time.Second},
		"bad key":           {raw(401, `{"error":"no"}`), model.Fatal, 0},
		"bad Google key":    {raw(400, `{"error":{"status":"INVALID_ARGUMENT","details":[{"reason":"API_KEY_INVALID"}]}}`), model.Fatal, 0},
		"no model":          {raw(404, `not found`), model.Fatal, 0},
		"redirect":          {raw(307, ``, "Location", "/elsewhere"), model.Fatal, 0},
		"bad setting":       {raw(400, `{"error":{"code":"unsupported_value","param":"temperature"}}`), model.Fatal, 0},
		"picture limit":     {raw(400, `{"object":"error","message":"At most 4 image(s) may be provided in one prompt."}`), model.Permanent, 0},
		"picture limit 500": {raw(500, `{"error":{"message":"At most 4 image(s) may be provided in one prompt."}}`), model.Permanent, 0},
		"context 500":       {raw(500, `{"error":{"code":500,"type":"exceed_context_size_error"}}`), model.Permanent, 0},
		"too large":         {raw(413, ``), model.Permanent, 0},
		"endless reply":     {raw(200, strings.Repeat(" ", 17<<20)), model.Permanent, 0},
		"server error":      {raw(503, `<html>`), model.Transient, 0},
		"error in a 200":    {raw(200, `{"error":{"code":429,"message":"busy"}}`), model.Throttled, 0},
		"error in a choice": {raw(200, `{"choices":[{"finish_reason":"stop","message":{"content":"a"},"error":{"message":"lost"}}]}`), model.Transient, 0},
		"no choices":        {raw(200, `{"choices":[],"error":null}`), model.Transient, 0},
		"null choices":      {raw(200, `{"choices":[null],"content":[null],"candidates":[null]}`), model.Transient, 0},
		"wrong types":       {raw(200, `{"choices":7,"content":7,"candidates":7}`), model.Transient, 0},
		"null":              {raw(200, `null`), model.Transient, 0},
		"empty body":        {raw(200, ``), model.Transient, 0},
		"a page":            {raw(200, `<html>`), model.Transient, 0},
		"cut":               {modeltest.Cut, model.Transient, 0},
	}
	forAll(t, func(r *rig) {
		m := r.open(endpoint.Profile{})
		check := func(name string, answer modeltest.Answer, want model.Fault, wait time.Duration) {
			r.answer = answer
			before := len(r.server.Calls())
			_, err := m.Call(r.Context(), request(0))
			if got, ok := errors.AsType[*model.Error](err); !ok || got.Fault != want || got.Wait != wait {
				r.Errorf("%s: got %#v, want fault %d and a wait of %v", name, err, want, wait)
			}
			r.equal(name+": requests", len(r.server.Calls())-before, 1)
		}
		for name, c := range cases {
			check(name, modeltest.Answer{Fault: c.fault}, c.want, c.wait)
		}
		check("no text", modeltest.Answer{Text: "\n"}, model.Empty, 0)
		check("unknown ending", modeltest.Answer{Text: "a", Outcome: "NOVEL"}, model.Empty, 0)
	})
}

func TestCausesAndRemediesAreNamed(t *testing.T) {
	says := func(status int, message string) modeltest.Answer {
		return modeltest.Answer{Fault: modeltest.Raw(status, fmt.Sprintf(`{"error":{"type":"invalid_request_error","message":%q}}`, message))}
	}
	passesOn := func(raw string) modeltest.Answer {
		const body = `{"error":{"code":400,"message":"Provider returned error","metadata":{"provider_name":"Acme","raw":%q}}}`
		return modeltest.Answer{Fault: modeltest.Raw(400, fmt.Sprintf(body, raw))}
	}
	forAll(t, func(r *rig) {
		for _, c := range []struct {
			answer modeltest.Answer
			fault  model.Fault
			want   string
		}{
			{says(400, "temperature: Extra inputs are not permitted"), model.Fatal, "profile"},
			{says(400, "`temperature` is deprecated for this model."), model.Fatal, "profile"},
			{says(400, "This model does not support service_tier=flex"), model.Fatal, "profile"},
			{says(400, "anthropic-workspace-id is required"), model.Fatal, "profile.headers"},
			{says(400, "This response_format type is unavailable now"), model.Fatal, "profile.format=text"},
			{says(404, "No endpoints found that can handle the requested parameters."), model.Fatal, "profile.format=text"},
			{says(400, "Invalid schema for response_format 'plugin'"), model.Permanent, "Invalid schema"},
			{passesOn(`{"error":{"message":"At most 1 image."}}`), model.Permanent, "Acme said: At most 1 image."},
			{passesOn("json_schema is not supported"), model.Fatal, "profile.format=text"},
			{modeltest.Answer{Reasoning: `{"answer": "a"}`}, model.Permanent, "--reasoning-parser"},
			{modeltest.Answer{Reasoning: "Hm."}, model.Empty, "reasoning_content"},
		} {
			r.answer = c.answer
			_, err := r.open(endpoint.Profile{}).Call(r.Context(), request(0))
			if err == nil || model.FaultOf(err) != c.fault || !strings.Contains(err.Error(), c.want) {
				r.Errorf("got %#v, want fault %d and %q", err, c.fault, c.want)
			}
		}
	})
}

func TestAWholeAnswerNeedsNoReasonForEnding(t *testing.T) {
	forAll(t, func(r *rig) {
		for text, want := range map[string]model.Outcome{`{"answer": "a"}`: model.Answered, `{"answer": "a`: ""} {
			body := strings.NewReplacer(`"a"`, strconv.Quote(text), `"stop"`, `""`, `"end_turn"`, "null", `"STOP"`, `""`).Replace(anyFormat)
			r.answer.Fault = modeltest.Raw(200, body)
			reply, err := r.open(endpoint.Profile{}).Call(r.Context(), request(0))
			r.equal(text, []any{reply.Outcome, err == nil}, []any{want, want != ""})
		}
	})
}

func TestAnotherModelsAnswerStopsTheRun(t *testing.T) {
	forAll(t, func(r *rig) {
		r.answer.Fault = modeltest.Raw(200, `{"model":"tiny-mini","modelVersion":"tiny-mini",`+anyFormat[1:])
		_, err := r.open(endpoint.Profile{}).Call(r.Context(), request(0))
		if !model.IsFatal(err) || !strings.Contains(err.Error(), `profile.served_as="tiny-mini"`) {
			r.Errorf("got %v", err)
		}
		r.send(endpoint.Profile{Sending: endpoint.Sending{ServedAs: "tiny-mini"}}, request(0))
	})
}

func (r *rig) guarded(url string) (model.Model, endpoint.Endpoint) {
	m, e := r.openAt(url, "tiny", endpoint.Profile{})
	guarded, err := guard.Stack(m, e, guard.Options{})
	if err != nil {
		r.Fatal(err)
	}
	return guarded, e
}

func TestKeysStayHidden(t *testing.T) {
	secrets := []string{"0123456789", "pass-in-url", "key-in-query", "dXNlcjpwYXNz"}
	forAll(t, func(r *rig) {
		base := strings.Replace(r.server.URL(r.provider), "//", "//user:pass-in-url@", 1) + "?api-key=key-in-query&api-version=1"
		echo := func(status, padding int) modeltest.Fault {
			return func(w http.ResponseWriter, c modeltest.Call) {
				said := fmt.Sprint(strings.Repeat("x", padding), key, url.QueryEscape(key), c.Request.URL, c.Request.Header["Authorization"])
				modeltest.Raw(status, `{"error":{"message":"`+strings.ReplaceAll(said, "/", `\/`)+`"}}`)(w, c)
			}
		}
		for _, answer := range []modeltest.Answer{
			{Text: "I got " + key, Reasoning: "key-in-query"}, {Fault: echo(401, 0)}, {Fault: echo(400, 0)}, {Fault: echo(400, 380)},
		} {
			r.answer = answer
			m, e := r.guarded(base)
			reply, err := m.Call(r.Context(), request(0))
			stored, _ := json.Marshal([]any{reply, e})
			shown := fmt.Sprintf("%s %v %+v %s", stored, err, e, e.Identity())
			r.equal("something was hidden", strings.Contains(shown, "[hidden]"), true)
			for _, secret := range secrets {
				if strings.Contains(shown, secret) {
					r.Errorf("%s shows in %s", secret, shown)
				}
			}
		}
		got := r.server.Calls()[0].Request
		_, password, _ := got.BasicAuth()
		r.equal("what the server got", []string{password, got.URL.RawQuery}, []string{"pass-in-url", "api-key=key-in-query&api-version=1"})
	})
}

func TestLocalServerNeedsNoKey(t *testing.T) {
	forAll(t, func(r *rig) {
		name := strings.ToUpper(r.provider) + "_API_KEY"
		r.Setenv(name, "")
		reply, _ := r.send(endpoint.Profile{}, request(0))
		r.equal("reply", reply.Text, "fine")
	})
}

func TestDeadEndpointIsFatal(t *testing.T) {
	forAll(t, func(r *rig) {
		m, _ := r.guarded(r.server.URL(r.provider))
		r.server.Close()
		_, err := m.Call(r.Context(), request(0))
		if !model.IsFatal(err) || !strings.Contains(err.Error(), "127.0.0.1") || !strings.Contains(err.Error(), "--base-url") {
			r.Errorf("got %v", err)
		}
	})
}

func TestAMissingKeyIsNotCalledRefused(t *testing.T) {
	forAll(t, func(r *rig) {
		_, e := r.openAt(r.server.URL(r.provider), "tiny", endpoint.Profile{})
		r.Setenv(e.KeyEnv(), "")
		r.answer = modeltest.Answer{Fault: modeltest.Raw(401, `{"error":"no"}`)}
		_, err := r.open(endpoint.Profile{}).Call(r.Context(), request(0))
		if err == nil || !strings.Contains(err.Error(), "none was sent; export it in "+e.KeyEnv()) {
			r.Errorf("got %v", err)
		}
	})
}

func TestAnotherServerGetsNothingOfTheVendors(t *testing.T) {
	forAll(t, func(r *rig) {
		for _, name := range []string{"OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "ANTHROPIC_API_KEY",
			"ANTHROPIC_AUTH_TOKEN", "GEMINI_API_KEY", "GOOGLE_CLOUD_PROJECT"} {
			r.Setenv(name, "planted-secret")
		}
		r.Setenv(strings.ToUpper(r.provider)+"_CUSTOM_HEADERS", "X-Mine: planted-secret")
		r.Setenv(urlEnvs[r.provider], "")
		r.answer = modeltest.Answer{Fault: modeltest.Raw(401, `{"error":"no"}`)}
		_, err := r.open(endpoint.Profile{}).Call(r.Context(), request(0))
		call := r.server.Calls()[0]
		if got := fmt.Sprint(call.Request.URL, call.Request.Header, call.Body.Raw); strings.Contains(got, "planted") {
			r.Errorf("the server got %s", got)
		}
		r.equal("the remedy is named", strings.Contains(err.Error(), "profile.key_env"), true)
	})
}

func TestHeadersAreSent(t *testing.T) {
	forAll(t, func(r *rig) {
		r.Setenv("LAB", "lab-key")
		headers := map[string]string{"api-key": "$LAB", "anthropic-workspace-id": "wrkspc_1"}
		_, call := r.send(endpoint.Profile{Sending: endpoint.Sending{Headers: headers}}, request(0))
		got := call.Request.Header
		r.equal("headers", []string{got.Get("Api-Key"), got.Get("Anthropic-Workspace-Id"), call.Key}, []string{"lab-key", "wrkspc_1", key})
	})
}
