package reply

import (
	"regexp"
	"strings"
)

var refusal = regexp.MustCompile(`(?i)\bI(?: can['’]?t| can ?not| won['’]t| will not| must decline to|(?: am|['’]m) (?:unable|not able) to)` +
	` (?:help|assist|comply|fulfil|(?:view|see|process|analy[sz]e|describe) (?:the |these |this |any )?(?:image|picture|photo))`)

// IsRefusal tells whether a reply is a few words of prose that decline the request. "I cannot tell" declines nothing.
func IsRefusal(text string) bool {
	const longest = 500
	prose, _ := Prose(text)
	return len(prose) <= longest && !strings.Contains(prose, "{") && refusal.MatchString(prose)
}
