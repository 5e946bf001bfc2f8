package wire

import (
	"bytes"
	"cmp"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"

	"rrbench/internal/model"
)

// statusProxyTimeout is Cloudflare's word for an origin that is still working.
const statusProxyTimeout = 524

// lost tells whether a failed exchange may be billed: the server took the call, and nothing says that it refused it.
func (x *exchange) lost(fault model.Fault) bool {
	switch {
	case fault != model.Transient && fault != model.Permanent:
		return false
	case x.status == 0:
		return x.err != nil
	case x.status < 300:
		return !bytes.HasPrefix(x.body, []byte("<")) // a web page is no model's
	}
	return x.status == http.StatusGatewayTimeout || x.status == statusProxyTimeout
}

// flex tells whether the reply says that the flex tier served it. Asking for a tier does not ensure it,
// and Gemini's SDK drops the field.
func (x *exchange) flex() bool {
	tier := gjson.GetBytes(x.body, "[service_tier,usageMetadata.serviceTier].0").Str
	return strings.EqualFold(cmp.Or(tier, x.header.Get("X-Gemini-Service-Tier")), "flex")
}

// WithTotal counts as reasoning the tokens that a server reports only in its total, or beside its
// output rather than within it. They are billed as output.
func WithTotal(u model.Usage, total int) model.Usage {
	if u.Input == nil {
		return u
	}
	output, reasoning := value(u.Output), value(u.Reasoning)
	hidden := total - *u.Input - output
	if total == 0 && reasoning > output {
		hidden = reasoning
	}
	if hidden > 0 {
		u.Output, u.Reasoning = new(output+hidden), new(max(reasoning, hidden))
	}
	return u
}

func value(count *int) int {
	if count == nil {
		return 0
	}
	return *count
}
