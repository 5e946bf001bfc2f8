package wire

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"

	"rrbench/internal/model"
	"rrbench/internal/model/endpoint"
)

// settingWords show that a refusal without a code is of something that every call sends.
var settingWords = []string{"temperature", "top_p", "top_k", "service_tier", "servicetier", "effort", "thinking", "media_resolution", "anthropic-version", "anthropic-beta",
	"maximum allowed number of output tokens", "extra inputs are not permitted", "unrecognized request argument", "unknown name", "unknown parameter"}

// class goes by codes, then by status. Gemini's passing 429 has the very sentence of OpenAI's
// lasting one, so the text counts only under other statuses, where a provider gives no code.
func (c errorReply) class(e endpoint.Endpoint) *failure {
	said := strings.TrimSpace(fmt.Sprintf("HTTP %d %s", c.status, cmp.Or(excerpt(e, c.message), http.StatusText(c.status))))
	switch {
	case c.coded("insufficient_quota", "credit_balance", "spend_limit", "usage_limit", "budget_exceeded", "billing", "perday"),
		c.status == http.StatusPaymentRequired && c.wait == 0,
		c.status == http.StatusBadRequest && c.says("credit balance", "usage limit", "spend limit"):
		return fail(model.Fatal, "the quota or credit is used up (%s); run the same command again when there is more", said)
	case c.coded("content_filter", "content_policy", "moderation", "invalid_prompt"):
		return &failure{Error: model.Error{Message: said}, filtered: true}
	case c.status == http.StatusUnauthorized, c.status == http.StatusForbidden, c.coded("api_key_invalid", "invalid_api_key"):
		return keyFailure(e, said)
	case c.says("can handle the requested parameters"): // OpenRouter's 404
		return fail(model.Fatal, "no provider of this model takes all that is sent (%s); try --set profile.format=text, or a profile with fewer settings", said)
	case c.status == http.StatusNotFound, c.status == http.StatusMethodNotAllowed, c.status < 400, c.coded("model_not_found"):
		return fail(model.Fatal, "no such model or path (%s); check the name in --model, and --base-url, which for an OpenAI-compatible server ends in /v1", said)
	case c.status == http.StatusTooManyRequests, c.status == http.StatusPaymentRequired, c.status == 529, c.coded("overloaded", "slow_down"),
		c.status == http.StatusServiceUnavailable && (c.wait > 0 || c.coded("unavailable") || c.says("overloaded", "high demand")):
		return fail(model.Throttled, "%s", said)
	case c.says("image input is not supported"):
		return fail(model.Permanent, "%s; a model without vision needs --view off and a method without pictures", said)
	case c.coded("exceed_context_size", "context_length"), c.says("invalid schema"),
		c.says("context size", "context length", "template", "must alternate", "image(s) may be provided", "too many images"):
		return fail(model.Permanent, "%s", said)
	case e.Profile.Format == "schema" && c.says("response_format", "json_schema", "jsonschema", "json mode", "output_config.format", "structured output"):
		return fail(model.Fatal, "the server does not take a JSON schema (%s); add --set profile.format=text", said)
	case c.says("anthropic-workspace-id"):
		return fail(model.Fatal, "the key needs its workspace (%s); add --set profile.headers.anthropic-workspace-id=ID", said)
	case c.coded("unsupported_parameter", "unsupported_value", "failed_precondition"), c.status < 500 && c.says(settingWords...):
		return fail(model.Fatal, "a setting was refused (%s); change the model's profile", said)
	case c.status >= 500, c.status == http.StatusRequestTimeout, c.status == http.StatusConflict:
		return fail(model.Transient, "%s", said)
	}
	return fail(model.Permanent, "%s", said)
}

func keyFailure(e endpoint.Endpoint, said string) *failure {
	_, key, _ := e.Credentials()
	switch {
	case key != "":
		return fail(model.Fatal, "the key was refused (%s); check %s", said, e.KeyEnv())
	case len(e.Profile.Headers) > 0:
		return fail(model.Fatal, "the server wants a key (%s); check profile.headers, or name its variable in profile.key_env", said)
	case e.KeyEnv() != "":
		return fail(model.Fatal, "the server wants a key (%s), and none was sent; export it in %s", said, e.KeyEnv())
	}
	return fail(model.Fatal, "the server wants a key (%s), and none was sent, as a vendor's key goes only to that vendor; "+
		"name the variable that holds this server's key, as in --set profile.key_env=MY_KEY (writer_profile for a writer)", said)
}
