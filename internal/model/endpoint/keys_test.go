package endpoint

import (
	"slices"
	"strings"
	"testing"
)

// Resolve makes no call, so these tests can name the vendors' addresses.

func TestAKeyGoesOnlyToItsOwner(t *testing.T) {
	for _, name := range []string{"OPENAI_API_KEY", "ANTHROPIC_API_KEY", "GEMINI_API_KEY", "OPENROUTER_API_KEY", "OPENAI_ORG_ID"} {
		t.Setenv(name, strings.ToLower(name)+"\r\n")
	}
	t.Setenv("OPENAI_ORG_ID", "lab")
	t.Setenv("OWN", "EMPTY")
	t.Setenv("ANTHROPIC_BASE_URL", "")
	t.Setenv("GOOGLE_GEMINI_BASE_URL", "")
	for _, c := range []struct{ provider, variable, flag, keyEnv, key, organisation string }{
		{provider: "openai", key: "openai_api_key", organisation: "lab"},
		{provider: "anthropic", key: "anthropic_api_key"},
		{provider: "gemini", key: "gemini_api_key"},
		{provider: "openai", flag: "https://EU.api.openai.com/v1", key: "openai_api_key", organisation: "lab"},
		{provider: "openai", flag: "https://openrouter.ai/api/v1", key: "openrouter_api_key"},
		{provider: "openai", flag: "https://generativelanguage.googleapis.com/v1beta/openai", key: "gemini_api_key"},
		{provider: "openai", variable: local, key: "openai_api_key", organisation: "lab"},
		{provider: "openai", variable: local + "/", flag: local, key: "openai_api_key", organisation: "lab"},
		{provider: "openai", flag: local, keyEnv: "OWN", key: "EMPTY"},
		{provider: "openai", flag: local, keyEnv: "OPENAI_API_KEY", key: "openai_api_key"},
		{provider: "openai", flag: local},
		{provider: "anthropic", flag: local},
		{provider: "gemini", variable: local, flag: local},
		{provider: "openai", variable: local, flag: "http://127.0.0.1:8081/v1"},
		{provider: "openai", variable: local, flag: "http://127.0.0.1:8080/other/v1"},
		{provider: "openai", flag: "http://api.openai.com/v1"},
		{provider: "openai", flag: "https://api.openai.com.example/v1"},
		{provider: "openai", flag: "https://myopenrouter.ai/v1"},
	} {
		t.Setenv("OPENAI_BASE_URL", c.variable)
		e := resolve(t, c.provider+"/m", c.flag, Profile{KeyEnv: c.keyEnv})
		_, key, err := e.Credentials()
		if err != nil || key != c.key || e.Header().Get("OpenAI-Organization") != c.organisation {
			t.Errorf("%+v: got %q and %v, %v", c, key, e.Header(), err)
		}
		if got := e.Redact("EMPTY openai_api_key"); got != "EMPTY [hidden]" {
			t.Errorf("%+v: shown as %s", c, got)
		}
	}
}

func TestAMissingOrBrokenKeyIsNamed(t *testing.T) {
	t.Setenv("OPENAI_BASE_URL", "")
	t.Setenv("OPENAI_API_KEY", "")
	t.Setenv("OWN", "broken\nin two")
	headers := func(name, value string) Profile {
		return Profile{Sending: Sending{Headers: map[string]string{name: value}}}
	}
	for want, e := range map[string]Endpoint{
		"OPENAI_API_KEY is not set": resolve(t, "openai/m", "", Profile{}),
		"OWN holds a line break":    resolve(t, "openai/m", local, Profile{KeyEnv: "OWN"}),
		"NOT_SET is not set":        resolve(t, "openai/m", local, headers("api-key", "$NOT_SET")),
		"no header can have":        resolve(t, "openai/m", local, headers("api-key: broken", "")),
	} {
		_, _, err := e.Credentials()
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "broken") {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestSecretsInHeadersAreHiddenAndWithheld(t *testing.T) {
	t.Setenv("LAB", "planted-1")
	t.Setenv("COPY", "planted-1")
	headers := map[string]string{"x-lab": "Bearer ${LAB}", "api-key": "planted&2", "x-route": "deployment-a"}
	e := resolve(t, "openai/m", "http://127.0.0.1/planted-1/v1", Profile{Sending: Sending{Headers: headers}})
	if shown := e.Identity(); strings.Contains(shown, "planted") || !strings.Contains(shown, "deployment-a") {
		t.Errorf("shown as %s", shown)
	}
	if names := e.SecretVariables(); !slices.Contains(names, "LAB") || !slices.Contains(names, "COPY") {
		t.Errorf("the secret variables are %v", names)
	}
}
