package model

import (
	"encoding/json"

	"github.com/google/jsonschema-go/jsonschema"
)

// SchemaFor describes a struct in the subset of JSON Schema that every provider accepts.
// A `jsonschema` tag is a field's description. It panics on a type that JSON cannot hold.
func SchemaFor[T any](name string) *Schema {
	schema, err := jsonschema.For[T](nil)
	if err != nil {
		panic(err)
	}
	makeStrict(schema)
	text, err := json.Marshal(schema)
	if err != nil {
		panic(err)
	}
	return &Schema{Name: name, JSON: text}
}

// makeStrict requires every property, and drops the nulls and bounds that Go's types bring.
func makeStrict(s *jsonschema.Schema) {
	for _, t := range s.Types {
		if t != "null" {
			s.Type = t
		}
	}
	s.Types, s.Minimum, s.Maximum = nil, nil, nil
	s.Required = s.PropertyOrder
	for _, property := range s.Properties {
		makeStrict(property)
	}
	if s.Items != nil {
		makeStrict(s.Items)
	}
}
