package wire

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"rrbench/internal/model"
	"rrbench/internal/model/endpoint"
)

// checkServed stops a run whose scores would stand under another model's name.
func checkServed(e endpoint.Endpoint, servedBy string) error {
	served, _, _ := strings.Cut(servedBy, " via ")
	if served == "" || served == e.Profile.ServedAs || e.Profile.ServedAs == "" && sameModel(e.Name, served) {
		return nil
	}
	return model.Errorf(model.Fatal, "another model answered, %[1]q; ask for the one that the server has, "+
		"or if that is the one you mean, add --set profile.served_as=%[1]q", excerpt(e, served))
}

var (
	// noise is what servers add to a name: dates, revisions, quantisation, and words for no model at all.
	noise = regexp.MustCompile(`\b(\d{4}-\d\d-\d\d|\d\d-\d\d(\d\d)?|\d{3,}|v\d+:\d+|(i?q|b?fp?|int|mxfp)\d+(-[0-9ksml]|-x[sl]|-xxs)*|\d+bit|` +
		`latest|free|preview|default|model|gguf|ggml|tgi)\b|:\d+$`)
	sizes    = regexp.MustCompile(`\d+(\.\d+)?[bm]\b`)
	versions = regexp.MustCompile(`\d+`)
	words    = regexp.MustCompile(`[a-z]+`)
	// ranks tell apart the models of one version.
	ranks = []string{"o", "nano", "mini", "lite", "flash", "turbo", "plus", "pro", "max", "thinking", "luna", "terra", "sol", "astra"}
)

// sameModel compares two names, of which either may leave out a version, a size or a word that tells no rank.
func sameModel(asked, served string) bool {
	a, b := readName(asked), readName(served)
	if len(a.words) > len(b.words) {
		a, b = b, a
	}
	agree := func(x, y []string) bool { return len(x) == 0 || len(y) == 0 || slices.Equal(x, y) }
	lacks := func(n name, word string) bool { return !slices.Contains(n.words, word) }
	return agree(a.version, b.version) && agree(a.size, b.size) &&
		!slices.ContainsFunc(a.words, func(word string) bool { return lacks(b, word) }) &&
		(len(a.words) == 0 || !slices.ContainsFunc(ranks, func(rank string) bool { return lacks(a, rank) != lacks(b, rank) }))
}

type name struct{ size, version, words []string }

func readName(text string) name {
	text = path.Base(strings.NewReplacer("_", "-", `\`, "/").Replace(strings.ToLower(text)))
	text = noise.ReplaceAllString(text, " ")
	size := sizes.FindAllString(text, 1) // a second is a mixture's active share, which is often left out
	text = sizes.ReplaceAllString(text, " ")
	return name{size, versions.FindAllString(text, -1), words.FindAllString(text, -1)}
}
