// Package openai speaks Chat Completions, to OpenAI and to every server that copies it.
package openai

import (
	"cmp"
	"context"
	"encoding/base64"
	"strings"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/openai/openai-go/v3/shared"
	"github.com/tidwall/gjson"

	"rrbench/internal/model"
	"rrbench/internal/model/endpoint"
	"rrbench/internal/model/wire"
	"rrbench/internal/sys/lists"
)

var outcomes = map[string]model.Outcome{
	"stop":           model.Answered,
	"eos_token":      model.Answered, // Text Generation Inference
	"eos":            model.Answered, // Together
	"length":         model.Truncated,
	"content_filter": model.Blocked,
}

var tiers = map[string]openai.ChatCompletionNewParamsServiceTier{
	"standard": openai.ChatCompletionNewParamsServiceTierDefault,
	"flex":     openai.ChatCompletionNewParamsServiceTierFlex,
}

// Dial implements wire.Dial.
func Dial(c wire.Connection) (wire.Send, error) {
	options := []option.RequestOption{option.WithBaseURL(c.BaseURL), option.WithHTTPClient(c.HTTP), option.WithMaxRetries(0)}
	if c.Key != "" {
		options = append(options, option.WithAPIKey(c.Key))
	}
	chat := openai.NewChatCompletionService(options...)
	return func(ctx context.Context, prompt wire.Prompt) (model.Reply, error) {
		completion, err := chat.New(ctx, params(c.Endpoint, prompt))
		if err != nil || completion == nil {
			return model.Reply{}, err
		}
		return read(completion), nil
	}, nil
}

func params(e endpoint.Endpoint, prompt wire.Prompt) openai.ChatCompletionNewParams {
	profile := e.Profile
	p := openai.ChatCompletionNewParams{Model: e.Name, ReasoningEffort: shared.ReasoningEffort(profile.Reasoning), ServiceTier: tiers[profile.Tier]}
	for _, turn := range prompt.Turns {
		p.Messages = append(p.Messages, message(turn, profile.Detail))
	}
	if limit := openai.Int(int64(profile.MaxOutput)); profile.CapField == "max_tokens" {
		p.MaxTokens = limit
	} else {
		p.MaxCompletionTokens = limit
	}
	if profile.Temperature != nil {
		p.Temperature = openai.Float(*profile.Temperature)
	}
	if profile.Cache == "explicit" {
		// Also without a breakpoint: the automatic one would write an entry that nobody reads.
		p.PromptCacheOptions.Mode = "explicit"
	}
	if prompt.CacheKey != "" {
		p.PromptCacheKey = openai.String(prompt.CacheKey)
	}
	if s := prompt.Schema; s != nil {
		p.ResponseFormat.OfJSONSchema = &shared.ResponseFormatJSONSchemaParam{
			JSONSchema: shared.ResponseFormatJSONSchemaJSONSchemaParam{Name: s.Name, Schema: s.JSON, Strict: openai.Bool(true)},
		}
	}
	return p
}

func message(turn wire.Turn, detail string) openai.ChatCompletionMessageParamUnion {
	if turn.ByModel {
		texts := lists.Map(turn.Blocks, func(b wire.Block) string { return b.Text })
		return openai.AssistantMessage(strings.Join(texts, ""))
	}
	if only := turn.Blocks[0]; len(turn.Blocks) == 1 && only.JPEG == nil && !only.Breakpoint {
		return openai.UserMessage(only.Text) // some text-only servers take no list
	}
	var parts []openai.ChatCompletionContentPartUnionParam
	for _, block := range turn.Blocks {
		parts = append(parts, part(block, detail))
	}
	return openai.UserMessage(parts)
}

func part(block wire.Block, detail string) openai.ChatCompletionContentPartUnionParam {
	if block.JPEG == nil {
		p := openai.TextContentPart(block.Text)
		if block.Breakpoint {
			p.OfText.PromptCacheBreakpoint.Mode = "explicit"
		}
		return p
	}
	p := openai.ImageContentPart(openai.ChatCompletionContentPartImageImageURLParam{
		URL:    "data:image/jpeg;base64," + base64.StdEncoding.EncodeToString(block.JPEG),
		Detail: detail,
	})
	if block.Breakpoint {
		p.OfImageURL.PromptCacheBreakpoint.Mode = "explicit"
	}
	return p
}

func read(c *openai.ChatCompletion) model.Reply {
	u, in, out := c.Usage, c.Usage.PromptTokensDetails, c.Usage.CompletionTokensDetails
	reply := model.Reply{ServedBy: c.Model, Usage: model.Usage{
		Input:      wire.Count(u.PromptTokens, u.PromptTokens > 0),
		CacheRead:  wire.Count(in.CachedTokens, in.JSON.CachedTokens.Valid()),
		CacheWrite: wire.Count(in.CacheWriteTokens, in.JSON.CacheWriteTokens.Valid()),
		Output:     wire.Count(u.CompletionTokens, u.JSON.CompletionTokens.Valid()),
		Reasoning:  wire.Count(out.ReasoningTokens, out.JSON.ReasoningTokens.Valid()),
	}}
	reply.Usage = wire.WithTotal(reply.Usage, int(u.TotalTokens))
	if via := gjson.Get(c.RawJSON(), "provider").Str; via != "" {
		reply.ServedBy += " via " + via
	}
	if len(c.Choices) == 0 {
		return reply
	}
	choice := c.Choices[0]
	said := gjson.Parse(choice.Message.RawJSON())
	reply.Text, reply.Finish, reply.Outcome = choice.Message.Content, choice.FinishReason, outcomes[choice.FinishReason]
	reply.Reasoning = cmp.Or(said.Get("reasoning").Str, said.Get("reasoning_content").Str)
	if content := said.Get("content"); content.IsArray() { // as some gateways send it
		reply.Text = ""
		for _, text := range content.Get(`#(type=="text")#.text`).Array() {
			reply.Text += text.Str
		}
	}
	if choice.Message.Refusal != "" {
		reply.Text, reply.Outcome = choice.Message.Refusal, model.Blocked
	}
	return reply
}
