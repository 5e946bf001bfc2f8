package run

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"rrbench/internal/harness"
	"rrbench/internal/model/endpoint"
)

// Config is every setting of a run. Start from Defaults. Its YAML keys are those of --config and --set.
type Config struct {
	Data string `yaml:"data"`
	Out  string `yaml:"out"`

	// The grid is every model by every input by every method. With no methods, it takes all
	// that the data supports.
	Models  List[Model]  `yaml:"models"`
	Inputs  List[string] `yaml:"inputs"`
	Methods List[string] `yaml:"methods"`

	// BaseURL and Profile serve each model that has none of its own.
	BaseURL string           `yaml:"base_url"`
	Profile endpoint.Profile `yaml:"profile"`
	// WriterModel writes every memory. Without it, each model writes its own.
	WriterModel   string           `yaml:"writer_model"`
	WriterBaseURL string           `yaml:"writer_base_url"`
	WriterProfile endpoint.Profile `yaml:"writer_profile"`
	// Reuse is a run whose memories are taken.
	Reuse string `yaml:"reuse"`

	Families List[string] `yaml:"families"`
	Contexts List[string] `yaml:"contexts"`
	Queries  List[string] `yaml:"queries"`
	// Limit is the most queries of each family, and 0 is all.
	Limit   int   `yaml:"limit"`
	Repeats int   `yaml:"repeats"`
	Shard   Shard `yaml:"shard"`

	// Concurrency is the most calls in flight to each server; 0 finds its limit.
	Concurrency int `yaml:"concurrency"`
	// MaxCost caps, in US dollars, all that the run has ever spent; 0 is no cap.
	MaxCost Cap `yaml:"max_cost"`

	harness.Settings `yaml:",inline"`
}

// Defaults gives a Config that lacks only Data, Out and Models.
func Defaults() Config { return Config{Repeats: 1, Settings: harness.Defaults()} }

const (
	maxRepeats     = 100
	maxConcurrency = 4096
)

// Check refuses settings that make no sense, whatever the data.
func (c Config) Check() error {
	switch {
	case c.Data == "":
		return errors.New("--data is required: give a folder made by `rrbench generate` or `rrbench import`")
	case len(c.Models) == 0:
		return errors.New("--model is required: give PROVIDER/NAME, or sim/ideal to try without a key")
	case c.Limit < 0:
		return errors.New("--limit cannot be negative")
	case c.Repeats < 1 || c.Repeats > maxRepeats:
		return fmt.Errorf("--repeats must be from 1 to %d", maxRepeats)
	case c.Concurrency < 0 || c.Concurrency > maxConcurrency:
		return fmt.Errorf("--concurrency must be from 1 to %d, or 0 to find the server's limit", maxConcurrency)
	case c.WriterModel == "" && c.WriterBaseURL != "":
		return errors.New("--writer-base-url needs --writer-model")
	}
	for _, settings := range c.settings() {
		if err := settings.Check(); err != nil {
			return err
		}
	}
	_, _, err := c.endpoints()
	return err
}

// settings gives the harness's settings for each input.
func (c Config) settings() []harness.Settings {
	inputs := c.Inputs
	if len(inputs) == 0 {
		inputs = []string{c.Input}
	}
	var all []harness.Settings
	for _, input := range distinct(inputs, strings.ToLower) {
		s := c.Settings
		s.Input = input
		all = append(all, s)
	}
	return all
}

// distinct puts each word in standard form, and drops repeats.
func distinct(words []string, standard func(string) string) []string {
	var kept []string
	seen := map[string]bool{"": true}
	for _, word := range words {
		if word = standard(strings.TrimSpace(word)); !seen[word] {
			seen[word], kept = true, append(kept, word)
		}
	}
	return kept
}

// Model is a reader. In YAML it is PROVIDER/NAME alone, or these fields.
type Model struct {
	Spec string `yaml:"model"`
	// Name stands for it in tables, which tells two servers of one model apart.
	Name    string            `yaml:"name"`
	BaseURL string            `yaml:"base_url"`
	Profile *endpoint.Profile `yaml:"profile"`
}

// UnmarshalYAML reads either form.
func (m *Model) UnmarshalYAML(decode func(any) error) error {
	if decode(&m.Spec) == nil {
		return nil
	}
	type fields Model
	return decode((*fields)(m))
}

// List is a list that YAML may also give as one item, or as words between commas.
type List[T string | Model] []T

// UnmarshalYAML reads any of those forms.
func (l *List[T]) UnmarshalYAML(decode func(any) error) error {
	var words string
	*l = nil
	if decode(&words) == nil {
		l.Add(words)
		return nil
	}
	return decode((*[]T)(l))
}

// Add adds words between commas, as a flag does. A plug-in's command may hold commas.
func (l *List[T]) Add(words string) {
	for words != "" {
		word, rest, _ := strings.Cut(words, ",")
		if strings.HasPrefix(strings.TrimSpace(word), pluginPrefix) {
			word, rest = cutPlugin(words)
		}
		var item T
		switch item := any(&item).(type) {
		case *string:
			*item = strings.TrimSpace(word)
		case *Model:
			item.Spec = strings.TrimSpace(word)
		}
		if words = rest; strings.TrimSpace(word) != "" {
			*l = append(*l, item)
		}
	}
}

// Shard is share I, from 0, of N. The zero value is the whole.
type Shard struct{ I, N int }

// Set reads I/N.
func (s *Shard) Set(text string) error {
	first, second, _ := strings.Cut(text, "/")
	i, errI := strconv.Atoi(strings.TrimSpace(first))
	n, errN := strconv.Atoi(strings.TrimSpace(second))
	if cmp.Or(errI, errN) != nil || i < 0 || i >= n || n > 1<<16 {
		return fmt.Errorf("a shard is I/N with I from 0 to N-1, such as 0/4, and not %q", text)
	}
	*s = Shard{i, n}
	return nil
}

// String gives I/N, or nothing for the whole.
func (s Shard) String() string {
	if s.N == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.I, s.N)
}

// Type names the value in a flag's help.
func (Shard) Type() string { return "I/N" }

// UnmarshalText reads I/N.
func (s *Shard) UnmarshalText(text []byte) error { return s.Set(string(text)) }

// Cap is an amount of US dollars. It cannot be set to 0, which would read as "spend nothing" and mean no cap.
type Cap float64

// Set reads an amount, with or without its sign.
func (c *Cap) Set(text string) error {
	amount, err := strconv.ParseFloat(strings.TrimPrefix(strings.TrimSpace(text), "$"), 64)
	if err != nil || !(amount > 0) || math.IsInf(amount, 0) {
		return errors.New("a cap is an amount of US dollars above 0; leave it out for no cap, or use --dry-run to spend nothing")
	}
	*c = Cap(amount)
	return nil
}

func (c Cap) String() string { return strconv.FormatFloat(float64(c), 'f', -1, 64) }

// Type names the value in a flag's help.
func (Cap) Type() string { return "USD" }

// UnmarshalYAML reads what Set reads.
func (c *Cap) UnmarshalYAML(decode func(any) error) error {
	var amount any
	if err := decode(&amount); err != nil {
		return err
	}
	return c.Set(fmt.Sprint(amount))
}
