package mesh

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	centimetre = 0.01
	maxPoints  = 50_000 // in one model
	maxNumbers = 200    // after one word
	maxNesting = 8      // of groups, and of models that use models
)

// Library holds the text of models by name. A model is built only when it is asked for.
type Library map[string][]line

type line struct {
	file   string
	number int
	words  []string
}

// Add reads the models of one file. Each starts at a line "= NAME".
func (l Library) Add(file, text string) error {
	name := ""
	for i, row := range strings.Split(text, "\n") {
		words := strings.Fields(row)
		switch {
		case len(words) == 0 || words[0][0] == '#':
		case words[0] == "=":
			name = strings.Join(words[1:], " ")
			if l[name] != nil {
				return fmt.Errorf("%s:%d: %q is defined twice", file, i+1, name)
			}
		case name == "":
			return fmt.Errorf("%s:%d: a model must start with \"= NAME\"", file, i+1)
		default:
			l[name] = append(l[name], line{file, i + 1, words})
		}
	}
	return nil
}

// Build makes the mesh of one model.
func (l Library) Build(name string) (*Mesh, error) {
	patches, err := l.patches(name, 0)
	if err != nil {
		return nil, err
	}
	return finish(transformed(patches, mgl64.Scale3D(centimetre, centimetre, centimetre))), nil
}

func (l Library) patches(name string, depth int) ([]Patch, error) {
	if l[name] == nil {
		return nil, fmt.Errorf("no model is named %q", name)
	}
	groups := [][]Patch{nil}
	for _, at := range l[name] {
		var err error
		groups, err = l.read(at.words, groups, depth)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", at.file, at.number, err)
		}
	}
	if len(groups) > 1 {
		return nil, fmt.Errorf("%s: a group in %q is never closed", l[name][0].file, name)
	}
	return groups[0], nil
}

// read adds one line to the innermost of the open groups.
func (l Library) read(words []string, groups [][]Patch, depth int) (_ [][]Patch, err error) {
	var patches []Patch
	switch last := len(groups) - 1; {
	case depth+last > maxNesting:
		return nil, fmt.Errorf("nested more than %d deep", maxNesting)
	case words[0] == "{":
		return append(groups, nil), nil
	case words[0] == "}" && last > 0:
		patches, groups, words = groups[last], groups[:last], words[1:]
	case len(words) < 2:
		return nil, fmt.Errorf("%q cannot stand alone here", words[0])
	case words[0] == "use":
		patches, err = l.patches(strings.ReplaceAll(words[1], "_", " "), depth+1)
		words = words[2:]
	default:
		patches, words, err = readSolid(words)
	}
	for err == nil && len(words) > 0 {
		patches, words, err = modify(patches, words)
	}
	innermost := &groups[len(groups)-1]
	*innermost = append(*innermost, patches...)
	if err == nil && points(*innermost) > maxPoints {
		err = errTooBig
	}
	return groups, err
}

var errTooBig = errors.New("too many copies or points")

func points(patches []Patch) (n int) {
	for _, p := range patches {
		n += len(p.Points)
	}
	return n
}

func readSolid(words []string) (patches []Patch, rest []string, err error) {
	s, known := solids[words[0]]
	if !known {
		return nil, nil, fmt.Errorf("%q is not a solid", words[0])
	}
	paint, err := parsePaint(words[1])
	if err != nil {
		return nil, nil, err
	}
	n, rest := numbers(words[2:])
	if extra := len(n) - s.least; extra < 0 || extra > 0 && (s.group == 0 || extra%s.group != 0) {
		return nil, nil, fmt.Errorf("%s cannot take %d numbers", words[0], len(n))
	}
	patches = slices.DeleteFunc(s.build(n), func(p Patch) bool { return len(p.Triangles) == 0 })
	for i := range patches {
		patches[i].Paint, patches[i].Joined = paint, i > 0
	}
	return patches, rest, nil
}

func modify(patches []Patch, words []string) (modified []Patch, rest []string, err error) {
	n, rest := numbers(words[1:])
	if words[0] == "lumpy" && len(n) == 2 {
		return lumpy(patches, n[0], n[1]), rest, nil
	}
	m, known := modifiers[words[0]]
	if !known || len(n) != m.numbers {
		return nil, nil, fmt.Errorf("%q with %d numbers is not a modifier", words[0], len(n))
	}
	copies := m.copies(n)
	if len(copies) > maxCopies || len(copies)*points(patches) > maxPoints {
		return nil, nil, errTooBig
	}
	for _, placement := range copies {
		modified = append(modified, transformed(patches, placement)...)
	}
	return modified, rest, nil
}

// numbers takes the leading numbers off a list of words.
func numbers(words []string) (n []float64, rest []string) {
	const largest = 1000
	for _, word := range words[:min(len(words), maxNumbers)] {
		value, err := strconv.ParseFloat(word, 64)
		if sane := value >= -largest && value <= largest; err != nil || !sane {
			break
		}
		n = append(n, value)
	}
	return n, words[len(n):]
}
