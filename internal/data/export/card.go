package export

import (
	"cmp"
	_ "embed"
	"io"
	"path/filepath"
	"text/template"

	"rrbench/internal/sys/textfile"
	"rrbench/internal/sys/version"
)

//go:embed card.md
var cardText string

var card = template.Must(template.New("card").Parse(cardText))

func (e *exporter) writeCard(s Summary) error {
	credited, err := CopyCredits(e.data, e.dir)
	if err != nil {
		return err
	}
	hashes, err := e.data.Hashes()
	if err != nil {
		return err
	}
	m := e.data.Manifest
	return textfile.StreamAtomic(filepath.Join(e.dir, "README.md"), func(w io.Writer) error {
		return card.Execute(w, map[string]any{
			"Summary": s, "Split": cmp.Or(m.Split, "test"), "Truths": e.Truths, "Credits": credited,
			"Suite": hashes.Name(), "Traced": e.traced(), "Drawn": m.Renderer > 0, "Version": version.String(),
		})
	})
}
