// Package expect holds the few things that the tests of many packages need.
package expect

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// NoError ends the test on any error.
func NoError(t testing.TB, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// Refusal ends the test unless there is an error that holds some words.
func Refusal(t testing.TB, err error, saying string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), saying) {
		t.Fatalf("got %v, want an error saying %q", err, saying)
	}
}

// Value takes both results of a call, and panics on an error.
func Value[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// Sample gives the path of a public sample file, and skips the test if none are installed.
func Sample(t testing.TB, path ...string) string {
	t.Helper()
	dir := os.Getenv("RRBENCH_TESTDATA")
	if dir == "" {
		t.Skip("RRBENCH_TESTDATA is not set")
	}
	return filepath.Join(dir, filepath.Join(path...))
}
