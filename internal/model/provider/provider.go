// Package provider opens an endpoint through its vendor's SDK. The SDKs are slow to build,
// so only the command line imports this package.
package provider

import (
	"fmt"

	"rrbench/internal/model"
	"rrbench/internal/model/anthropic"
	"rrbench/internal/model/endpoint"
	"rrbench/internal/model/gemini"
	"rrbench/internal/model/openai"
	"rrbench/internal/model/wire"
)

var dials = map[string]wire.Dial{
	"openai":    openai.Dial,
	"anthropic": anthropic.Dial,
	"gemini":    gemini.Dial,
}

// Open gives a model that makes one attempt a call, with pictures from source. Wrap it with
// guard.Stack. Open makes no call, and fails when a needed key is missing.
func Open(e endpoint.Endpoint, source model.PictureSource) (model.Model, error) {
	dial, ok := dials[e.Provider]
	if !ok {
		return nil, fmt.Errorf("%s is not served by a provider", e.Spec())
	}
	return wire.Open(e, source, dial)
}
