package store

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/model/endpoint"
	"rrbench/internal/sys/lists"
)

// Manifest says how a run was made. With the queries, it is all that grading needs, so a run
// can be read without its dataset.
type Manifest struct {
	// Track is the kind of run: "run", "choices", "exec", "subtask" or "ask".
	Track   string `json:"track"`
	Program string `json:"program"`
	// Dataset is the absolute path at which the dataset was last used.
	Dataset string   `json:"dataset"`
	Setups  []Setup  `json:"setups"`
	Methods []Method `json:"methods"`
	// Pins name everything that shapes a request: settings, models, prompts and recordings.
	Pins map[string]string `json:"pins"`
	// Standard gives the values that pins have under default settings.
	Standard map[string]string `json:"standard,omitempty"`
	// QueriesHash is that of the dataset's queries file when the run last ran.
	QueriesHash string `json:"queries_hash,omitempty"`
	// Prices are those last used, by model.
	Prices map[string]any `json:"prices,omitempty"`
	// Superseded are the identities that its models had before their output caps were raised.
	Superseded []string `json:"superseded,omitempty"`
	// MaxCost is the cap last given, in US dollars for all shards together, and ShardCap this shard's part of it.
	MaxCost  float64 `json:"max_cost,omitempty"`
	ShardCap float64 `json:"shard_cap,omitempty"`
	// This run is shard Shard of Shards; 0 of 0 is a whole run.
	Shard  int `json:"shard,omitempty"`
	Shards int `json:"shards,omitempty"`
	// Selection tells which cells were asked for, so that shards can be matched.
	Selection string `json:"selection,omitempty"`
	// Reused names the run whose memories were taken.
	Reused     string       `json:"reused,omitempty"`
	Vocabulary []vocab.Term `json:"vocabulary,omitempty"`
	// LivedIn says that the recordings are of households.
	LivedIn bool `json:"lived_in,omitempty"`
	// Houses gives each context's house.
	Houses map[string]string `json:"houses,omitempty"`
	// Lengths gives the seconds recorded in each context that was run.
	Lengths map[string]float64 `json:"lengths,omitempty"`
}

// RecordingsPin names the pin of the dataset's content hash.
const RecordingsPin = "the hash of the recordings"

// EndpointPin, followed by a reader's name, names the pin of its identity.
const EndpointPin = "the endpoint of "

// PromptPin, followed by a prompt's name, names the pin of its text.
const PromptPin = "prompt "

// Setup is one point of a run's grid: a reader, a writer, an input preset and a value of each setting that has a list.
type Setup struct {
	Name   string `json:"name"`
	Model  string `json:"model"`
	Writer string `json:"writer"`
	Input  string `json:"input"`
	// Variant names those values, as "budget 2000, view off", and Pins holds the pins that differ by them.
	Variant string            `json:"variant,omitempty"`
	Pins    map[string]string `json:"pins,omitempty"`
	// Budgeted holds the values that its budget puts in the place of pinned ones.
	Budgeted map[string]string `json:"budgeted,omitempty"`
	// WriterIdentity is what the keys of the writer's calls were made with.
	WriterIdentity string `json:"writer_identity"`
	// Simulated says that the reader or the writer is a simulated observer.
	Simulated bool `json:"simulated"`
}

// Shown is the input, and the variant if there is one.
func (s Setup) Shown() string { return strings.TrimSuffix(s.Input+", "+s.Variant, ", ") }

// Method is a memory method of the run.
type Method struct {
	Name       string `json:"name"`
	Privileged bool   `json:"privileged"`
	// Exempt says that no budget holds for it. It is then Privileged too.
	Exempt bool `json:"exempt,omitempty"`
	// Pins are its own settings, prompts and files. They hold once it has a scored row.
	Pins map[string]string `json:"pins,omitempty"`
}

// CommandPin names the pin of a plug-in's command line.
const CommandPin = "the command"

// Plugin tells whether the method is a user's program. Format 1 tells only by the name.
func (m Method) Plugin() bool { return m.Pins[CommandPin] != "" || strings.HasPrefix(m.Name, "exec:") }

// Spec is how the method is given to --method.
func (m Method) Spec() string {
	if !m.Plugin() || strings.HasPrefix(m.Name, "exec:") {
		return m.Name
	}
	return m.Name + "=exec:" + m.Pins[CommandPin]
}

// Manifest reads the run's manifest.
func (s *Store) Manifest() (Manifest, error) {
	all, err := list(s, scanJSON[Manifest], `SELECT json FROM manifest`)
	if err != nil {
		return Manifest{}, err
	}
	if len(all) != 1 {
		return Manifest{}, s.damaged(fmt.Errorf("%d manifests", len(all)))
	}
	m := all[0]
	m.Pins = union(map[string]string{"budget": "0", "pose": "off"}, m.Pins) // format 1 had neither
	return m, nil
}

// Queries gives the run's copy of its dataset's queries, as of the last time that it ran.
func (s *Store) Queries() ([]*task.Query, error) {
	return list(s, scanJSON[*task.Query], `SELECT json FROM queries ORDER BY rowid`)
}

// Vocab gives the vocabulary that the run was made with.
func (m Manifest) Vocab() (*vocab.Vocabulary, error) { return new(vocab.Vocabulary).With(m.Vocabulary) }

// Method finds a method by name, or gives the zero value.
func (m Manifest) Method(name string) Method {
	for _, method := range m.Methods {
		if method.Name == name {
			return method
		}
	}
	return Method{}
}

// PinsOf gives the pins that hold for a method under a setup.
func (m Manifest) PinsOf(s Setup, method Method) map[string]string {
	pins := union(m.Pins, method.Pins)
	for name, value := range s.Pins {
		if _, applies := pins[name]; applies {
			pins[name] = value
		}
	}
	return pins
}

// InForce gives the value of a method's pin, or a shared one, under each setup, as "1200 or 9600".
func (m Manifest) InForce(method Method, name string) string {
	values := lists.Map(m.Setups, func(s Setup) string { return cmp.Or(s.Budgeted[name], m.PinsOf(s, method)[name]) })
	return strings.Join(lists.Distinct(values), " or ")
}

// Lower lists the run's identities that differ from this one only by a lower output cap.
func (m Manifest) Lower(identity string) []string {
	all := slices.AppendSeq(slices.Clone(m.Superseded), maps.Values(m.Pins))
	return slices.DeleteFunc(all, func(old string) bool { return !endpoint.RaisesCap(old, identity) })
}

// Changes describes the pins that both have, with different values.
func Changes(old, now map[string]string) []string {
	var changes []string
	for _, name := range slices.Sorted(maps.Keys(now)) {
		if was, ok := old[name]; ok && was != now[name] {
			changes = append(changes, fmt.Sprintf("%s was %s and is now %s", name, shown(was), shown(now[name])))
		}
	}
	return changes
}

func shown(value string) string {
	if value == "" {
		return "unset"
	}
	return value
}

// extend keeps what an earlier manifest knew and this one does not.
func (m Manifest) extend(old Manifest) Manifest {
	m.Pins, m.Houses, m.Lengths = union(old.Pins, m.Pins), union(old.Houses, m.Houses), union(old.Lengths, m.Lengths)
	m.Standard = union(m.Standard, old.Standard)
	m.Superseded = slices.Compact(slices.Sorted(slices.Values(slices.Concat(old.Superseded, m.Superseded))))
	methods := slices.Clone(old.Methods)
	for _, method := range m.Methods {
		if i := slices.IndexFunc(methods, func(known Method) bool { return known.Name == method.Name }); i >= 0 {
			methods[i] = method
		} else {
			methods = append(methods, method)
		}
	}
	m.Methods = methods
	if m.Reused == "" {
		m.Reused = old.Reused
	}
	return m
}

func union[V any](a, b map[string]V) map[string]V {
	both := map[string]V{}
	maps.Copy(both, a)
	maps.Copy(both, b)
	return both
}
