// Package endpoint works out what a --model means: where it is served, with which key, what it
// accepts and what it costs. It makes no call and links no SDK.
package endpoint

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"os"
	"slices"
	"strings"
)

// Endpoint is one model on one server. Its String and Identity hold no key, and may be stored.
type Endpoint struct {
	Provider string `json:"provider"`
	Name     string `json:"name"`
	// URL is for showing: anything in it that may be a key is hidden.
	URL     string  `json:"url,omitempty"`
	Profile Profile `json:"profile"`

	access *access
}

// vendor is a provider's own service, and the environment variables that its SDK reads.
type vendor struct {
	host, path, urlEnv string
	// added is the start of what the SDK adds to the URL, which users often write as well.
	added []string
	// account gives the variable for each header that names the user's account.
	account map[string]string
}

var vendors = map[string]vendor{
	"openai": {host: "api.openai.com", path: "/v1", urlEnv: "OPENAI_BASE_URL", added: []string{"/chat/completions"},
		account: map[string]string{"OpenAI-Organization": "OPENAI_ORG_ID", "OpenAI-Project": "OPENAI_PROJECT_ID"}},
	"anthropic": {host: "api.anthropic.com", urlEnv: "ANTHROPIC_BASE_URL", added: []string{"/v1/messages", "/v1"}},
	"gemini":    {host: "generativelanguage.googleapis.com", urlEnv: "GOOGLE_GEMINI_BASE_URL", added: []string{"/v1beta"}},
	"sim":       {},
}

// Resolve reads PROVIDER/NAME. An empty baseURL means the provider's own service, and a simulated
// observer ignores it. A missing key is not an error until the endpoint is opened.
func Resolve(spec, baseURL string, user Profile) (Endpoint, error) {
	provider, name, _ := strings.Cut(strings.TrimSpace(spec), "/")
	e := Endpoint{Provider: strings.ToLower(provider), Name: name, access: &access{url: &url.URL{}}}
	v, known := vendors[e.Provider]
	if !known || name == "" {
		return e, fmt.Errorf("model %q is not PROVIDER/NAME with a provider of %s; for any OpenAI-compatible server use openai/NAME with --base-url",
			spec, strings.Join(slices.Sorted(maps.Keys(vendors)), ", "))
	}
	var err error
	if !e.Simulated() {
		e.access, err = newAccess(v, cmp.Or(baseURL, os.Getenv(v.urlEnv), "https://"+v.host+v.path), user)
		if err != nil {
			return e, err
		}
		e.URL = e.access.shown
	}
	e.Profile, err = profileOf(e.Spec(), e.access.url.Hostname(), user)
	if err != nil {
		return e, fmt.Errorf("profile of %s: %w", e.Spec(), err)
	}
	if user.Detail != "" && user.PictureTokens == 0 {
		e.Profile.PictureTokens = 0 // the table's figure is for the table's detail
	}
	return e, nil
}

// Spec is PROVIDER/NAME.
func (e Endpoint) Spec() string { return e.Provider + "/" + e.Name }

// Server is the scheme, host and port of the address.
func (e Endpoint) Server() string { return e.access.url.Scheme + "://" + e.access.url.Host }

// Simulated reports whether this is a built-in observer, which no provider opens.
func (e Endpoint) Simulated() bool { return e.Provider == "sim" }

// String names the endpoint in messages.
func (e Endpoint) String() string {
	if e.Simulated() {
		return e.Spec()
	}
	return e.Spec() + " at " + e.URL
}

// Identity is everything that shapes a reply: equal requests to endpoints of equal identity are
// the same call. Keys, prices, limits and timeouts are not part of it.
func (e Endpoint) Identity() string {
	sending, _ := json.Marshal(e.Profile.Sending) // Resolve has marshalled it once
	return e.String() + " " + e.Redact(string(sending))
}
