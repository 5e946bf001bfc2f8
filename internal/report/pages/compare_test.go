package pages

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"rrbench/internal/data/task"
	"rrbench/internal/family"
	"rrbench/internal/model"
	"rrbench/internal/run/results"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/expect"
	"rrbench/internal/track/runtest"
)

func TestEachAnswerIsShownWithTheTruthThatGradedIt(t *testing.T) {
	b, edited := openBrowser(t), runtest.Copy(t, data)
	spoilTruth(t, edited)
	settings := []string{"methods=tracker", "limit=1", "families=find"}
	v := serve(t, runtest.Plan{Data: data, Settings: settings}.Run(t), runtest.Plan{Data: edited, Settings: settings}.Run(t))
	b.open(t, v.URL()+queryPath(v.current.Load().queries[0].ID))
	b.want(t, `/Truth 1.*Truth 2\s.*floor/s.test(document.querySelector(".facts").innerText)`)
	b.want(t, `/right by truth 1.*wrong by truth 2/s.test(document.querySelector(".answers").innerText)`)
}

func TestFlipsAndFiltersLeadThroughTheirQueries(t *testing.T) {
	b := openBrowser(t)
	v := serve(t, runtest.Plan{Data: data, Settings: []string{"models=[sim/ideal, sim/noisy]", "methods=[none, tagged, tracker]"}}.Run(t))
	b.open(t, v.URL())
	b.want(t, `[...document.querySelectorAll("summary")].filter((s) => s.innerText.startsWith("Paired differences from")).length == 2`)
	b.want(t, `document.querySelector(".score.best + .lead.undecided")`)
	b.click(t, ".bases a")
	b.want(t, `document.querySelector("h1").innerText.startsWith("Paired differences from none")`)

	// Each count of flips is that of the rows behind it.
	links := expect.Value(chromedp.Run(b.ctx, chromedp.Evaluate[[][2]string](`[...document.querySelectorAll(".differences td:last-child a")].map((a) => [a.href, a.innerText])`)))
	for _, link := range links {
		count, _, _ := strings.Cut(link[1], " ")
		b.want(t, `(location.href = %q, tally.value.startsWith("%s of "))`, link[0], count)
	}
	if len(links) != 5*4*2 {
		t.Errorf("%d links to flips", len(links))
	}

	b.open(t, v.URL()+rowsPage+"#family=resume&method=tagged")
	b.click(t, "#rows a")
	b.want(t, `/^1 of \d+ queries/.test(trail.innerText) && document.querySelector("[rel=prev]").hidden`)
	b.click(t, "[rel=next]")
	b.want(t, `trail.innerText.startsWith("2 of") && location.pathname.includes("resume") && document.querySelector(".chosen").innerText.includes("tagged")`)

	b.open(t, v.URL()+rowsPage)
	b.click(t, "#more")
	b.want(t, `(document.querySelector("#rows tr:nth-child(150)").scrollIntoView(), sessionStorage.place = scrollY) > 1000`)
	b.click(t, "#rows tr:nth-child(150) a")
	b.want(t, `trail && (history.back(), true)`)
	b.want(t, `tally`)
	b.do(t, chromedp.Reload())
	b.want(t, `scrollY == sessionStorage.place && document.querySelector("#rows tr:nth-child(150)")`)
}

func TestALongWordAndANarrowScreenHideNothing(t *testing.T) {
	b := openBrowser(t)
	v := serve(t, runtest.Plan{Data: data, Settings: []string{"methods=none", "limit=1"},
		Meddle: func(req model.Request, observe func(model.Request) model.Reply) model.Reply {
			reply := observe(req)
			reply.Text = strings.Repeat("w", 900)
			return reply
		}}.Run(t))
	for _, path := range []string{rowsPage, queryPath(v.current.Load().queries[0].ID)} {
		b.open(t, v.URL()+path)
		b.want(t, `main.innerText.includes("wwww") && document.querySelector("table").offsetWidth < 1300`)
	}
	b.do(t, chromedp.EmulateViewport(390, 700), chromedp.Navigate(v.URL()))
	b.want(t, `(document.querySelector(".scroll").scrollLeft = 300, document.querySelector(".scroll").scrollLeft > 0) && document.querySelector(".scores .method").getBoundingClientRect().left > 0`)
}

func TestALeadIsSignificantOnlyIfItBeatsEveryRival(t *testing.T) {
	column := results.Column{Family: family.All[0]}
	run := &shownRun{Run: &results.Run{Track: results.Track{Headline: "correct"}}}
	// Each of 40 houses has one query, and the first so many are right.
	scoring := func(right int) *series {
		s := &series{Series: new(results.Series), run: run}
		for i := range 40 {
			id := fmt.Sprint(i)
			s.Rows = append(s.Rows, &results.Row{ID: store.Cell{Query: id}, House: id, Query: &task.Query{ID: id, Family: column.Family.Name()},
				Grade: results.Grade{Status: task.OK, Scores: task.Scores{"correct": task.Point(i < right)}}})
		}
		return s
	}
	best := scoring(36)
	for rival, want := range map[int]string{10: "significant", 35: "undecided", 36: ""} {
		if got := lead(best, []*series{scoring(rival), best, scoring(0)}, column); got != want {
			t.Errorf("36 right against %d: the lead is %q, want %q", rival, got, want)
		}
	}
}
