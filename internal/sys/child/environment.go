package child

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// secret matches a variable that is named like a credential, or holds a URL with a password.
var secret = regexp.MustCompile(`(?i)^([^=]*_)?((API_?)?KEYS?|TOKEN|SECRET|PASSWORD|CREDENTIALS?|HEADERS|BASE_URL)(_[^=]*)?=|://[^/@\s]+:[^/@\s]+@`)

// withheld is a set of names in upper case, which Windows ignores. Like the environment, it is the process's.
var withheld sync.Map

// Withhold keeps variables from every program that Start runs from now on, whatever their names look like.
func Withhold(names ...string) {
	for _, name := range names {
		withheld.Store(strings.ToUpper(name), true)
	}
}

func environment(passed []string) []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		_, named := withheld.Load(strings.ToUpper(name))
		return (named || secret.MatchString(variable)) && !slices.Contains(passed, name)
	})
}
