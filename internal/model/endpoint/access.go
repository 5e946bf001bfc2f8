package endpoint

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// PortMark may stand for the port in a URL, and is replaced from PortEnv only when a call is made.
// So shards that each start a server on a port of their own are still one endpoint.
const (
	PortMark = "{port}"
	PortEnv  = "RRBENCH_PORT"
)

const hidden = "[hidden]"

// A shorter key, such as "EMPTY" or "ollama", is a placeholder, and hiding it would spoil replies.
const shortestSecret = 8

// access is the secret half of an endpoint.
type access struct {
	url    *url.URL
	shown  string
	key    string
	keyEnv string
	header http.Header
	// secrets are hidden in all text, and variables are those that some were read from.
	secrets, variables []string
	missing            error
}

// parse reads a base URL, less what the SDK will add to it.
func (v vendor) parse(base string) (*url.URL, error) {
	u, err := url.Parse(strings.Replace(strings.TrimSpace(base), PortMark, cmp.Or(os.Getenv(PortEnv), "0"), 1))
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		// The text may hold a key, so it is not repeated.
		return nil, fmt.Errorf("the base URL (--base-url or %s) must look like http://127.0.0.1:8080/v1", v.urlEnv)
	}
	u.Path = strings.TrimRight(u.Path, "/")
	for _, suffix := range v.added {
		u.Path = strings.TrimSuffix(u.Path, suffix)
	}
	return u, nil
}

func newAccess(v vendor, base string, user Profile) (*access, error) {
	u, err := v.parse(base)
	if err != nil {
		return nil, err
	}
	a := &access{url: u}
	a.findKey(v, user)
	a.findHeaders(v, user)
	for _, key := range keysIn(user.Extra) {
		a.keep(key)
	}
	a.shown = a.hideURL()
	if strings.Contains(base, PortMark) {
		a.shown = strings.Replace(a.shown, ":"+u.Port(), ":"+PortMark, 1)
		if os.Getenv(PortEnv) == "" {
			a.missing = errors.New("the base URL holds " + PortMark + ", which 'rrbench submit --server' fills in; give a port, or set " + PortEnv)
		}
	}
	slices.SortFunc(a.secrets, func(x, y string) int { return len(y) - len(x) })
	return a, nil
}

// keep notes a secret, in each form in which a server may echo it.
func (a *access) keep(secret string) {
	if len(secret) >= shortestSecret {
		quoted := strings.Trim(strconv.Quote(secret), `"`)
		encoded, _ := json.Marshal(secret)
		a.secrets = append(a.secrets, secret, url.QueryEscape(secret), url.PathEscape(secret),
			quoted, strings.ReplaceAll(quoted, "/", `\/`), strings.Trim(string(encoded), `"`))
	}
}

var (
	keyName = regexp.MustCompile(`(?i)key|token|secret|sig|auth|pass|code|cred|cookie`)
	// A key in a path has a vendor's prefix or a long unbroken run of letters and digits.
	keyShape = regexp.MustCompile(`^(sk-|AIza|hf_)|[A-Za-z0-9]{20}`)
)

// A body's fields have names such as stop_token and prompt_cache_key, which hold no secret.
var keyField = regexp.MustCompile(`(?i)(api.?key|access.?(key|token)(.?id)?|(session|auth).?token|secret|password|authorization|credentials?)$`)

// keysIn gives the credentials among a body's extra fields, which some gateways take there.
func keysIn(fields map[string]any) (keys []string) {
	for name, value := range fields {
		switch value := value.(type) {
		case map[string]any:
			keys = append(keys, keysIn(value)...)
		case string:
			if keyField.MatchString(name) {
				keys = append(keys, value)
			}
		}
	}
	return keys
}

// hideURL gives the URL without credentials. A piece that may be either a key or the name of a
// deployment becomes a short hash, which still tells two endpoints apart.
func (a *access) hideURL() string {
	u := a.url
	if u.User != nil {
		password, _ := u.User.Password()
		a.keep(cmp.Or(password, u.User.Username()))
		a.keep(base64.StdEncoding.EncodeToString([]byte(u.User.Username() + ":" + password)))
	}
	pieces := strings.Split(u.Path, "/")
	for i, piece := range pieces {
		pieces[i] = a.hidePiece(piece)
	}
	var query []string
	for name, values := range u.Query() {
		for _, value := range values {
			if keyName.MatchString(name) {
				a.keep(value)
			} else {
				query = append(query, a.hidePiece(name)+"="+a.hidePiece(value))
			}
		}
	}
	slices.Sort(query)
	return strings.TrimSuffix(u.Scheme+"://"+u.Host+strings.Join(pieces, "/")+"?"+strings.Join(query, "&"), "?")
}

func (a *access) hidePiece(piece string) string {
	if clean := a.redact(piece); clean != piece || !keyShape.MatchString(piece) {
		return clean
	}
	a.keep(piece)
	sum := sha256.Sum256([]byte(piece))
	return fmt.Sprintf("[hidden-%x]", sum[:3])
}

func (a *access) redact(text string) string {
	for _, secret := range a.secrets {
		text = strings.ReplaceAll(text, secret, hidden)
	}
	return text
}

// Redact hides the endpoint's key, and any credentials of its URL, wherever they occur in text.
func (e Endpoint) Redact(text string) string { return e.access.redact(text) }

// Credentials gives the real URL and the key, which is empty for a server that needs none.
// Neither may be shown or stored.
func (e Endpoint) Credentials() (base url.URL, key string, err error) {
	return *e.access.url, e.access.key, e.access.missing
}
