package training

import (
	"strings"

	"github.com/tidwall/gjson"
)

// inOrder lists the fields of a JSON value as its schema requires them. A simulated observer sorts them by name,
// while prompts show the schema's order and servers enforce it.
func inOrder(value, schema gjson.Result) string {
	var items []string
	switch {
	case value.IsArray():
		for _, item := range value.Array() {
			items = append(items, inOrder(item, schema.Get("items")))
		}
		return "[" + strings.Join(items, ",") + "]"
	case value.IsObject() && schema.Get("required").IsArray():
		fields, shapes := value.Map(), schema.Get("properties").Map()
		for _, name := range schema.Get("required").Array() {
			if field, found := fields[name.Str]; found {
				items = append(items, name.Raw+":"+inOrder(field, shapes[name.Str]))
			}
		}
		return "{" + strings.Join(items, ",") + "}"
	}
	return value.Raw
}
