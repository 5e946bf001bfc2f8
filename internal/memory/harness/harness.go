// Package harness runs every memory method on equal terms. It cuts recordings into windows,
// holds the methods' states, and is the only place where writers' and readers' requests are
// put together, so that no method can add to or drop their shared parts.
package harness

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/prompt"
	"rrbench/internal/core/vocab"
	"rrbench/internal/memory/catalog"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
)

var (
	//go:embed names.txt
	namesFile string
	//go:embed writer.txt
	writerFile string
	//go:embed reader.txt
	readerFile string
	//go:embed again.txt
	againFile string

	namesPrompt  = prompt.Define("names", namesFile)
	writerPrompt = prompt.Define("writer", writerFile)
	readerPrompt = prompt.Define("reader", readerFile)
	againPrompt  = prompt.Define("again", againFile)
)

// Harness is one choice of settings. It is safe for concurrent use.
type Harness struct {
	// Prompts are the texts in use, overrides included.
	Prompts prompt.Set

	settings Settings
	vocab    *vocab.Vocabulary
	names    model.Part
}

// New checks the settings and loads the prompts.
func New(s Settings, v *vocab.Vocabulary) (*Harness, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	prompts, err := prompt.Load(s.Prompts)
	if err != nil {
		return nil, err
	}
	list := func(kind vocab.Kind) string { return strings.Join(v.Names(kind), ", ") }
	names := prompts.Text(namesPrompt, "objects", list(vocab.Object), "surfaces", list(vocab.Surface),
		"rooms", list(vocab.Room), "colours", strings.Join(journal.Colours, ", "))
	return &Harness{Prompts: prompts, settings: s, vocab: v, names: instruction(names)}, nil
}

// NameLists is the part of every request that lists the vocabulary.
func (h *Harness) NameLists() model.Part { return h.names }

// Method is a memory method under this harness. Close it when the run ends.
type Method struct {
	Name string
	method.Traits

	harness *Harness
	inner   method.Method
}

// Method opens a built-in method by name, or starts the plug-in "exec:COMMAND".
func (h *Harness) Method(ctx context.Context, name string) (*Method, error) {
	kit := method.Kit{Vocab: h.vocab, Prompts: h.Prompts, Pictures: h.settings.Pictures}
	inner, traits, err := catalog.Open(ctx, name, kit, h.settings.Settings)
	if err != nil {
		return nil, err
	}
	return &Method{Name: name, Traits: traits, harness: h, inner: inner}, nil
}

// Prompts lists the texts that shape this method's requests: the shared ones, and its own,
// whose names begin with its name.
func (m *Method) Prompts() []prompt.Prompt {
	shared := []string{namesPrompt, writerPrompt, readerPrompt, againPrompt}
	return slices.DeleteFunc(m.harness.Prompts.List(), func(p prompt.Prompt) bool {
		return !slices.Contains(shared, p.Name) && !strings.HasPrefix(p.Name, m.Name+"-")
	})
}

// Close ends a plug-in's processes.
func (m *Method) Close() error {
	if closer, ok := m.inner.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}

// ErrNeeds is wrapped when a recording lacks the privileged data that a method is made of.
// Such a method is skipped for that recording, not failed.
var ErrNeeds = errors.New("which this recording does not have")

func (m *Method) check(j *journal.Journal) error {
	switch {
	case m.Events && j.Events == nil:
		return fmt.Errorf("method %s needs recorded events, %w", m.Name, ErrNeeds)
	case m.Segments && j.Segments == nil:
		return fmt.Errorf("method %s needs action segments, %w", m.Name, ErrNeeds)
	case m.harness.settings.FollowSegments && j.Segments == nil:
		return fmt.Errorf("%s has no segments for windows to follow; set follow_segments=false", j.Context)
	}
	return nil
}

func instruction(text string) model.Part { return model.Part{Kind: model.Instruction, Text: text} }
