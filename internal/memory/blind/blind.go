// Package blind is the memory that keeps nothing, behind the methods none and speech.
package blind

import (
	"context"

	"rrbench/internal/memory/method"
)

// Method keeps nothing.
type Method struct{}

// Write ignores the window.
func (Method) Write(context.Context, []method.State, method.Window) (method.State, error) {
	return nil, nil
}

// Recall gives nothing.
func (Method) Recall(context.Context, []method.State, method.Query) (method.Recollection, error) {
	return method.Recollection{SameForAll: true}, nil
}

// Text is empty.
func (Method) Text([]method.State) string { return "" }
