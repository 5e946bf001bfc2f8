package runner

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Limit is the most queries of each family. Its zero value is all of them, and is spelt so: 0 would read as none.
type Limit int

// Set reads a number, or "all".
func (l *Limit) Set(text string) error {
	if strings.EqualFold(text, "all") {
		*l = 0
		return nil
	}
	n, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil || n < 1 {
		return errors.New("expected a whole number above 0, or all; use --dry-run to ask nothing")
	}
	*l = Limit(n)
	return nil
}

func (l Limit) String() string {
	if l == 0 {
		return "all"
	}
	return strconv.Itoa(int(l))
}

// Type names the value in a flag's help.
func (Limit) Type() string { return "N" }

// UnmarshalYAML reads what Set reads.
func (l *Limit) UnmarshalYAML(decode func(any) error) error {
	var value any
	if err := decode(&value); err != nil {
		return err
	}
	return l.Set(fmt.Sprint(value))
}
