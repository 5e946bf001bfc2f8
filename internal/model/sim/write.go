package sim

import (
	"fmt"

	"rrbench/internal/fact"
)

func write(v View) (any, error) {
	return nil, fmt.Errorf("cannot fill a reply of the form %q", v.Request.Schema.Name)
}

func notes(v View) string { return fact.Write(v.Facts()) }
