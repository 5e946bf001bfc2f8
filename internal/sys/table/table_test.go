package table

import (
	"strings"
	"testing"
)

func written(t *testing.T, format string, table Table) string {
	var b strings.Builder
	if err := Write(&b, format, table); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestCellsStayText(t *testing.T) {
	table := Table{Title: "50%", Header: []string{"name", "n"}, Labels: 1, Rows: [][]string{{"a|b\n<i>[x](y)\x1b[2J", `\input{x}&_`}}, Notes: []string{"* #1"}}
	for format, want := range map[string][]string{
		"table":    {"a|b <i>[x](y) [2J"},
		"markdown": {`| a\|b &lt;i&gt;[x]\(y) [2J | \\input{x}&amp;\_ |`, `\* \#1`},
		"latex":    {`\caption{50\%}`, `\textbackslash{}input\{x\}\&\_ \\`, `{}* \#1`},
	} {
		for _, text := range want {
			if got := written(t, format, table); !strings.Contains(got, text) {
				t.Errorf("%s lacks %s:\n%s", format, text, got)
			}
		}
	}
}

func TestLaTeXIsAsOneWouldTypeIt(t *testing.T) {
	got := written(t, "latex", Table{Header: []string{"a", "b"}, Rows: [][]string{{"[x]", "0.5 [0, 1]"}}, Notes: []string{`Mean of "correct".`}})
	for _, want := range []string{`{}[x] & 0.5 [0, 1] \\`, "``correct''", `\usepackage{booktabs}`} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in:\n%s", want, got)
		}
	}
}

func TestAWideTableFoldsAndLosesNothing(t *testing.T) {
	table := Table{Header: []string{"label"}, Labels: 1, Rows: [][]string{{"row"}}, Notes: []string{strings.Repeat("word ", 60)}}
	for range 12 {
		table.Header, table.Rows[0] = append(table.Header, "h"), append(table.Rows[0], "0.500 [0.40, 0.60]")
	}
	got := written(t, "table", table)
	for line := range strings.Lines(got) {
		if len(line) > Width+1 {
			t.Errorf("too wide: %q", line)
		}
	}
	if strings.Count(got, "0.500") != 12 || strings.Count(got, "row") != 3 || strings.Count(got, "word") != 60 {
		t.Errorf("got\n%s", got)
	}
}
