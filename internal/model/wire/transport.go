package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"time"
)

const (
	largestReply = 16 << 20
	dialTimeout  = 10 * time.Second
)

// exchange passes one call's pictures down to the transport, past the SDK, and the raw reply
// back up, since each SDK loses some part of an error.
type exchange struct {
	pictures []picture

	err    error // no whole reply came
	status int
	header http.Header
	body   []byte
}

type exchangeKey struct{}

type transport struct {
	base   url.URL
	header http.Header
	extra  json.RawMessage
	next   *http.Transport
}

func newTransport(base url.URL, header http.Header, extra map[string]any) (t *transport, err error) {
	t = &transport{base: base, header: header, next: &http.Transport{
		Proxy:               http.ProxyFromEnvironment,
		DialContext:         (&net.Dialer{Timeout: dialTimeout}).DialContext,
		TLSHandshakeTimeout: dialTimeout,
		MaxIdleConnsPerHost: 1024,
		IdleConnTimeout:     time.Minute,
		WriteBufferSize:     64 << 10,
	}}
	if len(extra) > 0 {
		t.extra, err = json.Marshal(extra)
	}
	return t, err
}

func (t *transport) RoundTrip(sdk *http.Request) (*http.Response, error) {
	x, ok := sdk.Context().Value(exchangeKey{}).(*exchange)
	if !ok || sdk.Body == nil {
		return nil, errors.New("the SDK made a request of its own")
	}
	defer sdk.Body.Close()
	req, err := t.rewrite(sdk, x.pictures)
	if err != nil {
		return nil, err
	}
	res, err := t.next.RoundTrip(req)
	if err == nil {
		defer res.Body.Close()
		x.status, x.header = res.StatusCode, res.Header
		x.body, err = io.ReadAll(http.MaxBytesReader(nil, res.Body, largestReply))
	}
	x.err = err
	if err != nil {
		return nil, err
	}
	whole := *res
	whole.Body, whole.Request = io.NopCloser(bytes.NewReader(x.body)), sdk
	whole.Header.Set("Content-Type", "application/json") // small servers mislabel it
	return &whole, nil
}

// rewrite gives the SDK's request its real address and its real pictures.
func (t *transport) rewrite(sdk *http.Request, pictures []picture) (*http.Request, error) {
	text, err := io.ReadAll(sdk.Body)
	if err == nil && t.extra != nil {
		text, err = merge(text, t.extra)
	}
	if err != nil {
		return nil, err
	}
	b, err := newBody(text, pictures)
	if err != nil {
		return nil, err
	}
	req := sdk.Clone(sdk.Context())
	req.URL, req.Host = new(t.base), ""
	req.URL.Path, req.URL.RawPath = t.base.Path+sdk.URL.Path, ""
	if user := t.base.User; user != nil {
		password, _ := user.Password()
		req.SetBasicAuth(user.Username(), password)
	}
	maps.Copy(req.Header, t.header)
	req.GetBody = func() (io.ReadCloser, error) { return b.open(), nil }
	req.Body, req.ContentLength = b.open(), b.size()
	return req, nil
}

// merge lays one JSON value over another, object into object. What it does not touch stays as it
// is, so a schema keeps its order.
func merge(under, over json.RawMessage) (json.RawMessage, error) {
	var fields, added map[string]json.RawMessage
	if json.Unmarshal(under, &fields) != nil || json.Unmarshal(over, &added) != nil || fields == nil || added == nil {
		return over, nil //nolint:nilerr // anything but an object replaces what was there
	}
	for name, value := range added {
		var err error
		fields[name], err = merge(fields[name], value)
		if err != nil {
			return nil, err
		}
	}
	return json.Marshal(fields)
}
