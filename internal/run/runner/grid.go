package runner

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/model/endpoint"
	"rrbench/internal/model/price"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/child"
)

// server is a model at one address.
type server struct {
	name     string
	identity string
	// lower are its earlier identities, with lower output caps. What it answered under them stands.
	lower    []string
	endpoint endpoint.Endpoint
	// absent marks the writer of a reused run, whose stored replies are all there is of it.
	absent bool
}

// setup is one point of the grid.
type setup struct {
	name           string
	reader, writer *server
	input          *input
}

func resolve(m Model, baseURL string, profile endpoint.Profile) (*server, error) {
	if strings.HasPrefix(strings.ToLower(m.Spec), "sim/") {
		profile = endpoint.Profile{} // it is for the paid models of the grid
	}
	e, err := endpoint.Resolve(m.Spec, cmp.Or(m.BaseURL, baseURL), *cmp.Or(m.Profile, &profile))
	if err != nil {
		return nil, err
	}
	child.Withhold(e.SecretVariables()...)
	return &server{name: cmp.Or(m.Name, e.Spec()), identity: e.Identity(), endpoint: e}, nil
}

// endpoints resolves the readers, and the writer if one is named.
func (c Config) endpoints() (readers []*server, writer *server, err error) {
	for _, m := range c.Models {
		reader, err := resolve(m, c.BaseURL, c.Profile)
		if err != nil {
			return nil, nil, err
		}
		if slices.ContainsFunc(readers, func(s *server) bool { return s.name == reader.name }) {
			return nil, nil, fmt.Errorf("two models are both called %s; drop one, or give each a name in the config file", reader.name)
		}
		readers = append(readers, reader)
	}
	if err := c.checkSharedProfile(readers); err != nil || c.WriterModel == "" {
		return readers, nil, err
	}
	writer, err = c.resolveWriter(readers[0].endpoint)
	return readers, writer, err
}

// checkSharedProfile refuses a key that would go to several servers, and a price that would replace
// one model's list price while it may be meant for another.
func (c Config) checkSharedProfile(readers []*server) error {
	const remedy = "give each model a profile of its own in the config file"
	var sharing []endpoint.Endpoint
	for i, reader := range readers {
		if c.Models[i].Profile == nil && !reader.endpoint.Simulated() {
			sharing = append(sharing, reader.endpoint)
		}
	}
	for _, e := range sharing {
		first := sharing[0]
		listed := price.Of(first.Spec()) != nil || price.Of(e.Spec()) != nil
		switch {
		case c.Profile.NamesKey() && e.Server() != first.Server():
			return fmt.Errorf("the profile's key or headers would go to both %s and %s; %s", first.Server(), e.Server(), remedy)
		case c.Profile.Price != nil && e.Spec() != first.Spec() && listed:
			return fmt.Errorf("profile.price would bill both %s and %s, in place of a list price; %s", first.Spec(), e.Spec(), remedy)
		}
	}
	return nil
}

// resolveWriter lets the writer share --base-url with a reader of its own kind, and the key with one on its server.
func (c Config) resolveWriter(reader endpoint.Endpoint) (*server, error) {
	m, baseURL, profile := Model{Spec: c.WriterModel}, c.WriterBaseURL, c.WriterProfile
	if provider, _, _ := strings.Cut(strings.TrimSpace(m.Spec), "/"); strings.EqualFold(provider, reader.Provider) {
		baseURL = cmp.Or(baseURL, c.BaseURL)
	}
	writer, err := resolve(m, baseURL, profile)
	if err != nil || profile.NamesKey() || writer.endpoint.URL != reader.URL {
		return writer, err
	}
	profile.KeyEnv, profile.Headers = reader.Profile.KeyEnv, reader.Profile.Headers
	return resolve(m, baseURL, profile)
}

// arrangeGrid crosses the readers with the inputs.
func (r *Run) arrangeGrid() error {
	readers, named, err := r.config.endpoints()
	if err != nil {
		return err
	}
	r.servers = slices.Clone(readers)
	for _, reader := range readers {
		writer := cmp.Or(named, reader)
		if r.config.Reuse != "" {
			if writer, err = r.reusedWriter(writer, named != nil); err != nil {
				return err
			}
		}
		if writer != reader {
			writer = r.share(writer)
		}
		for _, in := range r.inputs {
			s := &setup{name: reader.name, reader: reader, writer: writer, input: in}
			if len(distinct(r.config.Inputs, strings.ToLower)) > 1 {
				s.name += " " + in.settings.Input
			}
			if in.given.label != "" {
				s.name += " " + in.given.label
			}
			r.setups = append(r.setups, s)
		}
	}
	return nil
}

// share gives the server of that identity, so that one limit holds for all its calls.
func (r *Run) share(s *server) *server {
	if i := slices.IndexFunc(r.servers, func(known *server) bool { return known.identity == s.identity }); i >= 0 {
		return r.servers[i]
	}
	r.servers = append(r.servers, s)
	return s
}

func (s *setup) stored() store.Setup {
	return store.Setup{Name: s.name, Model: s.reader.name, Writer: s.writer.name, WriterIdentity: s.writer.identity,
		Input: s.input.settings.Input, Variant: s.input.given.label, Simulated: s.reader.endpoint.Simulated() || s.writer.endpoint.Simulated()}
}
