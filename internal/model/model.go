// Package model is the one interface to vision-language models, real or simulated.
// Retries, limits, storage and cost are wrappers around it.
package model

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"rrbench/internal/core/journal"
)

// Model answers requests.
type Model interface {
	// Call makes one attempt, and is safe for concurrent use. A reply that was cut off or
	// filtered is a Reply with that Outcome. An error means that no usable reply came.
	Call(ctx context.Context, req Request) (Reply, error)
}

// Func makes a function a Model.
type Func func(ctx context.Context, req Request) (Reply, error)

// Call calls f.
func (f Func) Call(ctx context.Context, req Request) (Reply, error) { return f(ctx, req) }

// Request is typed parts and the shape of the reply. Providers flatten it.
type Request struct {
	Parts  []Part  `json:"parts"`
	Schema *Schema `json:"schema,omitempty"`
	// Shared counts the leading parts that other requests will repeat. A provider puts its
	// cache breakpoint after them; 0 leaves caching off.
	Shared int `json:"shared,omitempty"`
	// Draw tells apart requests that are equal but must be answered separately.
	Draw int `json:"draw,omitempty"`
	// Words repeats in typed form the length that an instruction sets. Providers do not send it.
	Words int `json:"words,omitempty"`
}

// Kind says what a part is for.
type Kind string

// The kinds of part. Said is the model's own earlier reply; all others are the user's turn.
const (
	Instruction Kind = "instruction"
	Frame       Kind = "picture"
	Memory      Kind = "memory"
	Transcript  Kind = "transcript"
	Query       Kind = "query"
	Said        Kind = "said"
)

// Part is a text, or a picture with its text as the caption before it.
type Part struct {
	Kind    Kind     `json:"kind"`
	Text    string   `json:"text,omitempty"`
	Picture *Picture `json:"picture,omitempty"`
	// Question repeats a query's text in typed form. Providers do not send it.
	Question *journal.Question `json:"question,omitempty"`
}

// Picture refers to a frame, which is drawn only when somebody needs its pixels.
type Picture struct {
	Context string `json:"context"`
	// Camera is one camera, or several joined by "+" to show them side by side.
	Camera string  `json:"camera"`
	Frame  int     `json:"frame"`
	T      float64 `json:"t"`
	// Crop, if set, is the part to show, enlarged to the frame's size.
	Crop Crop `json:"crop,omitzero"`
}

// Crop is left, top, right and bottom, as shares of a picture's width and height.
type Crop [4]float64

// Check refuses a part that lies outside the picture, or is too small to show anything.
func (c Crop) Check() error {
	const least = 0.02
	if c == (Crop{}) || min(c[0], c[1]) >= 0 && max(c[2], c[3]) <= 1 && min(c[2]-c[0], c[3]-c[1]) >= least {
		return nil
	}
	return fmt.Errorf("the crop %v must be left, top, right and bottom from 0 to 1, and at least %g each way", c, least)
}

// PictureSource turns references into pictures.
type PictureSource interface {
	// JPEG gives the same bytes for the same picture every time. Callers must not change them.
	JPEG(ctx context.Context, p Picture) ([]byte, error)
}

// Schema is a JSON Schema for the reply: an object, every property required, no others.
type Schema struct {
	Name string          `json:"name"`
	JSON json.RawMessage `json:"json"`
}

// Outcome says how a reply ended.
type Outcome string

// The ways in which a reply can end.
const (
	Answered  Outcome = "answered"
	Truncated Outcome = "truncated"
	Blocked   Outcome = "blocked"
)

// Reply is what a model said, and what that cost.
type Reply struct {
	Text      string  `json:"text"`
	Reasoning string  `json:"reasoning,omitempty"`
	Outcome   Outcome `json:"outcome"`
	// Finish is the provider's own word for the outcome, and ServedBy its word for what answered.
	Finish   string `json:"finish,omitempty"`
	ServedBy string `json:"served_by,omitempty"`
	Usage    Usage  `json:"usage"`
	// Cost is in US dollars, and nil when the price is unknown.
	Cost *float64      `json:"cost_usd"`
	Took time.Duration `json:"took_ns"`
	// Sent holds the SHA-256 of each picture's bytes as sent, in order.
	Sent []string `json:"sent,omitempty"`
}

// Usage counts tokens; nil means that the server did not say. Input includes both cache
// counts, and Output includes Reasoning.
type Usage struct {
	Input      *int `json:"input,omitempty"`
	CacheRead  *int `json:"cache_read,omitempty"`
	CacheWrite *int `json:"cache_write,omitempty"`
	Output     *int `json:"output,omitempty"`
	Reasoning  *int `json:"reasoning,omitempty"`
	// Flex is set when the server says that it used its slower, cheaper tier.
	Flex bool `json:"flex,omitempty"`
}
