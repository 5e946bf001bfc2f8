// Package harness runs every memory method on equal terms. It cuts recordings into windows,
// holds the methods' states, and is the only place where writers' and readers' requests are
// put together, so that no method can add to or drop their shared parts.
package harness

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/prompt"
	"rrbench/internal/core/vocab"
	"rrbench/internal/memory/catalog"
	"rrbench/internal/memory/method"
	"rrbench/internal/memory/plugin"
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
	//go:embed names-household.txt
	householdNamesFile string
	//go:embed writer-household.txt
	householdWriterFile string
	//go:embed reader-household.txt
	householdReaderFile string

	namesPrompt  = prompt.Define("names", namesFile)
	writerPrompt = prompt.Define("writer", writerFile)
	readerPrompt = prompt.Define("reader", readerFile)
	againPrompt  = prompt.Define("again", againFile)

	_ = prompt.Define(namesPrompt+prompt.Household, householdNamesFile)
	_ = prompt.Define(writerPrompt+prompt.Household, householdWriterFile)
	_ = prompt.Define(readerPrompt+prompt.Household, householdReaderFile)
)

// Harness is one choice of settings. It is safe for concurrent use.
type Harness struct {
	// Prompts are the texts in use, overrides included.
	Prompts prompt.Set

	settings Settings
	vocab    *vocab.Vocabulary
}

// New checks the settings and loads the prompts.
func New(s Settings, v *vocab.Vocabulary) (*Harness, error) {
	s = s.For(s.livedIn)
	if err := s.Check(); err != nil {
		return nil, err
	}
	prompts, err := prompt.Load(s.Prompts)
	if err != nil {
		return nil, err
	}
	return &Harness{Prompts: prompts.For(s.livedIn), settings: s, vocab: v}, nil
}

// NameLists is the part of every request that lists the vocabulary. A lived-in home lists its own rooms.
func (h *Harness) NameLists(j *journal.Journal) model.Part {
	list := func(names []string) string { return strings.Join(names, ", ") }
	rooms := j.Rooms
	if len(rooms) == 0 {
		rooms = h.vocab.Names(vocab.Room)
	}
	return instruction(h.Prompts.Text(namesPrompt, "objects", list(h.vocab.Names(vocab.Object)), "surfaces", list(h.vocab.Names(vocab.Surface)),
		"rooms", list(rooms), "colours", list(journal.Colours), "patterns", list(journal.Patterns)))
}

// Method is a memory method under this harness. Close it when the run ends.
type Method struct {
	Name string
	method.Traits

	harness  *Harness
	inner    method.Method
	memories atomic.Int64
}

// Method opens a built-in method by name, or starts the plug-in "[NAME=]exec:COMMAND".
func (h *Harness) Method(ctx context.Context, name string) (*Method, error) {
	kit := method.Kit{Vocab: h.vocab, Prompts: h.Prompts, Pictures: h.settings.pictures(), Budget: int(h.settings.Budget), LivedIn: h.settings.livedIn}
	inner, traits, err := catalog.Open(ctx, name, kit, h.settings.Settings)
	if err != nil {
		return nil, err
	}
	return &Method{Name: plugin.Name(name), Traits: traits, harness: h, inner: inner}, nil
}

// MemoryName is the name of the method whose memory it writes, which is mostly its own.
func (m *Method) MemoryName() string { return cmp.Or(m.Writes, m.Name) }

// Prompts lists the texts that shape this method's requests: the shared ones, its own,
// whose names begin with its name, and that of its writer.
func (m *Method) Prompts() []prompt.Prompt {
	shared := []string{namesPrompt, writerPrompt, readerPrompt, againPrompt, m.MemoryName() + "-write"}
	used := prompt.Set{}
	for name, p := range m.harness.Prompts {
		own := strings.HasPrefix(name, m.Name+"-") && !strings.HasSuffix(name, prompt.Household)
		if own || slices.Contains(shared, name) {
			used[name] = p
		}
	}
	return used.List()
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

// NeedsEvidence is the error for a recording whose queries name no evidence frames.
func (m *Method) NeedsEvidence() error {
	return fmt.Errorf("method %s needs queries with evidence frames, %w", m.Name, ErrNeeds)
}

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
