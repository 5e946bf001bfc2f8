package endpoint

import (
	"strings"
	"testing"

	"rrbench/internal/model"
	"rrbench/internal/model/price"
)

const local = "http://127.0.0.1:8080/v1"

func resolve(t *testing.T, spec, url string, user Profile) Endpoint {
	t.Helper()
	e, err := Resolve(spec, url, user)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func TestProfilesFollowTheModel(t *testing.T) {
	type facts struct {
		capField, cache string
		picture         int
	}
	for spec, want := range map[string]facts{
		"openai/gpt-5":                     {"max_completion_tokens", "off", 350},
		"openai/gpt-5.5":                   {"max_completion_tokens", "off", 360},
		"openai/gpt-6.1-sol":               {"max_completion_tokens", "explicit", 360},
		"openai/gpt-4o-mini":               {"max_completion_tokens", "off", 14167},
		"openai/gpt-oss-20b":               {"max_tokens", "off", 0},
		"openai/Qwen/Qwen3-VL-8B-Instruct": {"max_tokens", "off", 300},
		"Anthropic/claude-sonnet-5-5":      {"", "explicit", 414},
		"gemini/gemini-3.7-flash":          {"", "off", 1120},
	} {
		p := resolve(t, spec, local, Profile{}).Profile
		if got := (facts{p.CapField, p.Cache, p.PictureTokens}); got != want || p.Temperature != nil {
			t.Errorf("%s: got %v, want %v", spec, got, want)
		}
	}
}

func TestClaudeTakesMorePicturesWithALongContext(t *testing.T) {
	for name, want := range map[string]int{"opus-5-5": 600, "haiku-5-5": 600, "sonnet-4-6": 600, "haiku-4-5": 100, "opus-4-5-20251101": 100} {
		if got := resolve(t, "anthropic/claude-"+name, local, Profile{}).Profile.MaxPictures; got != want {
			t.Errorf("%s takes %d, want %d", name, got, want)
		}
	}
}

func TestOnlyTheListPriceIsKnown(t *testing.T) {
	t.Setenv("OPENAI_BASE_URL", "")
	if p := resolve(t, "openai/gpt-6-luna", "", Profile{}).Profile; p.Price == nil || p.Tier != "standard" {
		t.Errorf("the project's settings may choose a dearer tier: %+v", p)
	}
	for _, e := range []Endpoint{
		resolve(t, "openai/gpt-6-luna", "https://eu.api.openai.com/v1", Profile{}),
		resolve(t, "openai/gpt-6-luna", "", Profile{Sending: Sending{Extra: map[string]any{"service_tier": "priority"}}}),
		resolve(t, "anthropic/claude-opus-5-5", local, Profile{Sending: Sending{Extra: map[string]any{"speed": "fast"}}}),
	} {
		if e.Profile.Price != nil {
			t.Errorf("%s has the list price", e.Identity())
		}
	}
}

func TestIdentityIsWhatShapesReplies(t *testing.T) {
	identity := func(url string, user Profile) string { return resolve(t, "openai/m", url, user).Identity() }
	seen := map[string]bool{}
	for _, id := range []string{
		identity(local, Profile{}),
		identity("http://127.0.0.1:8081/v1", Profile{}),
		identity(local+"?api-version=2", Profile{}),
		identity("http://127.0.0.1/aaaaaaaaaaaaaaaaaaaaaaaa1/v1", Profile{}),
		identity("http://127.0.0.1/aaaaaaaaaaaaaaaaaaaaaaaa2/v1", Profile{}),
		identity(local, Profile{Sending: Sending{Temperature: new(0.0)}}),
		identity(local, Profile{Sending: Sending{MaxOutput: 9}}),
		identity(local, Profile{Sending: Sending{Extra: map[string]any{"seed": 1}}}),
	} {
		if seen[id] || strings.Contains(id, "aaaaaaaa") {
			t.Errorf("%s is repeated or shows a possible key", id)
		}
		seen[id] = true
	}
	for _, id := range []string{
		identity(local+"/", Profile{}),
		identity(local+"/chat/completions", Profile{}),
		identity("http://me:rotated-key@127.0.0.1:8080/v1?key=rotated-key", Profile{}),
		identity(local, Profile{Timeout: 5, Tier: "flex", Price: &price.Price{Input: 1, Output: 1}}),
	} {
		if id != identity(local, Profile{}) {
			t.Errorf("%s differs", id)
		}
	}
}

func TestPortMarkIsFilledOnlyForCalls(t *testing.T) {
	const url = "http://127.0.0.1:{port}/v1"
	t.Setenv(PortEnv, "")
	if _, _, err := resolve(t, "openai/m", url, Profile{}).Credentials(); err == nil {
		t.Error("opened without a port")
	}
	t.Setenv(PortEnv, "4242")
	e := resolve(t, "openai/m", url, Profile{})
	if base, _, err := e.Credentials(); err != nil || base.Port() != "4242" || e.URL != url {
		t.Errorf("calls go to %v (%v), shown as %s", base, err, e.URL)
	}
}

func TestMistakesAreRefusedWithoutShowingKeys(t *testing.T) {
	for want, c := range map[string]struct {
		spec, url string
		user      Profile
	}{
		"PROVIDER/NAME":  {"gpt-5", local, Profile{}},
		"must look like": {"openai/m", "localhost:8080/v1?key=sk-secret", Profile{}},
		"key_env":        {"openai/m", local, Profile{KeyEnv: "sk-secret"}},
		"both input":     {"openai/m", local, Profile{Price: &price.Price{Input: 1}}},
		"schema or text": {"openai/m", local, Profile{Sending: Sending{Format: "json"}}},
	} {
		_, err := Resolve(c.spec, c.url, c.user)
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "secret") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestEstimate(t *testing.T) {
	req := model.Request{Parts: []model.Part{
		{Text: strings.Repeat("four", 100)}, {Picture: &model.Picture{Camera: "exo1"}}, {Picture: &model.Picture{Camera: "exo1+wrist"}},
	}}
	e := resolve(t, "openai/gpt-5.5", local, Profile{})
	if got := e.Estimate(req); got.Pictures != 2 || got.Input != 100+360+540 || *got.Cost >= e.Ceiling(req) {
		t.Errorf("got %+v", got)
	}
	if resolve(t, "openai/m", local, Profile{}).Estimate(req).Cost != nil {
		t.Error("an unknown price gave a cost")
	}
}

func FuzzBaseURL(f *testing.F) {
	f.Add("http://127.0.0.1:{port}/v1/")
	f.Add("https://a:b@[::1]/sk-x/%2F?c=d&e")
	f.Fuzz(func(t *testing.T, base string) {
		if e, err := Resolve("openai/m", base+"&token=Planted-Secret", Profile{}); err == nil && strings.Contains(base, "?") && strings.Contains(e.URL, "Planted-Secret") {
			t.Errorf("shown as %s", e.URL)
		}
	})
}

func TestAKeyAmongTheExtraFieldsIsHidden(t *testing.T) {
	const key = "gateway-key-1"
	for _, extra := range []map[string]any{{"api_key": key}, {"extra_headers": map[string]any{"Authorization": key}}} {
		extra["stop_token"] = "<|end of turn|>"
		e := resolve(t, "openai/m", local, Profile{Sending: Sending{Extra: extra}})
		if shown := e.Identity() + e.Redact(key); strings.Contains(shown, key) || !strings.Contains(shown, "end of turn") {
			t.Errorf("%v is shown as %s", extra, shown)
		}
	}
}
