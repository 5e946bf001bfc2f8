package pages

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"net/url"
	"regexp"
	"strings"
	"sync"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/task"
	"rrbench/internal/model"
	"rrbench/internal/run/results"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/version"
)

//go:embed templates assets
var files embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"clock": clock, "number": number, "join": strings.Join, "plain": withoutAdvice,
	}).ParseFS(files, "templates/*.html"))
})

// policy lets a page load its own files and nothing else, whatever a model wrote. Pages carry it themselves,
// as a folder on disk has no headers.
const policy = "default-src 'none'; img-src 'self' file: data:; style-src 'self' file:; script-src 'self' file:; connect-src 'self'; base-uri 'none'; form-action 'none'"

// draft is one page in the making.
type draft struct {
	*site
	variant
	path string
	// The page sets these: the name of its template, its title, and the tab that it comes under.
	template, title, tab string
	// replay, if set, names and draws the live views of an execution cell.
	replay func(model.Picture) (model.Picture, painter)
}

// variant is what differs between a report and the served pages.
type variant struct {
	album *album
	// live is the version of a served site, and 0 in a report.
	live int64
	// brief leaves out the inputs, and the links to memories and turns.
	brief bool
	// notices go on the first page.
	notices []string
}

type link struct {
	Text, Href string
	Current    bool
}

// render makes one page, which must exist.
func (s *site) render(path string, e variant) ([]byte, error) {
	d := &draft{site: s, variant: e, path: path, tab: path}
	body, err := s.pages[path](d)
	if err != nil {
		return nil, err
	}
	frame := struct {
		Title, Root, Policy, Program string
		Live                         int64
		Tabs                         []link
		Notices                      []string
	}{d.title, d.href(""), policy, version.String(), e.live, d.tabs(), nil}
	if path == indexPage {
		frame.Notices = e.notices
	}
	var out bytes.Buffer
	for _, step := range []struct {
		name string
		data any
	}{{"head", frame}, {d.template, body}, {"foot", frame}} {
		if err := templates().ExecuteTemplate(&out, step.name, step.data); err != nil {
			return nil, err
		}
	}
	return out.Bytes(), nil
}

func (d *draft) tabs() []link {
	all := []link{{Text: "Overview", Href: indexPage}, {Text: "Rows", Href: rowsPage}, {Text: "Audit", Href: auditPage},
		{Text: "Dataset", Href: datasetPage}, {Text: "Contexts", Href: contextsPage}}
	if len(d.runs) == 0 {
		all[0].Text = "Dataset"
	}
	var tabs []link
	for _, tab := range all {
		if d.pages[tab.Href] != nil {
			tabs = append(tabs, link{tab.Text, d.href(tab.Href), tab.Href == d.tab})
		}
	}
	return tabs
}

// href leads from this page to a path of the site.
func (d *draft) href(path string) string {
	return strings.Repeat("../", strings.Count(d.path, "/")) + path
}

// queryLink has no Href if the site has no such query.
func (d *draft) queryLink(id string) link {
	if d.byID[id] == nil {
		return link{Text: id}
	}
	return link{Text: id, Href: d.href(queryPath(id))}
}

func (d *draft) contextLink(id string) link {
	if d.pages[contextPath(id)] == nil {
		return link{Text: id}
	}
	return link{Text: id, Href: d.href(contextPath(id))}
}

// rowsHref leads to a series' rows, under further filters given as names and values.
func (d *draft) rowsHref(s *series, filters ...string) string {
	values := url.Values{}
	filters = append(filters, "method", s.Method.Name, "run", s.arm)
	for i := 0; i < len(filters); i += 2 {
		if filters[i+1] != "" {
			values.Set(filters[i], filters[i+1])
		}
	}
	return d.href(rowsPage) + "#" + values.Encode()
}

// recording gives a context, or the reason why it cannot be shown.
func (d *draft) recording(id string) (recording.Recording, error) {
	if d.data == nil {
		return nil, d.noData
	}
	return d.data.Recording(id)
}

// journalOf stands in for a recording that cannot be shown with one that only counts time.
func (d *draft) journalOf(id string) *journal.Journal {
	if rec, err := d.recording(id); err == nil {
		return rec.Journal()
	}
	return &journal.Journal{Context: id, FPS: world.FPS, Cameras: []string{journal.Exo1}}
}

func (s *site) familyTitle(q *task.Query) string {
	if family, err := s.Grading.Families.Get(q.Family); err == nil {
		return family.Title()
	}
	return q.Family
}

// seriesLabel names a series wherever one of its scores shows, with the marks that qualify it.
type seriesLabel struct {
	Method, Mark, Full, Arm       string
	Privileged, Exempt, Simulated bool
}

func (s *series) label() seriesLabel {
	m, mark := s.Method, results.MarkOf(s.Method)
	return seriesLabel{strings.TrimSuffix(results.Label(m), mark), mark, m.Name, s.arm, m.Privileged, m.Exempt, s.Setup.Simulated}
}

// advice is a last clause or a sentence that tells what to type, or a note that only points to the manual.
var advice = regexp.MustCompile(`[;.] (?:[^;.]|\.\S)*(?:--[a-z]|rrbench [a-z]|command again|Running again|did you mean)(?:[^;.]|\.\S)*|^docs/.*`)

// withoutAdvice makes a note that was worded for a terminal fit for a page, whose reader may have none.
func withoutAdvice(note string) string { return advice.ReplaceAllString(note, "") }

// clock writes seconds as 3:07 or 1:03:07, and a time with a day as Tue 18:05:30.
func clock(t float64) string {
	if t >= journal.Monday {
		return journal.FormatClock(t)
	}
	if t >= journal.Hour {
		return fmt.Sprintf("%d:%02d:%02d", int(t)/journal.Hour, int(t)/60%60, int(t)%60)
	}
	return fmt.Sprintf("%d:%02d", int(t)/60, int(t)%60)
}

// number writes a coordinate of a chart.
func number(x float64) string { return strings.TrimSuffix(fmt.Sprintf("%.1f", x), ".0") }
