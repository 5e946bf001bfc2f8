package modeltest

import (
	"cmp"
	"encoding/base64"
	"strings"

	"github.com/tidwall/gjson"

	"rrbench/internal/model"
)

type object = map[string]any

// readTurns takes in messages, given the paths of a message's blocks and of a block's picture and breakpoint.
func (c *Call) readTurns(messages gjson.Result, blocks, picture, breakpoint string) {
	for _, message := range messages.Array() {
		c.Turns = append(c.Turns, strings.Replace(message.Get("role").Str, "assistant", "model", 1))
		for _, b := range message.Get(blocks).Array() {
			block := Block{Text: cmp.Or(b.Str, b.Get("text").Str), Breakpoint: b.Get(breakpoint).Exists()}
			if data := b.Get(picture).Str; data != "" {
				block.JPEG, _ = base64.StdEncoding.DecodeString(strings.TrimPrefix(data, "data:image/jpeg;base64,"))
			}
			c.Blocks = append(c.Blocks, block)
		}
	}
}

func (c *Call) bearer() string {
	return strings.TrimPrefix(c.Request.Header.Get("Authorization"), "Bearer ")
}

func readOpenAI(c *Call) {
	c.Provider, c.Model, c.Key = "openai", c.Body.Get("model").Str, c.bearer()
	c.Schema = c.Body.Get("response_format.json_schema.schema").Raw
	c.MaxOutput = int(c.Body.Get("max_tokens").Int() + c.Body.Get("max_completion_tokens").Int())
	c.readTurns(c.Body.Get("messages"), "content", "image_url.url", "prompt_cache_breakpoint.mode")
}

func writeOpenAI(c Call, a Answer) object {
	finish := map[model.Outcome]string{model.Answered: "stop", model.Truncated: "length", model.Blocked: "content_filter"}
	return object{
		"id": "chatcmpl-1", "object": "chat.completion", "model": c.Model,
		"choices": []object{{
			"index": 0, "finish_reason": cmp.Or(finish[a.Outcome], string(a.Outcome)),
			"message": object{"role": "assistant", "content": a.Text, "reasoning_content": a.Reasoning},
		}},
		"usage": object{
			"prompt_tokens": a.Tokens.Input, "completion_tokens": a.Tokens.Output, "total_tokens": a.Tokens.Input + a.Tokens.Output,
			"prompt_tokens_details":     object{"cached_tokens": a.Tokens.CacheRead, "cache_write_tokens": a.Tokens.CacheWrite},
			"completion_tokens_details": object{"reasoning_tokens": a.Tokens.Reasoning},
		},
	}
}

func readAnthropic(c *Call) {
	c.Provider, c.Model, c.Key = "anthropic", c.Body.Get("model").Str, c.bearer()
	c.Schema = c.Body.Get("output_config.format.schema").Raw
	c.MaxOutput = int(c.Body.Get("max_tokens").Int())
	c.readTurns(c.Body.Get("messages"), "content", "source.data", "cache_control.type")
}

func writeAnthropic(c Call, a Answer) object {
	finish := map[model.Outcome]string{model.Answered: "end_turn", model.Truncated: "max_tokens", model.Blocked: "refusal"}
	return object{
		"id": "msg_1", "type": "message", "role": "assistant", "model": c.Model,
		"content":     []object{{"type": "thinking", "thinking": a.Reasoning}, {"type": "text", "text": a.Text}},
		"stop_reason": cmp.Or(finish[a.Outcome], string(a.Outcome)),
		"usage": object{
			"input_tokens":            a.Tokens.Input - a.Tokens.CacheRead - a.Tokens.CacheWrite,
			"cache_read_input_tokens": a.Tokens.CacheRead, "cache_creation_input_tokens": a.Tokens.CacheWrite,
			"output_tokens": a.Tokens.Output, "output_tokens_details": object{"thinking_tokens": a.Tokens.Reasoning},
		},
	}
}

func readGemini(c *Call) {
	c.Provider, c.Key = "gemini", c.Request.Header.Get("X-Goog-Api-Key")
	c.Model = strings.TrimSuffix(c.Request.PathValue("call"), ":generateContent")
	c.Schema = c.Body.Get("generationConfig.responseJsonSchema").Raw
	c.MaxOutput = int(c.Body.Get("generationConfig.maxOutputTokens").Int())
	c.readTurns(c.Body.Get("contents"), "parts", "inlineData.data", "cacheControl")
}

func writeGemini(c Call, a Answer) object {
	finish := map[model.Outcome]string{model.Answered: "STOP", model.Truncated: "MAX_TOKENS", model.Blocked: "SAFETY"}
	candidate := object{"finishReason": cmp.Or(finish[a.Outcome], string(a.Outcome))}
	if a.Text+a.Reasoning != "" {
		candidate["content"] = object{"role": "model", "parts": []object{{"text": a.Reasoning, "thought": true}, {"text": a.Text}}}
	}
	return object{
		"modelVersion": c.Model, "candidates": []object{candidate},
		"usageMetadata": object{
			"promptTokenCount": a.Tokens.Input, "cachedContentTokenCount": a.Tokens.CacheRead,
			"candidatesTokenCount": a.Tokens.Output - a.Tokens.Reasoning, "thoughtsTokenCount": a.Tokens.Reasoning,
		},
	}
}
