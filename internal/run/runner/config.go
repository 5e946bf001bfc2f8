package runner

import (
	"errors"
	"fmt"
	"strings"

	"rrbench/internal/memory/harness"
	"rrbench/internal/model/endpoint"
)

// Config is every setting of a run. Start from Defaults. Its YAML keys are those of --config and --set.
type Config struct {
	Data string `yaml:"data"`
	Out  string `yaml:"out"`

	// The grid is every model by every input by every method, by each setting that is Varied. With no methods, it takes the
	// usual ones that the data supports.
	Models  List[Model]  `yaml:"models"`
	Inputs  List[string] `yaml:"inputs"`
	Methods List[string] `yaml:"methods"`
	Varied  Varied       `yaml:"-"`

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
	Limit    Limit        `yaml:"limit"`
	Repeats  int          `yaml:"repeats"`
	Shard    Shard        `yaml:"shard"`

	// Concurrency is the most calls in flight to each server; 0 finds its limit.
	Concurrency int `yaml:"concurrency"`
	// MaxCost caps, in US dollars, all that the run and its fellow shards have ever spent. With 0 it keeps the cap that it had, if any.
	MaxCost Cap `yaml:"max_cost"`
	// ShardCap, if set, is this shard's part of it, in place of an even one.
	ShardCap Cap `yaml:"-"`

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
	case c.Repeats < 1 || c.Repeats > maxRepeats:
		return fmt.Errorf("--repeats must be from 1 to %d", maxRepeats)
	case c.Concurrency < 0 || c.Concurrency > maxConcurrency:
		return fmt.Errorf("--concurrency must be from 1 to %d, or 0 to find the server's limit", maxConcurrency)
	case c.WriterModel == "" && c.WriterBaseURL != "":
		return errors.New("--writer-base-url needs --writer-model")
	}
	variants, err := c.variants()
	if err != nil {
		return err
	}
	for _, v := range variants {
		if err := v.Check(); err != nil {
			return err
		}
	}
	_, _, err = c.endpoints()
	return err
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
