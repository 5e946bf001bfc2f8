// Package wire is what all providers share: turns made from a request's parts, the HTTP
// transport, the classing of errors, and the checks on what was sent and what came back.
// A provider adds only the translation to and from its SDK.
package wire

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/tidwall/gjson"

	"rrbench/internal/model"
	"rrbench/internal/model/endpoint"
	"rrbench/internal/sys/lists"
)

// Connection is what an SDK's client is made from. The client must make no retries.
type Connection struct {
	Endpoint endpoint.Endpoint
	Key      string
	// BaseURL stands in for the real one, which HTTP puts in its place. So no SDK can repeat a
	// key from the URL in an error.
	BaseURL string
	HTTP    *http.Client
}

// Send makes one call through an SDK, with the given ctx. It leaves the Outcome empty when it
// does not know the provider's reason for ending, and returns the SDK's error as it is.
type Send func(ctx context.Context, prompt Prompt) (model.Reply, error)

// Dial makes a provider's Send.
type Dial func(Connection) (Send, error)

type client struct {
	endpoint     endpoint.Endpoint
	source       model.PictureSource
	send         Send
	kept         *lru.Cache[model.Picture, picture]
	dropDetector dropDetector
	prober       prober
}

// Open gives a model that makes one attempt a call.
func Open(e endpoint.Endpoint, source model.PictureSource, dial Dial) (model.Model, error) {
	base, key, err := e.Credentials()
	if err != nil {
		return nil, err
	}
	t, err := newTransport(base, e.Header(), e.Profile.Extra)
	if err != nil {
		return nil, err
	}
	connection := Connection{e, key, "https://endpoint.invalid/", &http.Client{Transport: t, CheckRedirect: refuseRedirect}}
	c := &client{endpoint: e, source: source, prober: prober{turn: make(chan struct{}, 1)}}
	c.send, err = dial(connection)
	if err != nil {
		return nil, err
	}
	connection.Endpoint.Profile.MaxOutput = probeOutput
	c.prober.send, err = dial(connection)
	if err != nil {
		return nil, err
	}
	c.kept, err = lru.New[model.Picture, picture](keptPictures)
	return c, err
}

// A redirect would carry the key to another address, or turn the POST into a GET.
func refuseRedirect(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

func (c *client) Call(ctx context.Context, req model.Request) (model.Reply, error) {
	pictures, err := c.fetch(ctx, req)
	if err != nil {
		return model.Reply{}, err
	}
	x := &exchange{pictures: pictures}
	reply, err := c.exchange(ctx, c.send, req, x)
	if err != nil {
		return reply, err
	}
	reply.Sent = lists.Map(pictures, func(p picture) string { return p.hash })
	reply.Usage.Flex = x.flex()
	reply.Outcome = outcome(req, reply, c.endpoint.Profile.MaxOutput)
	err = cmp.Or(checkServed(c.endpoint, reply.ServedBy), judge(reply))
	if err != nil || reply.Outcome != model.Answered {
		return reply, err
	}
	// Ollama always cuts a prompt that is too long, and often by too little to show in the count.
	ollama := gjson.GetBytes(x.body, "system_fingerprint").Str == "fp_ollama"
	err = c.checkWhole(ctx, req, pictures, &reply.Usage, ollama)
	return reply, err
}

// exchange sends one request, and classes what goes wrong with it.
func (c *client) exchange(ctx context.Context, send Send, req model.Request, x *exchange) (model.Reply, error) {
	reply, err := try(context.WithValue(ctx, exchangeKey{}, x), send, newPrompt(req, c.endpoint.Profile))
	if ctx.Err() != nil && err != nil {
		return model.Reply{}, ctx.Err()
	}
	if failure := x.failure(c.endpoint, err); failure != nil {
		if failure.filtered {
			return model.Reply{Outcome: model.Blocked, Finish: failure.Message}, nil
		}
		failure.Lost = x.lost(failure.Fault)
		return model.Reply{}, &failure.Error
	}
	return reply, nil
}

// try survives an SDK that panics, as Gemini's does on a reply of the wrong shape.
func try(ctx context.Context, send Send, prompt Prompt) (reply model.Reply, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the SDK failed: %v", cause)
		}
	}()
	return send(ctx, prompt)
}

// Count gives a token count, or nil when the server left it out.
func Count(n int64, present bool) *int {
	if !present || n < 0 {
		return nil
	}
	return new(int(n))
}
