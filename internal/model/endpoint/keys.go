package endpoint

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"

	"golang.org/x/net/http/httpguts"
)

// keyOwners names, for each service's host, the variables that hold its key.
var keyOwners = map[string][]string{
	"api.openai.com":                    {"OPENAI_API_KEY"},
	"api.anthropic.com":                 {"ANTHROPIC_API_KEY"},
	"generativelanguage.googleapis.com": {"GEMINI_API_KEY", "GOOGLE_API_KEY"},
	"openrouter.ai":                     {"OPENROUTER_API_KEY"},
}

// service gives the host in keyOwners that the address belongs to, regions included, or nothing.
func (a *access) service() string {
	for host := range keyOwners {
		if a.url.Scheme == "https" && strings.HasSuffix("."+strings.ToLower(a.url.Hostname()), "."+host) {
			return host
		}
	}
	return ""
}

// standsFor reports whether the address is the vendor's, or the one in the vendor's own variable.
// There the path counts too, since one gateway serves many accounts.
func (a *access) standsFor(v vendor) bool {
	u, err := v.parse(os.Getenv(v.urlEnv))
	named := err == nil && u.Scheme == a.url.Scheme && strings.EqualFold(u.Host, a.url.Host) && u.Path == a.url.Path
	return named || a.service() == v.host
}

// findKey takes the key that the user named, or else one that belongs to the address.
func (a *access) findKey(v vendor, user Profile) {
	for _, names := range keyOwners {
		for _, name := range names {
			a.keep(strings.TrimSpace(os.Getenv(name))) // hidden even where it is not sent
		}
	}
	names := keyOwners[a.service()]
	if a.standsFor(v) {
		names = slices.Concat(names, keyOwners[v.host])
	}
	if user.KeyEnv != "" {
		names = []string{user.KeyEnv}
	}
	if len(names) == 0 {
		return
	}
	at := slices.IndexFunc(names, func(name string) bool { return strings.TrimSpace(os.Getenv(name)) != "" })
	a.keyEnv = names[max(at, 0)]
	if at >= 0 || user.KeyEnv != "" || a.service() != "" && len(user.Headers) == 0 {
		a.key = a.read(a.keyEnv)
	}
}

// findHeaders gives a vendor the user's account with it, and any server the headers named for it.
func (a *access) findHeaders(v vendor, user Profile) {
	a.header = http.Header{}
	for name, variable := range v.account {
		if value := os.Getenv(variable); value != "" && a.standsFor(v) {
			a.header.Set(name, value)
		}
	}
	for name, text := range user.Headers {
		value := os.Expand(text, a.read)
		if value == text && keyName.MatchString(name) {
			a.keep(strings.TrimPrefix(value, "Bearer "))
		}
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(value) {
			// A whole header may have been given as the name, so none is repeated.
			a.missing = errBadHeader
		}
		a.header.Set(name, value)
	}
}

var errBadHeader = errors.New("profile.headers holds a name or a value that no header can have; write it as in profile.headers.api-key=$MY_KEY")

// read gives the secret in a variable, which must be set.
func (a *access) read(variable string) string {
	secret := strings.TrimSpace(os.Getenv(variable))
	a.variables = append(a.variables, variable)
	a.keep(secret)
	if secret == "" {
		a.missing = fmt.Errorf("%s is not set: export your key in it, or give --base-url for a server of your own", variable)
	}
	if strings.ContainsFunc(secret, func(r rune) bool { return r < ' ' || r > '~' }) {
		a.missing = fmt.Errorf("%s holds a line break or another character that no key has; copy the key again", variable)
	}
	return secret
}

// KeyEnv names the environment variable that the key is read from, and is empty if there is none.
func (e Endpoint) KeyEnv() string { return e.access.keyEnv }

// Header is added to every call. It may not be shown or stored.
func (e Endpoint) Header() http.Header { return e.access.header }

// SecretVariables names the environment variables that hold the endpoint's secrets, copies included.
func (e Endpoint) SecretVariables() []string {
	names := slices.Clone(e.access.variables)
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		if slices.Contains(e.access.secrets, strings.TrimSpace(value)) {
			names = append(names, name)
		}
	}
	return names
}
