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
	maps.Copy(m.Pins, r.pins(selected))
	for _, j := range r.jobs {
		m.Lengths[j.journal.Context] = length(j.journal)
	}
	for _, s := range r.setups {
		m.Setups = append(m.Setups, s.stored())
	}
	for _, s := range r.servers {
		m.Prices[s.name] = s.endpoint.Profile.Price
	}
	for _, name := range r.methodSpecs() {
		m.Methods = append(m.Methods, r.describeMethod(name, m.Pins))
	}
	// What is left under a method's name belongs to one that is not in this run.
	maps.DeleteFunc(m.Pins, func(name, _ string) bool {
		owner, _, nested := strings.Cut(name, ".")
		return nested && slices.Contains(catalog.Names(), owner)
	})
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

// pins names every setting, model and prompt that all methods share.
func (r *Run) pins(selected []*task.Query) map[string]string {
	pins := map[string]string{"cameras": "", writerPin: "the reader's"}
	flatten(pins, "", r.inputs[0].settings)
	flatten(pins, r.about.Name+".", r.about.Settings)
	var inputs, readers, writers []string
	for _, s := range r.setups {
		inputs, readers = append(inputs, s.input.settings.Input), append(readers, s.reader.name)
		writers = append(writers, s.writer.name)
		pins[store.EndpointPin+s.reader.name] = s.reader.identity
		if s.writer != s.reader {
			pins[writerPin] = s.writer.identity
		}
	}
	for name, values := range map[string][]string{"input": inputs, "model": readers, "writer_model": writers} {
		slices.Sort(values)
		pins[name] = strings.Join(slices.Compact(values), ",")
	}
	prompts := r.inputs[0].harness.Prompts
	for _, name := range r.about.Prompts {
		pinPrompt(pins, prompts[name])
	}
	for _, family := range r.program.Families {
		if slices.ContainsFunc(selected, func(q *task.Query) bool { return q.Family == family.Name() }) {
			pinPrompt(pins, prompts[task.FormOf(family, r.data.Manifest.LivedIn).Prompt])
		}
	}
	return pins
}

// describeMethod gives a method its own pins, and adds the shared prompts that it uses to the run's.
func (r *Run) describeMethod(spec string, shared map[string]string) store.Method {
	name := plugin.Name(spec)
	described := store.Method{Name: name, Pins: pluginPins(spec)}
	m := r.inputs[0].methods[name]
	if m == nil {
		return described
	}
	described.Privileged, described.Exempt = m.Privileged(), m.Exempt
	for _, p := range m.Prompts() {
		if strings.HasPrefix(p.Name, name+"-") {
			pinPrompt(described.Pins, p)
		} else {
			pinPrompt(shared, p)
		}
	}
	for setting, value := range shared {
		if strings.HasPrefix(setting, name+".") {
			described.Pins[setting] = value
		}
	}
	return described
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
