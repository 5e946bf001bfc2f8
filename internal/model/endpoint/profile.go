package endpoint

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/goccy/go-yaml"

	"rrbench/internal/model/price"
)

// Profile is what we know about a model. In a user's profile, a field left out keeps its default.
type Profile struct {
	Sending `json:",inline"`

	Price *price.Price `json:"price,omitempty"`
	// PictureTokens is the cost of one 640x480 frame: 0 when unknown, and -1 to trust the server
	// to read the whole of every prompt.
	PictureTokens int `json:"picture_tokens,omitempty"`
	MaxPictures   int `json:"max_pictures,omitempty"`
	MaxMegabytes  int `json:"max_megabytes,omitempty"`
	// Cache is "explicit" to send a breakpoint after a request's shared parts, or "off".
	Cache string `json:"cache,omitempty"`
	// Tier is "standard" or "flex", which is slower and cheaper. Left out, the server chooses.
	Tier string `json:"tier,omitempty"`
	// KeyEnv names the environment variable that holds the key.
	KeyEnv string `json:"key_env,omitempty"`
	// Timeout is the most seconds that one attempt may take.
	Timeout float64 `json:"timeout,omitempty"`
}

// Sending is the part of a profile that shapes replies.
type Sending struct {
	// MaxOutput caps the reply, hidden reasoning included, and CapField is its name on the wire.
	MaxOutput   int      `json:"max_output,omitempty"`
	CapField    string   `json:"cap_field,omitempty"`
	Temperature *float64 `json:"temperature,omitempty"`
	// Reasoning is the provider's word for the effort, and Detail its word for the resolution.
	Reasoning string `json:"reasoning,omitempty"`
	Detail    string `json:"detail,omitempty"`
	// Format is "schema" to hold the reply to the request's schema, or "text".
	Format string `json:"format,omitempty"`
	// Extra is merged into every request body.
	Extra map[string]any `json:"extra,omitempty"`
	// Headers are added to every call. $NAME in a value stands for that environment variable.
	Headers map[string]string `json:"headers,omitempty"`
	// ServedAs is the name under which the model answers, where that is not the one asked for.
	ServedAs string `json:"served_as,omitempty"`
}

// NamesKey reports whether the profile holds something meant for one server alone.
func (p *Profile) NamesKey() bool {
	return p.KeyEnv != "" || len(p.Headers) > 0 || len(keysIn(p.Extra)) > 0
}

//go:embed profiles.yaml
var rulesText []byte

type rule struct {
	Match   string `json:"match"`
	Profile `json:",inline"`
}

var rules = sync.OnceValue(func() (all []rule) {
	if err := yaml.UnmarshalWithOptions(rulesText, &all, yaml.Strict()); err != nil {
		panic(err)
	}
	return all
})

// profileOf lays every rule that matches "PROVIDER/NAME@HOST", then the user's profile, over one another.
func profileOf(spec, host string, user Profile) (Profile, error) {
	var p Profile
	for _, r := range rules() {
		if regexp.MustCompile(r.Match).MatchString(strings.ToLower(spec + "@" + host)) {
			if err := p.overlay(r.Profile); err != nil {
				return p, err
			}
		}
	}
	if user.Flex() {
		p.Timeout = flexTimeout
	}
	if err := p.overlay(user); err != nil {
		return p, err
	}
	if p.Flex() && strings.HasPrefix(spec, "anthropic/") {
		return p, errors.New("only openai and gemini models have a flex tier")
	}
	if p.Price == nil && p.atListPrice(host) {
		p.Price = price.Of(spec)
	}
	return p, p.validate()
}

// flexTimeout is the seconds that OpenAI advises for the flex tier.
const flexTimeout = 900

// Flex reports whether calls ask for the flex tier, where they may wait for minutes.
func (p *Profile) Flex() bool { return p.Tier == "flex" }

// atListPrice is false for what the vendors charge more for: a region, or a tier or speed chosen in Extra.
func (p *Profile) atListPrice(host string) bool {
	for _, field := range []string{"service_tier", "serviceTier", "speed", "inference_geo"} {
		if value, set := p.Extra[field]; set && !slices.Contains([]string{"flex", "default", "standard", "global"}, fmt.Sprint(value)) {
			return false
		}
	}
	return !strings.HasSuffix(strings.ToLower(host), ".api.openai.com")
}

func (p *Profile) overlay(top Profile) error {
	set, err := json.Marshal(top)
	if err != nil {
		return err
	}
	return json.Unmarshal(set, p)
}

var envName = regexp.MustCompile(`^[A-Z_][A-Z0-9_]*$`)

func (p *Profile) validate() error {
	if p.MaxOutput < 0 || p.MaxPictures < 0 || p.MaxMegabytes < 0 || p.Timeout < 0 {
		return errors.New("max_output, max_pictures, max_megabytes and timeout cannot be negative")
	}
	if p.KeyEnv != "" && !envName.MatchString(p.KeyEnv) {
		return errors.New("key_env must be the name of an environment variable, such as MY_API_KEY, and not the key itself")
	}
	return cmp.Or(
		oneOf("cache", p.Cache, "explicit", "off"),
		oneOf("tier", p.Tier, "standard", "flex"),
		oneOf("format", p.Format, "schema", "text"),
		oneOf("cap_field", p.CapField, "max_tokens", "max_completion_tokens"),
		p.Price.Validate(),
	)
}

func oneOf(field, value string, choices ...string) error {
	if value == "" || slices.Contains(choices, value) {
		return nil
	}
	return fmt.Errorf("%s is %q; use %s", field, value, strings.Join(choices, " or "))
}
