package asset

import (
	_ "embed"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/text/unicode/norm"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/sim/shape"
)

// TableFile says what a user's own models are.
const TableFile = "models.csv"

// sweetHomeTable says what the models of Sweet Home 3D's libraries are, whose own names mislead.
//
//go:embed sweethome3d.csv
var sweetHomeTable string

var columns = []string{"model", "name", "colour", "size", "turn", "main", "like", "plural", "synonyms", "creator", "licence"}

// anyColour marks a model that takes the colour of its thing.
const anyColour = "any"

// skipped, as a name, leaves out a model that the built-in table lists.
const skipped = "none"

// row is what a table says of one model.
type row struct {
	// place names the file and the line.
	place string
	// model is the path of an OBJ file, or an id in a library.
	model        string
	name, colour string
	// size is the longest side in metres, and 0 for the size that a library gives.
	size float64
	turn mgl64.Mat3
	main []string
	like string
	term vocab.Term
	Credit
}

func readTable(file, text string) (rows []row, err error) {
	table := csv.NewReader(strings.NewReader(text))
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if i := strings.IndexAny(first, ",;\t"); i >= 0 {
		table.Comma = rune(first[i])
	}
	table.FieldsPerRecord = -1
	var header []string
	for {
		cells, err := table.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		line, _ := table.FieldPos(0)
		place := fmt.Sprintf("%s:%d", file, line)
		switch {
		case strings.TrimSpace(strings.Join(cells, "")) == "":
		case header == nil:
			header, err = readHeader(cells)
		default:
			rows = append(rows, row{place: place})
			err = rows[len(rows)-1].read(header, cells)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", place, err)
		}
	}
}

var american = strings.NewReplacer("color", "colour", "license", "licence")

func readHeader(cells []string) (header []string, err error) {
	for _, cell := range cells {
		name := american.Replace(strings.ToLower(strings.TrimSpace(cell)))
		if name != "" && (!slices.Contains(columns, name) || slices.Contains(header, name)) {
			return nil, fmt.Errorf("the column %q is unknown or repeated: the header names some of %s", cell, strings.Join(columns, ", "))
		}
		header = append(header, name)
	}
	return header, nil
}

func (r *row) read(header, cells []string) (err error) {
	cell := map[string]string{}
	for i, text := range cells {
		text = norm.NFC.String(strings.TrimSpace(text))
		if text != "" && (i >= len(header) || header[i] == "") {
			return fmt.Errorf("%q stands under no column", text)
		} else if text != "" {
			cell[header[i]] = text
		}
	}
	list := func(column string) []string {
		return strings.FieldsFunc(cell[column], func(r rune) bool { return r == '|' })
	}
	r.model, r.name, r.main = cell["model"], knownName(cell["name"]), list("main")
	r.colour, r.like = strings.ReplaceAll(strings.ToLower(cell["colour"]), "gray", "grey"), knownName(cell["like"])
	r.term = vocab.Term{Kind: vocab.Object, Name: r.name, Plural: cell["plural"], Synonyms: list("synonyms")}
	r.Credit = Credit{Source: r.model, Creator: cell["creator"], Licence: cell["licence"]}
	if cell["size"] != "" {
		const least, most = 2, 400
		r.size, err = strconv.ParseFloat(strings.Replace(cell["size"], ",", ".", 1), 64)
		if sane := r.size >= least && r.size <= most; err != nil || !sane {
			return fmt.Errorf("the size %q must be the longest side in centimetres, from %d to %d", cell["size"], least, most)
		}
		r.size /= 100
	}
	r.turn, err = readTurn(cell["turn"])
	if err != nil {
		return err
	}
	return r.check()
}

// knownName gives the standard name for a word, or else the word.
func knownName(word string) string {
	for _, kind := range []vocab.Kind{vocab.Object, vocab.Surface} {
		if term, ok := vocab.Standard().Lookup(kind, word); ok {
			return term.Name
		}
	}
	return strings.Join(strings.Fields(strings.ToLower(word)), " ")
}

// readTurn reads turns such as "rx 90 rz 180", in degrees and in order.
func readTurn(text string) (mgl64.Mat3, error) {
	about := map[string]func(float64) mgl64.Mat3{"rx": mgl64.Rotate3DX, "ry": mgl64.Rotate3DY, "rz": mgl64.Rotate3DZ}
	turn := mgl64.Ident3()
	for pair := range slices.Chunk(strings.Fields(strings.ToLower(text)), 2) {
		degrees, err := strconv.Atoi(pair[len(pair)-1])
		if err != nil || about[pair[0]] == nil {
			return turn, fmt.Errorf(`the turn %q must be whole degrees about axes, as in "rx 90 rz 180"`, text)
		}
		turn = about[pair[0]](mgl64.DegToRad(float64(degrees))).Mul3(turn)
	}
	return turn, nil
}

// check refuses what a model cannot stand in for, since its parts would have to move or to be looked into.
func (r *row) check() error {
	kind, isFurniture := shape.Furniture(r.name)
	_, opens := kind.Cavity(kind.Size)
	item := shape.Object(r.name)
	switch {
	case r.model == "" || vocab.Fold(r.name) == "":
		return errors.New("a row needs a model and a name")
	case r.name == skipped:
	case opens || r.name == "shelf" || r.name == vocab.Floor || item.Button != nil || item.Floor > 0:
		return fmt.Errorf("a %s keeps its built-in shape, as do shelves, containers and whatever has a drawer or a button", r.name)
	case r.name == shape.Person && r.colour != anyColour:
		return fmt.Errorf("people are told apart by the colour of their clothes, so a person's colour must be %q", anyColour)
	case r.colour != anyColour && !slices.Contains(journal.Colours, r.colour) && (!isFurniture || r.colour != ""):
		return fmt.Errorf("the colour %q must be %s, or %q to have it repainted", r.colour, strings.Join(journal.Colours, ", "), anyColour)
	case journal.ParseThing(r.name).Category != r.name:
		return fmt.Errorf("the name %q must not start with a colour or a pattern", r.name)
	case r.like != "" && !shape.BuiltIn(r.like):
		return fmt.Errorf("%q is not a built-in object, so nothing can be kept like it", r.like)
	}
	return nil
}
