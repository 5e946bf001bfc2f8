package endpoint

import (
	"strconv"
	"strings"
)

// OutputCap gives the max_output in an Identity, or 0 if it has none.
func OutputCap(identity string) int {
	_, tokens, _ := cutCap(identity)
	return tokens
}

// RaisesCap tells whether two identities differ only in that the second allows longer replies.
// A reply that ended by itself under the first then stands for one under the second.
func RaisesCap(old, now string) bool {
	before, was, after := cutCap(old)
	start, is, end := cutCap(now)
	return before == start && after == end && 0 < was && was < is
}

func cutCap(identity string) (before string, tokens int, after string) {
	before, rest, _ := strings.Cut(identity, ` {"max_output":`)
	after = strings.TrimLeft(rest, "0123456789")
	tokens, _ = strconv.Atoi(rest[:len(rest)-len(after)])
	return before, tokens, after
}
