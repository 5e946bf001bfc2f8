package plugin

import (
	"cmp"
	"regexp"
	"strings"
)

var spec = regexp.MustCompile(`(?s)^(?:([\w-]+)=)?exec:(.*)$`)

// Is tells whether a method is given as "exec:COMMAND" or "NAME=exec:COMMAND".
func Is(method string) bool { return spec.MatchString(method) }

// Command gives a plug-in's command line, and "" for any other method.
func Command(method string) string {
	if match := spec.FindStringSubmatch(method); match != nil {
		return strings.TrimSpace(match[2])
	}
	return ""
}

// Name is what rows call a method.
func Name(method string) string {
	if match := spec.FindStringSubmatch(method); match != nil {
		return cmp.Or(strings.ToLower(match[1]), method)
	}
	return method
}
