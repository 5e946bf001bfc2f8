package wire

import (
	"cmp"
	"crypto/tls"
	"errors"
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
	c.message = c.read(e, c.message)
	// OpenRouter says only that its provider failed, and passes that one's reply along.
	if raw := e.Get("metadata.raw").String(); raw != "" {
		inner := gjson.Parse(raw)
		if inner.Get("error").Exists() {
			inner = inner.Get("error")
		}
		c.message += ": " + cmp.Or(e.Get("metadata.provider_name").Str, "it") + " said: " + c.read(inner, raw)
	}
	if e.Get("metadata.flagged_input").Exists() || e.Get("metadata.reasons").Exists() {
		c.codes = append(c.codes, "content_filter")
	}
	if delay, err := time.ParseDuration(e.Get("details.#.retryDelay|0").Str); err == nil {
		c.wait = max(c.wait, delay)
	}
	return c
}

// read notes the codes of an error object, and gives its message.
func (c *errorReply) read(e gjson.Result, otherwise string) string {
	for _, path := range []string{"type", "code", "status", "details.error_code", "details.#.reason", "details.#.violations.#.quotaId|@flatten"} {
		for _, code := range e.Get(path).Array() {
			c.codes = append(c.codes, strings.ToLower(code.Str))
		}
	}
	return cmp.Or(e.Get("message").Str, e.Get("detail").Str, e.Str, otherwise)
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
