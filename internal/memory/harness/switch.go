package harness

import (
	"fmt"
	"strings"
)

// Switch is a setting that is on or off. It also serves as a flag.
type Switch bool

// String gives "on" or "off".
func (s Switch) String() string {
	if s {
		return "on"
	}
	return "off"
}

// Set reads on, off, true, false, yes or no.
func (s *Switch) Set(word string) error {
	switch strings.ToLower(word) {
	case "on", "true", "yes":
		*s = true
	case "off", "false", "no":
		*s = false
	default:
		return fmt.Errorf("%q is neither on nor off", word)
	}
	return nil
}

// Type names the values in a flag's help.
func (Switch) Type() string { return "on|off" }

// UnmarshalYAML reads what Set reads.
func (s *Switch) UnmarshalYAML(decode func(any) error) error { return setFromYAML(s.Set, decode) }

func setFromYAML(set func(string) error, decode func(any) error) error {
	var word any
	if err := decode(&word); err != nil {
		return err
	}
	return set(fmt.Sprint(word))
}

// Choice is a Switch in words, and is empty until the user or the dataset has decided.
type Choice string

// On tells whether it was decided so.
func (c Choice) On() bool { return c == "on" }

func (c Choice) String() string { return string(c) }

// Set reads what a Switch does.
func (c *Choice) Set(word string) error {
	var s Switch
	err := s.Set(word)
	*c = Choice(s.String())
	return err
}

// Type names the values in a flag's help.
func (Choice) Type() string { return Switch(false).Type() }

// UnmarshalYAML reads what Set reads.
func (c *Choice) UnmarshalYAML(decode func(any) error) error { return setFromYAML(c.Set, decode) }
