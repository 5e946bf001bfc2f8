package pages

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"rrbench/internal/data/audit"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/life"
	"rrbench/internal/data/task"
	"rrbench/internal/family"
	"rrbench/internal/model"
	"rrbench/internal/sys/expect"
	"rrbench/internal/sys/lists"
	"rrbench/internal/track/runtest"
)

func TestALinkToAMomentKeepsItsTimeAndCamera(t *testing.T) {
	b, v := openBrowser(t), serve(t, data)
	page := v.URL() + contextPath(v.current.Load().contexts[0].id)
	b.open(t, page+"#t=1:35")
	b.want(t, `moment.value == "1:35 · frame 2375"`)
	b.want(t, `(camera.value = "wrist", camera.dispatchEvent(new Event("change")), location.hash == "#t=95&camera=wrist")`)
	b.do(t, chromedp.Reload())
	b.want(t, `frame.src.includes("wrist") && frame.src.endsWith("002375.jpg") && frame.naturalWidth > 0`)

	// An upright picture leaves the scrubber on the screen.
	b.do(t, chromedp.EmulateViewport(1280, 720))
	b.want(t, `frame.src = Object.assign(document.createElement("canvas"), {width: 360, height: 640}).toDataURL()`)
	b.want(t, `frame.naturalHeight == 640 && scrubber.getBoundingClientRect().bottom < innerHeight`)
}

func TestALostCauseLeadsToItsWindow(t *testing.T) {
	// At the query, the writer forgets what the thing was.
	b, s := openBrowser(t), expect.Value(read([]string{data}, options(0)))
	q := s.queries[0]
	category := s.truthOf(q).Answer().Claims()[0].Category
	forget := func(req model.Request, observe func(model.Request) model.Reply) model.Reply {
		reply := observe(req)
		last := lists.Where(req.Parts, func(p model.Part) bool { return p.Picture != nil && p.Picture.Frame == q.Frame })
		if last != nil && req.Parts[len(req.Parts)-1].Question == nil {
			reply.Text = strings.ReplaceAll(reply.Text, category, "whatsit")
		}
		return reply
	}
	v := serve(t, runtest.Plan{Data: data, Settings: []string{"methods=[summary, uniform]", "queries=" + q.ID}, Meddle: forget}.Run(t))
	await(t, v.URL()+auditPage, "Checks")
	b.open(t, v.URL()+queryPath(q.ID))
	b.want(t, `document.querySelectorAll(".onward").length == 1`) // uniform writes nothing to show
	b.click(t, ".loss")
	b.want(t, `document.querySelector("tr:target .added").innerText.includes("whatsit") && document.querySelector("tr:target .removed").innerText.includes(%q)`, category)
}

func TestDaysInALivedInHome(t *testing.T) {
	b, home := openBrowser(t), t.TempDir()
	dials := life.Dials{Minutes: 12, Days: 2, Things: 60, People: [2]int{2, 2}}
	expect.Value(generate.Dataset(t.Context(), home, generate.Options{Seed: 1, Contexts: 1, Dials: dials, Families: family.All}))
	run := runtest.Plan{Data: home, Settings: []string{"methods=[lastseen, search]"}}.Run(t)
	b.open(t, serve(t, run, runtest.Plan{Data: home, Settings: []string{"methods=lastseen", "budget=100", "limit=1"}}.Run(t)).URL())
	b.want(t, `/By age of the oldest.*By budget.*\s100\s.*\s16000\s.*By kind of query/s.test(document.querySelector(".breakdowns").innerText)`)
	v := serve(t, run)
	await(t, v.URL()+auditPage, "Checks")
	s := v.current.Load().site
	c := s.contexts[0]
	j := expect.Value(s.data.Recording(c.id)).Journal()

	moment := j.Sampled(j.Frames - 1)[130]
	b.open(t, v.URL()+contextPath(c.id)+"#t="+clock(j.Clock(moment)))
	b.want(t, `moment.value == %q && frame.naturalWidth > 0`, fmt.Sprintf("%s · frame %d", clock(j.Clock(moment)), moment))
	b.want(t, `/^Mon .* to Tue /.test(stretch.value) && /The person in \w+ picks up/.test(events.innerText) && (window.all = events.children.length)`)
	b.click(t, "#zoom-in")
	b.want(t, `/^Tue .* to Tue /.test(stretch.value) && events.children.length < all / 2 && (sessionStorage.stretch = stretch.value)`)
	b.do(t, chromedp.Reload())
	b.want(t, `stretch.value == sessionStorage.stretch`)

	q := lists.Where(c.queries, func(q *task.Query) bool { return (q.Kind == "seen" || q.Kind == "look") && q.Frame > pageFrames })[0]
	b.open(t, v.URL()+queryPath(q.ID))
	b.want(t, `/^(Mon|Tue) \d\d:\d\d:\d\d .*: seen/m.test(document.querySelector(".figures").innerText) && document.querySelector(".figures rect")`)
	b.want(t, `/Turn 1.*Turn 2/s.test(document.querySelector(".card:last-child").innerText) && !document.querySelector(".card h4:not(.card:last-child *)")`)
	b.click(t, ".facts a")
	place := strings.TrimPrefix(placeWords(s.truthOf(q).Answer().Claims()[0].Place.Spot()), "the ")
	b.want(t, `[...document.querySelector(".windows tbody tr:last-child").cells].slice(1).every((cell) => cell.innerText.includes(%q))`, place)
	b.want(t, `document.querySelector(".windows tbody tr:last-child .status.right")`)

	d := &draft{site: s, variant: variant{album: newAlbum(99)}}
	boxed := func(f figure) bool { return f.Boxes != nil }
	if !slices.ContainsFunc(d.illustrated(audit.Finding{ID: q.ID, Context: c.id}).Evidence, boxed) {
		t.Error("a finding that names no frame shows no evidence")
	}

	// The two pages of a memory hold every window once.
	windows := 0
	for _, from := range c.pageStarts() {
		_, page := get(t, v.URL()+c.memories[0].memoryPath(from))
		windows += strings.Count(page, `<tr id="`)
	}
	if stored := expect.Value(s.stores[0].Windows(c.memories[0].Memory)); windows != len(stored) || len(c.pageStarts()) != 2 {
		t.Errorf("%d windows shown, of %d", windows, len(stored))
	}
	if complaints, _ := b.take(); len(complaints) > 0 {
		t.Errorf("console: %q", complaints)
	}
}
