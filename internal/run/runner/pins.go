package runner

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/prompt"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/task"
	"rrbench/internal/memory/catalog"
	"rrbench/internal/memory/plugin"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/lists"
)

const writerPin = "the writer's endpoint"

// describeData starts a manifest with what it says of the dataset.
func describeData(data *dataset.Dataset, queries []*task.Query) (store.Manifest, error) {
	path, err := filepath.Abs(data.Dir)
	if err != nil {
		return store.Manifest{}, err
	}
	hashes, err := data.Hashes()
	if err != nil {
		return store.Manifest{}, err
	}
	v := data.Vocab
	m := store.Manifest{Dataset: path, LivedIn: data.Manifest.LivedIn, QueriesHash: hashes.Queries,
		Vocabulary: slices.Concat(v.Terms(vocab.Object), v.Terms(vocab.Surface), v.Terms(vocab.Room)),
		Pins:       map[string]string{store.RecordingsPin: hashes.Recordings}, Houses: map[string]string{}, Lengths: map[string]float64{}, Prices: map[string]any{}}
	for _, q := range queries {
		m.Houses[q.Context] = data.House(q.Context)
	}
	return m, nil
}

func length(j *journal.Journal) (seconds float64) { return j.Time(j.Frames) }

// describe makes the manifest.
func (r *Run) describe(selected []*task.Query) error {
	m, err := describeData(r.data, r.queries)
	if err != nil {
		return err
	}
	m.Track, m.Program, m.Reused = r.about.Name, r.program.Version, r.config.Reuse
	m.Shard, m.Shards, m.Selection = r.config.Shard.I, r.config.Shard.N, r.selection(selected)
	maps.Copy(m.Pins, r.modelPins())
	for _, j := range r.jobs {
		m.Lengths[j.journal.Context] = length(j.journal)
	}
	for _, s := range r.servers {
		m.Prices[s.name] = s.endpoint.Profile.Price
	}
	r.describeGrid(&m, selected)
	m.Standard, err = r.standard()
	r.manifest = m
	return err
}

// standard pins the default settings and the built-in prompts.
func (r *Run) standard() (map[string]string, error) {
	pins := map[string]string{"cameras": ""}
	flatten(pins, "", Defaults().For(r.data.Manifest.LivedIn))
	prompts, err := prompt.Load("")
	for _, p := range prompts {
		pinPrompt(pins, p)
	}
	return pins, err
}

// modelPins names the readers and writers.
func (r *Run) modelPins() map[string]string {
	pins := map[string]string{writerPin: "the reader's"}
	var readers, writers []string
	for _, s := range r.setups {
		readers, writers = append(readers, s.reader.name), append(writers, s.writer.name)
		pins[store.EndpointPin+s.reader.name] = s.reader.identity
		if s.writer != s.reader {
			pins[writerPin] = s.writer.identity
		}
	}
	pins["model"], pins["writer_model"] = joined(readers), joined(writers)
	return pins
}

func joined(values []string) string {
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(values))), ",")
}

// describeGrid adds the methods and setups. A pin that differs among the setups lists all its values, and each setup has its own.
func (r *Run) describeGrid(m *store.Manifest, selected []*task.Query) {
	own := map[*input]map[string]string{}
	pin := func(into map[string]string, pinsOf func(*input) map[string]string) {
		each := lists.Map(r.inputs, pinsOf)
		for i, in := range r.inputs {
			for name, value := range each[i] {
				into[name] = joined(lists.Map(each, func(pins map[string]string) string { return pins[name] }))
				if value != into[name] && name != "input" {
					own[in][name] = value
				}
			}
		}
	}
	for _, in := range r.inputs {
		own[in] = map[string]string{}
	}
	pin(m.Pins, func(in *input) map[string]string { return r.sharedPins(in, selected) })
	for _, spec := range r.methodSpecs() {
		described := store.Method{Name: plugin.Name(spec), Pins: pluginPins(spec)}
		if opened := r.inputs[0].methods[described.Name]; opened != nil {
			described.Privileged, described.Exempt = opened.Privileged(), opened.Exempt
			pin(described.Pins, func(in *input) map[string]string { return in.methodPins(described.Name) })
		}
		m.Methods = append(m.Methods, described)
	}
	for _, s := range r.setups {
		stored := s.stored()
		stored.Pins = own[s.input]
		m.Setups = append(m.Setups, stored)
	}
}

// sharedPins names every setting and prompt that is no single method's.
func (r *Run) sharedPins(in *input, selected []*task.Query) map[string]string {
	pins := map[string]string{"cameras": ""}
	flatten(pins, "", in.settings)
	maps.DeleteFunc(pins, func(name, _ string) bool {
		owner, _, nested := strings.Cut(name, ".")
		return nested && slices.Contains(catalog.Names(), owner)
	})
	flatten(pins, r.about.Name+".", r.about.Settings)
	for _, name := range r.about.Prompts {
		pinPrompt(pins, in.harness.Prompts[name])
	}
	for _, family := range r.program.Families {
		if slices.ContainsFunc(selected, func(q *task.Query) bool { return q.Family == family.Name() }) {
			pinPrompt(pins, in.harness.Prompts[task.FormOf(family, r.data.Manifest.LivedIn).Prompt])
		}
	}
	for name, m := range in.methods {
		for _, p := range m.Prompts() {
			if !strings.HasPrefix(p.Name, name+"-") {
				pinPrompt(pins, p)
			}
		}
	}
	return pins
}

// methodPins names a method's own settings and prompts.
func (in *input) methodPins(method string) map[string]string {
	pins := map[string]string{}
	flatten(pins, "", in.settings)
	for _, p := range in.methods[method].Prompts() {
		pinPrompt(pins, p)
	}
	maps.DeleteFunc(pins, func(name, _ string) bool {
		return !strings.HasPrefix(name, method+".") && !strings.HasPrefix(name, store.PromptPin+method+"-")
	})
	return pins
}

func pinPrompt(pins map[string]string, p prompt.Prompt) {
	pins[store.PromptPin+p.Name] = fmt.Sprintf("version %s (%s)", p.Version, p.Hash)
}

// flatten pins each leaf of a struct's JSON under its dotted path.
func flatten(pins map[string]string, prefix string, settings any) {
	text, _ := json.Marshal(settings) // settings are plain data
	var fields map[string]json.RawMessage
	if json.Unmarshal(text, &fields) != nil {
		pins[strings.TrimSuffix(prefix, ".")] = strings.Trim(string(text), `"`)
	}
	for name, value := range fields {
		flatten(pins, prefix+name+".", value)
	}
}
