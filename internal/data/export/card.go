package export

import (
	"cmp"
	_ "embed"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"text/template"

	"rrbench/internal/sys/textfile"
	"rrbench/internal/sys/version"
)

//go:embed card.md
var cardText string

var card = template.Must(template.New("card").Parse(cardText))

// creditsFile names the makers of a dataset's 3D models. Pictures of them need it too.
const creditsFile = "CREDITS.md"

func (e *exporter) writeCard(s Summary) error {
	credits, err := os.ReadFile(filepath.Join(e.data.Dir, creditsFile))
	if err == nil {
		err = textfile.WriteAtomic(filepath.Join(e.dir, creditsFile), credits)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	m := e.data.Manifest
	return textfile.StreamAtomic(filepath.Join(e.dir, "README.md"), func(w io.Writer) error {
		return card.Execute(w, map[string]any{
			"Summary": s, "Split": cmp.Or(m.Split, "test"), "Truths": e.Truths, "Credits": credits != nil,
			"Drawn": m.Renderer > 0, "Version": version.String(),
		})
	})
}
