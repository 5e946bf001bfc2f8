package runner

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"rrbench/internal/model/endpoint"
	"rrbench/internal/sys/textfile"
)

// Limits on a config file. Aliases of aliases grow a file exponentially.
const (
	maxConfig  = 64 << 10
	maxNesting = 32
	maxAliases = 24
)

// plurals lets a list be named as its flag is.
var plurals = map[string]string{"model": "models", "input": "inputs", "method": "methods", "family": "families", "context": "contexts", "query": "queries"}

// LoadFile lays a YAML file over settings, which points to a struct such as one that inlines a Config.
func LoadFile(path string, settings any) error {
	text, err := textfile.Read(path, maxConfig)
	if err != nil {
		return err
	}
	if line, err := decode(string(text), settings); err != nil {
		return fmt.Errorf("%s:%d: %w", path, line, err)
	}
	return nil
}

// Set lays one KEY=VALUE over settings. A dot in the key goes down a level, and the value is YAML.
func Set(assignment string, settings any) error {
	key, value, ok := strings.Cut(assignment, "=")
	if !ok || strings.TrimSpace(key) == "" || strings.TrimSpace(value) == "" || strings.ContainsAny(assignment, "\r\n") {
		return errors.New("--set takes KEY=VALUE, such as tagged.ledger=false")
	}
	var text strings.Builder
	for depth, name := range strings.Split(key, ".") {
		fmt.Fprintf(&text, "\n%s%q:", strings.Repeat(" ", depth), strings.TrimSpace(name))
	}
	if _, err := decode(text.String()+" "+value, settings); err != nil {
		return fmt.Errorf("--set %s: %w", key, err) // the value may hold a key
	}
	return nil
}

func decode(text string, settings any) (line int, err error) {
	tokens := lexer.Tokenize(text)
	if line, err := checkSize(tokens); err != nil {
		return line, err
	}
	file, err := parser.Parse(tokens, 0)
	if err != nil {
		return explain(err, 1)
	}
	documents := slices.DeleteFunc(file.Docs, func(d *ast.DocumentNode) bool { return d.Body == nil })
	if len(documents) == 0 {
		return 0, nil
	}
	top, isMap := documents[0].Body.(*ast.MappingNode)
	if last := documents[len(documents)-1]; len(documents) > 1 || !isMap {
		return last.Body.GetToken().Position.Line, errors.New("expected one YAML document of `setting: value` lines")
	}
	if err := standardise(top, true); err != nil {
		return explain(err, 1)
	}
	if inlined, ok := settings.(interface{ config() *Config }); ok {
		c := inlined.config()
		if err := c.takeLists("", top); err != nil {
			return explain(err, 1)
		}
		defer keepExtra(&c.Profile, c.Profile.Extra)
		defer keepExtra(&c.WriterProfile, c.WriterProfile.Extra)
	}
	// One setting at a time, as not every error tells its line.
	decoder := yaml.NewDecoder(strings.NewReader(""), yaml.Strict(), yaml.CustomUnmarshaler(wholeNumber))
	for _, pair := range top.Values {
		if err := decoder.DecodeFromNode(pair, settings); err != nil {
			return explain(err, pair.Key.GetToken().Position.Line)
		}
	}
	return 0, nil
}

// wholeNumber refuses the fractions that the decoder would cut short.
func wholeNumber(n *int, text []byte) (err error) {
	word, _, _ := strings.Cut(string(text), "#")
	if *n, err = strconv.Atoi(strings.Trim(word, " \n\"'")); err != nil {
		return errors.New("expected a whole number")
	}
	return nil
}

func (c *Config) config() *Config { return c }

// keepExtra puts back the fields that a new one replaced, as the decoder does for structs and not for maps.
func keepExtra(p *endpoint.Profile, old map[string]any) {
	for name, value := range old {
		if _, set := p.Extra[name]; !set && p.Extra != nil {
			p.Extra[name] = value
		}
	}
}

// explain gives a fault and its line without quoting that line, which may hold a key.
func explain(err error, line int) (int, error) {
	fault, ok := errors.AsType[yaml.Error](err)
	if !ok || fault.GetToken() == nil {
		return line, err
	}
	message := fault.GetMessage()
	switch e := fault.(type) {
	case *yaml.UnknownFieldError:
		message = fmt.Sprintf("there is no setting %q here; docs/runs.md lists them, and docs/models.md those of a profile", e.Token.Value)
	case *yaml.SyntaxError:
		if strings.Contains(message, "not allowed in this context") {
			message += ": check the indentation of this line and the next, and quote a value that holds a colon"
		}
	case *yaml.TypeError:
		kinds := map[reflect.Kind]string{reflect.Bool: "true or false", reflect.Float64: "a number", reflect.String: "a text", reflect.Slice: "a list"}
		message = "expected " + cmp.Or(kinds[e.DstType.Kind()], "`setting: value` lines")
	}
	return fault.GetToken().Position.Line, errors.New(message)
}

func checkSize(tokens token.Tokens) (line int, err error) {
	depth, aliases := 0, 0
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			depth++
		case token.SequenceEndType, token.MappingEndType:
			depth--
		case token.AliasType:
			aliases++
		}
		if tooDeep := t.Type == token.SequenceEntryType && t.Position.Column > 8*maxNesting; tooDeep || depth > maxNesting || aliases > maxAliases {
			return t.Position.Line, fmt.Errorf("past the limit of %d levels or %d aliases", maxNesting, maxAliases)
		}
	}
	return 0, nil
}

// standardise lets keys be spelt in any case and with dashes, but for those sent to a server as they are.
func standardise(node ast.Node, top bool) error {
	var errs []error
	switch node := node.(type) {
	case *ast.AnchorNode:
		return standardise(node.Value, top)
	case *ast.SequenceNode:
		for _, item := range node.Values {
			errs = append(errs, standardise(item, false))
		}
	case *ast.MappingNode:
		seen := map[string]bool{}
		for _, pair := range node.Values {
			key, ok := pair.Key.(*ast.StringNode)
			if !ok {
				continue
			}
			key.Value = strings.ReplaceAll(strings.ToLower(key.Value), "-", "_")
			if plural, ok := plurals[key.Value]; ok && top {
				key.Value = plural
			}
			if seen[key.Value] {
				return &yaml.SyntaxError{Message: fmt.Sprintf("%q is set twice", key.Value), Token: key.Token}
			}
			if pair.Value.Type() == ast.NullType {
				return &yaml.SyntaxError{Message: fmt.Sprintf("%q has no value; give one, or leave the line out", key.Value), Token: key.Token}
			}
			if seen[key.Value] = true; key.Value != "extra" {
				errs = append(errs, standardise(pair.Value, false))
			}
		}
	}
	return errors.Join(errs...)
}
