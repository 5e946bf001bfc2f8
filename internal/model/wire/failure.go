package wire

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/tidwall/gjson"

	"rrbench/internal/model"
	"rrbench/internal/model/endpoint"
)

const longestMessage = 400

type failure struct {
	model.Error
	// filtered marks a prompt that moderation refused: an outcome rather than an error.
	filtered bool
}

func fail(fault model.Fault, format string, args ...any) *failure {
	return &failure{Error: *model.Errorf(fault, format, args...)}
}

// failure classes the exchange, and is nil if it went well. sdkErr is what the SDK made of it.
func (x *exchange) failure(e endpoint.Endpoint, sdkErr error) *failure {
	switch {
	case x.err != nil:
		return connectionFailure(x.err)
	case x.status == 0 && sdkErr != nil:
		return fail(model.Permanent, "the request could not be made: %v", sdkErr)
	}
	c := readErrorReply(x.status, x.header, x.body)
	switch {
	case c.status >= 300:
		f := c.class(e)
		f.Wait = c.wait
		return f
	case sdkErr != nil:
		return fail(model.Transient, "the server's reply is not that of a model: %q", excerpt(e, string(x.body)))
	}
	return nil
}

func connectionFailure(err error) *failure {
	op, _ := errors.AsType[*net.OpError](err)
	switch {
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return fail(model.Fatal, "%v; SSL_CERT_FILE can name the certificate of a private authority", err)
	case errors.As(err, new(tls.RecordHeaderError)):
		return fail(model.Fatal, "the server does not speak HTTPS; try http:// in --base-url")
	case errors.As(err, new(*http.MaxBytesError)):
		return fail(model.Permanent, "the reply is over %d MB", largestReply>>20)
	case op != nil && (op.Op == "dial" || op.Op == "proxyconnect"):
		return fail(model.Unreachable, "unreachable (%v)", op.Err)
	}
	return fail(model.Transient, "the connection broke: %v", err)
}

// errorReply is an error reply, from any provider.
type errorReply struct {
	status  int
	message string
	// codes are its machine-readable words, in lower case.
	codes []string
	wait  time.Duration
}

func readErrorReply(status int, header http.Header, body []byte) errorReply {
	c := errorReply{status: status, message: string(body), wait: retryAfter(header)}
	// OpenRouter answers 200 and puts the status in the body, at the top or in the choice.
	found := gjson.GetManyBytes(body, "error", "choices.0.error", "0.error")
	at := slices.IndexFunc(found, func(r gjson.Result) bool { return r.Type == gjson.String && r.Str != "" || r.Get("@keys.0").Str != "" })
	if at < 0 && status < 300 {
		return c
	}
	e := gjson.ParseBytes(body) // vLLM has no wrapper
	if at >= 0 {
		e = found[at]
	}
	if code := int(e.Get("code").Int()); status < 300 {
		c.status = http.StatusBadGateway
		if code >= 400 && code < 600 {
			c.status = code
		}
	}
	c.message = cmp.Or(e.Get("message").Str, e.Get("detail").Str, e.Str, c.message)
	for _, path := range []string{"type", "code", "status", "details.error_code", "details.#.reason", "details.#.violations.#.quotaId|@flatten"} {
		for _, code := range e.Get(path).Array() {
			c.codes = append(c.codes, strings.ToLower(code.Str))
		}
	}
	if e.Get("metadata.flagged_input").Exists() || e.Get("metadata.reasons").Exists() {
		c.codes = append(c.codes, "content_filter")
	}
	if delay, err := time.ParseDuration(e.Get("details.#.retryDelay|0").Str); err == nil {
		c.wait = max(c.wait, delay)
	}
	return c
}

func retryAfter(header http.Header) time.Duration {
	const century = 3e9
	if ms, err := strconv.ParseFloat(header.Get("Retry-After-Ms"), 64); err == nil && ms >= 0 {
		return time.Duration(min(ms, century) * float64(time.Millisecond))
	}
	text := header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(text, 64); err == nil && seconds >= 0 {
		return time.Duration(min(seconds, century) * float64(time.Second))
	}
	if at, err := http.ParseTime(text); err == nil {
		return max(0, time.Until(at))
	}
	return 0
}

func (c errorReply) coded(words ...string) bool {
	return slices.ContainsFunc(c.codes, func(code string) bool { return containsAny(code, words...) })
}

func (c errorReply) says(words ...string) bool {
	return containsAny(strings.ToLower(c.message), words...)
}

func containsAny(text string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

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
	case c.status == http.StatusNotFound, c.status == http.StatusMethodNotAllowed, c.status < 400, c.coded("model_not_found"):
		return fail(model.Fatal, "no such model or path (%s); check the name in --model, and --base-url, which for an OpenAI-compatible server ends in /v1", said)
	case c.coded("unsupported_parameter", "unsupported_value", "failed_precondition"):
		return fail(model.Fatal, "a setting was refused (%s); change the model's profile", said)
	case c.status == http.StatusTooManyRequests, c.status == http.StatusPaymentRequired, c.status == 529, c.coded("overloaded", "slow_down"):
		return fail(model.Throttled, "%s", said)
	case c.says("image input is not supported"):
		return fail(model.Permanent, "%s; a model without vision needs --view off and a method without pictures", said)
	case c.coded("exceed_context_size", "context_length"),
		c.says("context size", "context length", "template", "must alternate", "image(s) may be provided", "too many images"):
		return fail(model.Permanent, "%s", said)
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

// excerpt makes a server's text one short printable line. Keys go first, or the cut could
// leave half of one.
func excerpt(e endpoint.Endpoint, text string) string {
	words := strings.FieldsFunc(e.Redact(text), func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	line := strings.Join(words, " ")
	if len(line) > longestMessage {
		line = line[:longestMessage] + "..."
	}
	return strings.ToValidUTF8(line, "")
}
