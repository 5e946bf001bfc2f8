// Package wire is what all providers share: turns made from a request's parts, the HTTP
// transport, the classing of errors, and the checks on what was sent and what came back.
// A provider adds only the translation to and from its SDK.
package wire

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	lru "github.com/hashicorp/golang-lru/v2"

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
	send, err := dial(Connection{e, key, "https://endpoint.invalid/", &http.Client{Transport: t, CheckRedirect: refuseRedirect}})
	if err != nil {
		return nil, err
	}
	kept, err := lru.New[model.Picture, picture](keptPictures)
	return &client{endpoint: e, source: source, send: send, kept: kept}, err
}

// A redirect would carry the key to another address, or turn the POST into a GET.
func refuseRedirect(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }

func (c *client) Call(ctx context.Context, req model.Request) (model.Reply, error) {
	pictures, err := c.fetch(ctx, req)
	if err != nil {
		return model.Reply{}, err
	}
	x := &exchange{pictures: pictures}
	reply, err := c.try(context.WithValue(ctx, exchangeKey{}, x), newPrompt(req, c.endpoint.Profile))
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
	reply.Sent = lists.Map(pictures, func(p picture) string { return p.hash })
	if reachedCap(reply, c.endpoint.Profile.MaxOutput) {
		reply.Outcome = model.Truncated
	}
	return reply, c.judge(req, pictures, reply)
}

// try survives an SDK that panics, as Gemini's does on a reply of the wrong shape.
func (c *client) try(ctx context.Context, prompt Prompt) (reply model.Reply, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the SDK failed: %v", cause)
		}
	}()
	return c.send(ctx, prompt)
}

// judge holds that HTTP 200 is not success.
func (c *client) judge(req model.Request, pictures []picture, reply model.Reply) error {
	switch {
	case reply.Outcome == "" && reply.Finish == "":
		return &model.Error{Fault: model.Transient, Message: "the server's reply holds no finished answer", Lost: true}
	case reply.Outcome == "":
		return model.Errorf(model.Empty, "the reply ended for an unknown reason, %q", reply.Finish)
	case reply.Outcome != model.Answered:
		return nil
	case strings.TrimSpace(reply.Text) == "":
		return model.Errorf(model.Empty, "the model ended its reply (%s) without any text", reply.Finish)
	}
	return c.dropDetector.check(c.endpoint.Profile.PictureTokens, req, pictures, reply.Usage.Input)
}

// Count gives a token count, or nil when the server left it out.
func Count(n int64, present bool) *int {
	if !present || n < 0 {
		return nil
	}
	return new(int(n))
}
