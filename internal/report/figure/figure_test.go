package figure

import (
	"bytes"
	"encoding/xml"
	"regexp"
	"slices"
	"strings"
	"testing"

	"rrbench/internal/run/results"
	"rrbench/internal/sys/expect"
	"rrbench/internal/track/runtest"
)

var data string

func TestMain(m *testing.M) { runtest.Main(m, 3, &data) }

func TestAFigureIsGreyAndNamesWhatItShows(t *testing.T) {
	var runs results.Runs
	for _, budget := range []string{"800", "4000"} {
		dir := runtest.Plan{Data: data, Settings: []string{"methods=[uniform, oracle]", "families=[find]", "budget=" + budget}}.Run(t)
		runs = append(runs, expect.Value(results.Load(dir, runtest.Grading())))
		runs[len(runs)-1].Series[0].Method.Name = "<a&b>"
	}
	byBudget := expect.Value(runs.By("budget"))
	var svg, pdf bytes.Buffer
	expect.NoError(t, Write(&svg, "svg", byBudget), Write(&pdf, "pdf", byBudget))
	var drawn struct {
		Texts []string `xml:"g>text"`
	}
	expect.NoError(t, xml.Unmarshal(svg.Bytes(), &drawn))
	for _, want := range []string{"<a&b>", "oracle†", "† exempt from the budget", "800", "4000", "sim/ideal (simulated observer, not a model), input exo4 [no named suite]"} {
		if !slices.Contains(drawn.Texts, want) {
			t.Errorf("no %q among %q", want, drawn.Texts)
		}
	}
	for _, rgb := range regexp.MustCompile(`#(\w\w)(\w\w)(\w\w)`).FindAllStringSubmatch(svg.String(), -1) {
		if rgb[1] != rgb[2] || rgb[2] != rgb[3] {
			t.Errorf("%s is not grey", rgb[0])
		}
	}
	if !strings.HasPrefix(pdf.String(), "%PDF") || strings.Contains(svg.String(), "NaN") {
		t.Error("a file is broken")
	}
	expect.NoError(t, Write(&svg, "svg", expect.Value(runs.By("cost"))))
}
