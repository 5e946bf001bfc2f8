package provider

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"rrbench/internal/model"
	"rrbench/internal/model/endpoint"
	"rrbench/internal/model/modeltest"
)

func TestThinkingIsBilledWhereverItIsReported(t *testing.T) {
	usages := map[string][]string{
		"openai": {
			`"usage":{"prompt_tokens":1000,"completion_tokens":40,"total_tokens":4040}`,
			`"usage":{"prompt_tokens":1000,"total_tokens":4040}`,
			`"usage":{"prompt_tokens":1000,"completion_tokens":40,"completion_tokens_details":{"reasoning_tokens":3000}}`,
			`"usage":{"prompt_tokens":1000,"completion_tokens":40,"total_tokens":4040,"completion_tokens_details":{"reasoning_tokens":3000}}`,
			`"usage":{"prompt_tokens":1000,"completion_tokens":3040,"total_tokens":4040,"completion_tokens_details":{"reasoning_tokens":3000}}`,
		},
		"gemini": {
			`"usageMetadata":{"promptTokenCount":1000,"candidatesTokenCount":40,"totalTokenCount":4040}`,
			`"usageMetadata":{"promptTokenCount":1000,"candidatesTokenCount":40,"thoughtsTokenCount":3000,"totalTokenCount":4040}`,
		},
		"anthropic": {`"usage":{"input_tokens":1000,"output_tokens":3040}`},
	}
	forAll(t, func(r *rig) {
		for _, usage := range usages[r.provider] {
			r.answer = modeltest.Answer{Fault: modeltest.Raw(200, strings.Replace(anyFormat, "{", "{"+usage+",", 1))}
			reply, err := r.open(endpoint.Profile{}).Call(r.Context(), request(0))
			r.equal(usage, []any{reply.Usage.Output, err}, []any{new(3040), nil})
		}
	})
}

func TestACallThatWasTakenAndNotAnsweredIsLost(t *testing.T) {
	hangUp := func(http.ResponseWriter, modeltest.Call) { panic(http.ErrAbortHandler) }
	cases := map[string]struct {
		fault modeltest.Fault
		lost  bool
	}{
		"a cut body":        {modeltest.Cut, true},
		"half a body":       {modeltest.Raw(200, anyFormat[:40]), true},
		"no answer":         {modeltest.Raw(200, `{}`), true},
		"no header":         {hangUp, true},
		"a gateway gave up": {modeltest.Raw(504, ``), true},
		"a server error":    {modeltest.Raw(500, ``), false},
		"a web page":        {modeltest.Raw(200, `<html>`), false},
		"a bad request":     {modeltest.Raw(400, ``), false},
		"busy, in a 200":    {modeltest.Raw(200, `{"error":{"code":429,"message":"busy"}}`), false},
	}
	forAll(t, func(r *rig) {
		for name, c := range cases {
			r.answer = modeltest.Answer{Fault: c.fault}
			_, err := r.open(endpoint.Profile{}).Call(r.Context(), request(0))
			if failure, ok := errors.AsType[*model.Error](err); !ok || failure.Lost != c.lost {
				r.Errorf("%s: %#v", name, err)
			}
		}
	})
}
