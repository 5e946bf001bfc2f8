// Package table writes tables of text for a terminal, Markdown or LaTeX. Whatever a cell holds
// stays text in each.
package table

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"charm.land/lipgloss/v2"
	"golang.org/x/term"
)

// Width is the columns that output aims to fit, unless it goes to a narrower terminal.
const Width = 100

// Table has as many cells in a row as in its header. With no rows it is its title and notes alone.
type Table struct {
	Title  string
	Header []string
	Rows   [][]string
	// Labels counts the leading columns that name a row. They are set left, and the rest right.
	Labels int
	// Fold, if set, is a column that starts a new panel on a terminal.
	Fold  int
	Notes []string
}

// Add appends a row.
func (t *Table) Add(cells ...string) { t.Rows = append(t.Rows, cells) }

// Formats are the names that Write takes.
var Formats = []string{"table", "markdown", "latex"}

// Write writes tables one below another.
func Write(w io.Writer, format string, tables ...Table) error {
	text := func(t Table, b *strings.Builder) { t.text(b, widthOf(w)) }
	write := map[string]func(Table, *strings.Builder){"table": text, "markdown": Table.markdown, "latex": Table.latex}[format]
	var b strings.Builder
	for i, t := range tables {
		if i > 0 {
			b.WriteByte('\n')
		}
		write(t, &b)
	}
	_, err := io.WriteString(w, b.String())
	return err
}

func widthOf(w io.Writer) int {
	if f, ok := w.(*os.File); ok {
		if columns, _, err := term.GetSize(int(f.Fd())); err == nil && columns > 0 {
			return min(columns, Width)
		}
	}
	return Width
}

// Clip cuts a text to about that many bytes, and shows that it did.
func Clip(text string, longest int) string {
	if len(text) <= longest {
		return text
	}
	return strings.ToValidUTF8(text[:longest], "") + "…"
}

// Plain keeps a text from moving a terminal's cursor, or ending a line.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, text)
}

// grid gives the header and rows, escaped, and the width of each column.
func (t Table) grid(escape func(string) string) (lines [][]string, widths []int) {
	widths = make([]int, len(t.Header))
	for _, row := range slices.Concat([][]string{t.Header}, t.Rows) {
		line := make([]string, len(row))
		for i, cell := range row {
			line[i] = escape(Plain(cell))
			widths[i] = max(widths[i], lipgloss.Width(line[i]))
		}
		lines = append(lines, line)
	}
	return lines, widths
}

func (t Table) pad(line []string, widths []int, columns []int) []string {
	var cells []string
	for _, i := range columns {
		if gap := strings.Repeat(" ", widths[i]-lipgloss.Width(line[i])); i < t.Labels {
			cells = append(cells, line[i]+gap)
		} else {
			cells = append(cells, gap+line[i])
		}
	}
	return cells
}

func upTo(n int) []int {
	columns := make([]int, n)
	for i := range columns {
		columns[i] = i
	}
	return columns
}

func (t Table) text(b *strings.Builder, room int) {
	paragraph(b, t.Title, room)
	lines, widths := t.grid(func(s string) string { return s })
	for i, columns := range t.panels(widths, room) {
		if i > 0 || t.Title != "" {
			b.WriteByte('\n')
		}
		for _, line := range lines {
			b.WriteString(strings.TrimRight(strings.Join(t.pad(line, widths, columns), "  "), " ") + "\n")
		}
	}
	if len(t.Rows) > 0 && len(t.Notes) > 0 {
		b.WriteByte('\n')
	}
	for _, note := range t.Notes {
		paragraph(b, note, room)
	}
}

// panels folds a table that is too wide, repeating its labels.
func (t Table) panels(widths []int, room int) [][]int {
	if len(t.Rows) == 0 {
		return nil
	}
	panels := [][]int{upTo(t.Labels)}
	for i := t.Labels; i < len(widths); i++ {
		last, width := len(panels)-1, widths[i]
		for _, column := range panels[last] {
			width += widths[column] + 2
		}
		if (width > room || i == t.Fold) && len(panels[last]) > t.Labels {
			panels, last = append(panels, upTo(t.Labels)), last+1
		}
		panels[last] = append(panels[last], i)
	}
	return panels
}

// paragraph wraps a text at spaces. Its own indent holds for every line.
func paragraph(b *strings.Builder, text string, room int) {
	text = Plain(text)
	indent := text[:len(text)-len(strings.TrimLeft(text, " "))]
	line := indent
	for word := range strings.SplitSeq(text[len(indent):], " ") {
		if line != indent && lipgloss.Width(line+word) > room {
			b.WriteString(strings.TrimRight(line, " ") + "\n")
			line = indent
		}
		line += word + " "
	}
	if text != "" {
		b.WriteString(strings.TrimRight(line, " ") + "\n")
	}
}

var markdownEscapes = strings.NewReplacer(`\`, `\\`, "|", `\|`, "*", `\*`, "_", `\_`, "`", "\\`", "](", `]\(`, "]:", `]\:`,
	"<", "&lt;", ">", "&gt;", "&", "&amp;", "$", `\$`, "#", `\#`, "~", `\~`)

func (t Table) markdown(b *strings.Builder) {
	var blocks []string
	if t.Title != "" {
		blocks = append(blocks, "**"+markdownEscapes.Replace(Plain(t.Title))+"**")
	}
	if len(t.Rows) > 0 {
		lines, widths := t.grid(markdownEscapes.Replace)
		rule := make([]string, len(widths))
		for i := range widths {
			widths[i] = max(widths[i], 3)
			rule[i] = strings.Repeat("-", widths[i])
			if i >= t.Labels {
				rule[i] = rule[i][1:] + ":"
			}
		}
		var rows []string
		for _, line := range slices.Insert(lines, 1, rule) {
			rows = append(rows, "| "+strings.Join(t.pad(line, widths, upTo(len(widths))), " | ")+" |")
		}
		blocks = append(blocks, strings.Join(rows, "\n"))
	}
	for _, note := range t.Notes {
		blocks = append(blocks, markdownEscapes.Replace(strings.TrimSpace(Plain(note))))
	}
	b.WriteString(strings.Join(blocks, "\n\n") + "\n")
}

var latexEscapes = strings.NewReplacer(`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "&", `\&`, "%", `\%`, "$", `\$`, "#", `\#`, "_", `\_`,
	"~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`,
	"--", "-{}-", "†", `\dag{}`)

var (
	latexQuotes = regexp.MustCompile(`"([^"]*)"`)
	// latexOption would be read as part of the \\ or the rule before it.
	latexOption = regexp.MustCompile(`^ *[[*]`)
)

func latexText(text string) string {
	text = latexQuotes.ReplaceAllString(latexEscapes.Replace(Plain(text)), "``$1''")
	return latexOption.ReplaceAllString(text, "{}$0")
}

func (t Table) latex(b *strings.Builder) {
	if len(t.Rows) == 0 {
		for _, text := range slices.Concat([]string{t.Title}, t.Notes) {
			fmt.Fprintf(b, "%% %s\n", Plain(text))
		}
		return
	}
	fmt.Fprintf(b, "%% needs \\usepackage{booktabs}\n\\begin{table}\n\\centering\\small\n\\caption{%s}\n\\begin{tabular}{%s%s}\n\\toprule\n",
		latexText(t.Title), strings.Repeat("l", t.Labels), strings.Repeat("r", len(t.Header)-t.Labels))
	lines, widths := t.grid(latexText)
	for i, line := range lines {
		b.WriteString(strings.Join(t.pad(line, widths, upTo(len(widths))), " & ") + " \\\\\n")
		if i == 0 {
			b.WriteString("\\midrule\n")
		}
	}
	b.WriteString("\\bottomrule\n\\end{tabular}\n")
	if len(t.Notes) > 0 {
		fmt.Fprintf(b, "\\par\\smallskip\\footnotesize %s\n", latexText(strings.Join(t.Notes, " ")))
	}
	b.WriteString("\\end{table}\n")
}
