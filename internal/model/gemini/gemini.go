// Package gemini speaks the Gemini API's generateContent.
package gemini

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"google.golang.org/genai"

	"rrbench/internal/model"
	"rrbench/internal/model/endpoint"
	"rrbench/internal/model/wire"
)

var outcomes = map[genai.FinishReason]model.Outcome{
	genai.FinishReasonStop:                   model.Answered,
	genai.FinishReasonMaxTokens:              model.Truncated,
	genai.FinishReasonContinuation:           model.Truncated,
	genai.FinishReasonSafety:                 model.Blocked,
	genai.FinishReasonRecitation:             model.Blocked,
	genai.FinishReasonBlocklist:              model.Blocked,
	genai.FinishReasonProhibitedContent:      model.Blocked,
	genai.FinishReasonSPII:                   model.Blocked,
	genai.FinishReasonLanguage:               model.Blocked,
	genai.FinishReasonModelArmor:             model.Blocked,
	genai.FinishReasonEscalation:             model.Blocked,
	genai.FinishReasonImageSafety:            model.Blocked,
	genai.FinishReasonImageProhibitedContent: model.Blocked,
	genai.FinishReasonImageRecitation:        model.Blocked,
	genai.FinishReasonImageOther:             model.Blocked,
}

// Dial implements wire.Dial.
func Dial(c wire.Connection) (wire.Send, error) {
	client, err := genai.NewClient(context.Background(), &genai.ClientConfig{
		Backend:     genai.BackendGeminiAPI,
		APIKey:      cmp.Or(c.Key, "none"), // the SDK insists on one, even for a server that does not
		HTTPClient:  c.HTTP,
		HTTPOptions: genai.HTTPOptions{BaseURL: c.BaseURL, APIVersion: "v1beta"},
	})
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, prompt wire.Prompt) (model.Reply, error) {
		response, err := client.Models.GenerateContent(ctx, c.Endpoint.Name, contents(prompt), config(c.Endpoint.Profile, prompt.Schema))
		if err != nil {
			return model.Reply{}, err
		}
		return read(response), nil
	}, nil
}

func contents(prompt wire.Prompt) []*genai.Content {
	var all []*genai.Content
	for _, turn := range prompt.Turns {
		content := &genai.Content{Role: genai.RoleUser}
		if turn.ByModel {
			content.Role = genai.RoleModel
		}
		for _, block := range turn.Blocks {
			part := genai.NewPartFromText(block.Text)
			if block.JPEG != nil {
				part = genai.NewPartFromBytes(block.JPEG, "image/jpeg")
			}
			content.Parts = append(content.Parts, part)
		}
		all = append(all, content)
	}
	return all
}

func config(profile endpoint.Profile, schema *model.Schema) *genai.GenerateContentConfig {
	c := &genai.GenerateContentConfig{
		MaxOutputTokens:       int32(profile.MaxOutput),
		MediaResolution:       genai.MediaResolution("MEDIA_RESOLUTION_" + strings.ToUpper(profile.Detail)),
		ServiceTier:           genai.ServiceTier(profile.Tier),
		AutomaticContinuation: new(false), // it would make further calls, past the output cap and the budget
	}
	if profile.Temperature != nil {
		c.Temperature = new(float32(*profile.Temperature))
	}
	if budget, err := strconv.ParseInt(profile.Reasoning, 10, 32); err == nil {
		c.ThinkingConfig = &genai.ThinkingConfig{ThinkingBudget: new(int32(budget))}
	} else if profile.Reasoning != "" {
		c.ThinkingConfig = &genai.ThinkingConfig{ThinkingLevel: genai.ThinkingLevel(strings.ToUpper(profile.Reasoning))}
	}
	if schema != nil {
		c.ResponseMIMEType = "application/json"
		// The SDK's own field would sort the properties, and their order is the order of the reply.
		c.HTTPOptions = &genai.HTTPOptions{ExtraBody: map[string]any{"generationConfig": map[string]any{"responseJsonSchema": schema.JSON}}}
	}
	return c
}

func read(r *genai.GenerateContentResponse) model.Reply {
	reply := model.Reply{ServedBy: r.ModelVersion}
	if u := r.UsageMetadata; u != nil && u.PromptTokenCount > 0 {
		// This API leaves out a count that is zero.
		reply.Usage = model.Usage{
			Input:     new(int(u.PromptTokenCount)),
			CacheRead: new(int(u.CachedContentTokenCount)),
			Output:    new(int(u.CandidatesTokenCount + u.ThoughtsTokenCount)),
			Reasoning: new(int(u.ThoughtsTokenCount)),
		}
		reply.Usage = wire.WithTotal(reply.Usage, int(u.TotalTokenCount))
	}
	if f := r.PromptFeedback; f != nil && f.BlockReason != "" {
		reply.Outcome, reply.Finish = model.Blocked, string(f.BlockReason)
		return reply
	}
	if len(r.Candidates) == 0 || r.Candidates[0] == nil {
		return reply
	}
	candidate := r.Candidates[0]
	reply.Outcome, reply.Finish = outcomes[candidate.FinishReason], string(candidate.FinishReason)
	for _, part := range cmp.Or(candidate.Content, &genai.Content{}).Parts {
		switch {
		case part == nil:
		case part.Thought:
			reply.Reasoning += part.Text
		default:
			reply.Text += part.Text
		}
	}
	return reply
}
