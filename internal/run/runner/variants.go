package runner

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"

	"rrbench/internal/memory/harness"
	"rrbench/internal/sys/lists"
)

// Varied holds the settings that were given a list, by the key that --set takes. Each value is YAML.
type Varied map[string][]string

// Set gives a setting its values. With only one, it is not varied.
func (v *Varied) Set(key string, values []string) {
	if *v == nil {
		*v = Varied{}
	}
	delete(*v, key)
	if values = lists.Distinct(values); len(values) > 1 {
		(*v)[key] = values
	}
}

// variant is one choice from each list.
type variant struct {
	harness.Settings
	// label is as "budget 2000, view off", and empty if nothing but the input is varied.
	label string
}

const maxVariants = 256

// variants crosses the inputs with the lists.
func (c Config) variants() ([]variant, error) {
	inputs := c.Inputs
	if len(inputs) == 0 {
		inputs = []string{c.Input}
	}
	var all []variant
	for _, input := range distinct(inputs, strings.ToLower) {
		v := variant{Settings: c.Settings}
		v.Input = input
		all = append(all, v)
	}
	for _, key := range slices.Sorted(maps.Keys(c.Varied)) {
		if len(all)*len(c.Varied[key]) > maxVariants {
			return nil, fmt.Errorf("the lists of settings make more than %d combinations", maxVariants)
		}
		var crossed []variant
		for _, v := range all {
			for _, value := range c.Varied[key] {
				next := variant{v.Settings, strings.TrimPrefix(v.label+", "+key+" "+value, ", ")}
				if err := Set(key+"="+value, &next.Settings); err != nil {
					return nil, err
				}
				crossed = append(crossed, next)
			}
		}
		all = crossed
	}
	return all, nil
}

// canVary knows the settings that shape requests. The input has a list of its own.
func canVary(key string) bool {
	pins := map[string]string{"cameras": "", "prompts": ""}
	flatten(pins, "", harness.Defaults())
	_, known := pins[key]
	return known && key != "input"
}

// takeLists moves each list of values from some YAML to Varied, and leaves its first in its place.
func (c *Config) takeLists(prefix string, node *ast.MappingNode) error {
	for _, pair := range node.Values {
		key := prefix + pair.Key.GetToken().Value
		if name, ok := pair.Key.(*ast.StringNode); ok {
			key = prefix + name.Value
		}
		var err error
		if inner, ok := pair.Value.(*ast.MappingNode); ok {
			err = c.takeLists(key+".", inner)
		} else if canVary(key) {
			err = c.takeList(key, pair)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *Config) takeList(key string, pair *ast.MappingValueNode) error {
	list, ok := pair.Value.(*ast.SequenceNode)
	if !ok || key == "cameras" && !slices.ContainsFunc(list.Values, isList) {
		c.Varied.Set(key, nil)
		return nil
	}
	if len(list.Values) == 0 {
		return &yaml.SyntaxError{Message: fmt.Sprintf("the list of %q is empty", key), Token: list.GetToken()}
	}
	var values []string
	for _, item := range list.Values {
		if inner, ok := item.(*ast.SequenceNode); ok {
			inner.SetIsFlowStyle(true)
		}
		value := strings.TrimSpace(item.String())
		if err := Set(key+"="+value, new(harness.Settings)); err != nil {
			return &yaml.SyntaxError{Message: cause(err).Error(), Token: item.GetToken()}
		}
		values = append(values, value)
	}
	c.Varied.Set(key, values)
	pair.Value = list.Values[0]
	return nil
}

func isList(node ast.Node) bool { return node.Type() == ast.SequenceType }

// cause is an error of Set without the words that name the flag.
func cause(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		return inner
	}
	return errors.New("expected one value")
}
