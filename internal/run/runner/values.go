package runner

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"rrbench/internal/memory/plugin"
	"rrbench/internal/model/endpoint"
)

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
		if plugin.Is(strings.TrimSpace(word)) {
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
		return errors.New("a cap is an amount of US dollars above 0; leave it out of a new run for no cap, or use --dry-run to spend nothing")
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
