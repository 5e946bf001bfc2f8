// Package suite knows the named suites by their contents, so that a name means one set of recordings and queries.
package suite

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/sys/textfile"
)

// Hashes stand for a dataset's recordings and for its queries.
type Hashes struct{ Recordings, Queries string }

// Named gives the hashes of what `generate --suite NAME` makes with no other flag.
var Named = map[string]Hashes{
	"short-1": {"fb050eb4134b4887", "498fdbb6dbe06ad1"},
	"hour-1":  {"8beb0035e20172ee", "0e34bcc1effa2cef"},
	"week-1":  {"d71dbcd7238c38e0", "0353f04df0a0823b"},
}

// What is said of data that bears no name.
const (
	Modified = "modified"
	Unnamed  = "no named suite"
)

// Name gives the suite's name, or Modified if only its recordings are a suite's, or else Unnamed.
func (h Hashes) Name() string {
	for name, named := range Named {
		if h == named {
			return name
		}
		if h.Recordings == named.Recordings {
			return Modified
		}
	}
	return Unnamed
}

// Short is as much of a hash as is kept.
func Short(hash string) string { return hash[:16] }

// HashQueries goes by what the lines of a queries file hold, and not by their order, spacing or encoding.
func HashQueries(path string) (string, error) {
	var lines []string
	err := textfile.Lines(path, func(_ int, line []byte) error {
		var query any
		if err := textfile.Unmarshal(line, &query); err != nil {
			return err
		}
		plain, err := json.Marshal(query)
		lines = append(lines, fmt.Sprintf("%x", sha256.Sum256(plain)))
		return err
	})
	slices.Sort(lines)
	return Short(fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(lines, "\n"))))), err
}
