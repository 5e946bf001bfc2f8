// Package anthropic speaks the Messages API.
package anthropic

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"strings"
	"time"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"

	"rrbench/internal/model"
	"rrbench/internal/model/endpoint"
	"rrbench/internal/model/wire"
	"rrbench/internal/sys/lists"
)

var outcomes = map[anthropic.StopReason]model.Outcome{
	anthropic.StopReasonEndTurn:                    model.Answered,
	anthropic.StopReasonStopSequence:               model.Answered,
	anthropic.StopReasonMaxTokens:                  model.Truncated,
	anthropic.StopReasonModelContextWindowExceeded: model.Truncated,
	anthropic.StopReasonRefusal:                    model.Blocked,
}

// Dial implements wire.Dial.
func Dial(c wire.Connection) (wire.Send, error) {
	options := []option.RequestOption{
		option.WithBaseURL(c.BaseURL), option.WithHTTPClient(c.HTTP), option.WithMaxRetries(0),
		// The context holds the real timeout. Without one of its own the SDK refuses a large output cap.
		option.WithRequestTimeout(24 * time.Hour),
	}
	if c.Key != "" {
		options = append(options, option.WithAPIKey(c.Key))
	}
	if c.Endpoint.Profile.Temperature != nil {
		// The SDK's own version of the API refuses a temperature for every model.
		options = append(options, option.WithHeader("anthropic-version", "2023-06-01"))
	}
	messages := anthropic.NewMessageService(options...)
	return func(ctx context.Context, prompt wire.Prompt) (model.Reply, error) {
		p, err := params(c.Endpoint, prompt)
		if err != nil {
			return model.Reply{}, err
		}
		message, err := messages.New(ctx, p)
		if err != nil || message == nil {
			return model.Reply{}, err
		}
		return read(message), nil
	}, nil
}

func params(e endpoint.Endpoint, prompt wire.Prompt) (anthropic.MessageNewParams, error) {
	p := anthropic.MessageNewParams{Model: e.Name, MaxTokens: int64(e.Profile.MaxOutput)}
	p.OutputConfig.Effort = anthropic.OutputConfigEffort(e.Profile.Reasoning)
	if t := e.Profile.Temperature; t != nil {
		p.SetExtraFields(map[string]any{"temperature": *t}) // only older models take it, so the SDK has no field
	}
	for _, turn := range prompt.Turns {
		blocks := lists.Map(turn.Blocks, block)
		if turn.ByModel {
			p.Messages = append(p.Messages, anthropic.NewAssistantMessage(blocks...))
		} else {
			p.Messages = append(p.Messages, anthropic.NewUserMessage(blocks...))
		}
	}
	if prompt.Schema == nil {
		return p, nil
	}
	// Values stay raw to keep the properties in order, which is the order of the reply.
	var fields map[string]json.RawMessage
	err := json.Unmarshal(prompt.Schema.JSON, &fields)
	p.OutputConfig.Format.Schema = map[string]any{}
	for name, value := range fields {
		p.OutputConfig.Format.Schema[name] = value
	}
	return p, err
}

func block(b wire.Block) anthropic.ContentBlockParamUnion {
	block := anthropic.NewTextBlock(b.Text)
	if b.JPEG != nil {
		block = anthropic.NewImageBlockBase64("image/jpeg", base64.StdEncoding.EncodeToString(b.JPEG))
	}
	if b.Breakpoint {
		*block.GetCacheControl() = anthropic.NewCacheControlEphemeralParam()
	}
	return block
}

func read(m *anthropic.Message) model.Reply {
	u := m.Usage
	input := u.InputTokens + u.CacheReadInputTokens + u.CacheCreationInputTokens
	reply := model.Reply{Outcome: outcomes[m.StopReason], Finish: string(m.StopReason), ServedBy: m.Model, Usage: model.Usage{
		Input:      wire.Count(input, input > 0),
		CacheRead:  wire.Count(u.CacheReadInputTokens, u.JSON.CacheReadInputTokens.Valid()),
		CacheWrite: wire.Count(u.CacheCreationInputTokens, u.JSON.CacheCreationInputTokens.Valid()),
		Output:     wire.Count(u.OutputTokens, u.JSON.OutputTokens.Valid()),
		Reasoning:  wire.Count(u.OutputTokensDetails.ThinkingTokens, u.OutputTokensDetails.JSON.ThinkingTokens.Valid()),
	}}
	for _, b := range m.Content {
		reply.Text += b.Text
		reply.Reasoning += b.Thinking
	}
	if why := strings.TrimSpace(string(m.StopDetails.Category) + " " + m.StopDetails.Explanation); why != "" {
		reply.Finish += ": " + why
	}
	return reply
}
