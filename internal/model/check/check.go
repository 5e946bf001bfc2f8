// Package check tries an endpoint with three cheap calls: does it answer, does every picture
// reach the model, and what does a frame cost?
package check

import (
	"context"
	"fmt"
	"strings"

	"rrbench/internal/core/reply"
	"rrbench/internal/model"
	"rrbench/internal/model/endpoint"
	"rrbench/internal/model/guard"
)

// Status is how a step went. Only Failed means that a run would go wrong.
type Status string

// The statuses of a finding.
const (
	Passed Status = "ok"
	Noted  Status = "note"
	Failed Status = "FAIL"
)

// Finding is the result of one step.
type Finding struct {
	Status       Status
	Step, Detail string
}

type answer struct {
	Colours reply.List[reply.Text] `json:"colours"`
}

var schema = model.SchemaFor[struct {
	Colours []string `json:"colours"`
}]("colours")

// trial is one call.
type trial struct {
	model.Reply
	named    int
	readable bool
}

type checker struct {
	endpoint endpoint.Endpoint
	model    model.Model
	report   func(Finding)
}

// Run reports each finding as it is made. It returns an error if the endpoint cannot be reached at all.
func Run(ctx context.Context, e endpoint.Endpoint, open func(endpoint.Endpoint, model.PictureSource) (model.Model, error), pictures int, report func(Finding)) error {
	trusting := e
	trusting.Profile.PictureTokens = -1 // the counts are judged here
	m, err := open(trusting, swatches{})
	if err != nil {
		return err
	}
	budget := guard.NewBudget(0)
	m, err = guard.Stack(m, e, guard.Options{Budget: budget})
	if err != nil {
		return err
	}
	c := checker{e, m, report}
	text, err := c.try(ctx, 0)
	if err != nil {
		return err
	}
	c.judgeText(text)
	if pictures > 0 {
		c.tryPictures(ctx, text, pictures)
	}
	if p := e.Profile.Price; p == nil {
		c.say(Noted, "price", "unknown; give profile.price.input and profile.price.output to see costs and use --max-cost")
	} else {
		c.say(Passed, "price", "$%g in and $%g out for a million tokens; this check cost $%.4f", p.Input, p.Output, budget.Spent())
	}
	return ctx.Err()
}

func (c checker) say(status Status, step, format string, args ...any) {
	c.report(Finding{status, step, fmt.Sprintf(format, args...)})
}

// try asks for the colours of some pictures. The text is always the same, so that prompt tokens
// differ by the pictures alone.
func (c checker) try(ctx context.Context, pictures int) (trial, error) {
	req := model.Request{Schema: schema}
	for i := range pictures {
		req.Parts = append(req.Parts, model.Part{Kind: model.Frame, Picture: &model.Picture{Frame: i}})
	}
	req.Parts = append(req.Parts, model.Part{Kind: model.Query, Text: "Each picture above, if there is any, is filled with one colour: " +
		colourNames() + `. Reply with the JSON object {"colours": [...]}, holding one colour for each picture, in order.`})
	r, err := c.model.Call(ctx, req)
	t := trial{Reply: r}
	var a answer
	t.readable = err == nil && reply.Decode(r.Text, &a) == nil
	for i, said := range a.Colours[:min(pictures, len(a.Colours))] {
		if strings.Contains(strings.ToLower(string(said)), swatch(i).name) {
			t.named++
		}
	}
	return t, err
}

func (c checker) judgeText(t trial) {
	c.say(Passed, "reply", "%s answered in %.1f s as %q", c.endpoint, t.Took.Seconds(), t.ServedBy)
	switch {
	case t.Outcome == model.Truncated:
		c.say(Noted, "format", "the reply was cut off at %d tokens (profile.max_output)", c.endpoint.Profile.MaxOutput)
	case t.Outcome == model.Blocked:
		c.say(Failed, "format", "a harmless request was blocked: %q", t.Finish)
	case !t.readable:
		c.say(Noted, "format", "the reply is not the JSON asked for, so expect unparsed rows: %.80q", t.Text)
	default:
		c.say(Passed, "format", "the reply is the JSON asked for")
	}
}

func (c checker) tryPictures(ctx context.Context, text trial, pictures int) {
	one, err := c.try(ctx, 1)
	many := one
	if err == nil && pictures > 1 {
		many, err = c.try(ctx, pictures)
	}
	if err != nil {
		c.say(Failed, "pictures", "%v", err)
		return
	}
	frame := added(text, one)
	switch {
	case frame > 0 && added(text, many) > pictures*frame-frame/2:
		c.say(Passed, "pictures", "the prompt tokens show that all %d reached the model", pictures)
	case many.named == pictures:
		c.say(Passed, "pictures", "the model named the colours of all %d", pictures)
	case frame > 0:
		c.say(Failed, "pictures", "only about %.0f of %d reached the model, which would look like forgetting; raise the server's context length",
			float64(added(text, many))/float64(frame), pictures)
	default:
		c.say(Failed, "pictures", "they add no prompt tokens, and the model named %d of %d colours; it may have no vision", many.named, pictures)
	}
	if many.named < pictures {
		c.say(Noted, "sight", "the model named %d of %d plain colours", many.named, pictures)
	}
	c.judgeFrame(frame)
}

// added is the prompt tokens that a trial's pictures added, and 0 if the server does not say.
func added(text, with trial) int {
	if text.Usage.Input == nil || with.Usage.Input == nil {
		return 0
	}
	return *with.Usage.Input - *text.Usage.Input
}

func (c checker) judgeFrame(tokens int) {
	if tokens <= 0 {
		c.say(Noted, "frame", "the server does not count picture tokens, so a run cannot notice dropped pictures by them")
		return
	}
	detail := fmt.Sprintf("640x480 costs %d tokens", tokens)
	if cost := c.endpoint.Profile.Price.Cost(model.Usage{Input: &tokens, Output: new(0)}); cost != nil {
		detail += fmt.Sprintf(", or $%.6f", *cost)
	}
	if known := c.endpoint.Profile.PictureTokens; 10*known < 9*tokens || 10*known > 11*tokens {
		c.say(Noted, "frame", "%s; give runs --set profile.picture_tokens=%d", detail, tokens)
		return
	}
	c.say(Passed, "frame", "%s", detail)
}
