package pages

import (
	"context"
	"fmt"
	"maps"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"rrbench/internal/sys/expect"
	"rrbench/internal/sys/lists"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// browser is a tab that keeps every complaint and request of its pages.
type browser struct {
	ctx context.Context

	mu                   sync.Mutex
	complaints, requests []string
}

func openBrowser(t *testing.T) *browser {
	t.Helper()
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	found := slices.IndexFunc(names, func(name string) bool { _, err := exec.LookPath(name); return err == nil })
	if found < 0 {
		t.Skip("needs chromium on PATH")
	}
	flags := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(names[found]), chromedp.DisableGPU, chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stop := chromedp.NewExecAllocator(context.Background(), flags...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	b := &browser{ctx: ctx}
	expect.NoError(t, chromedp.Listen(ctx, b.hear))
	return b
}

func (b *browser) hear(event any) {
	b.mu.Lock()
	defer b.mu.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		b.requests = append(b.requests, e.Request.URL)
	case *runtime.EventExceptionThrown:
		b.complaints = append(b.complaints, e.ExceptionDetails.Text)
	case *runtime.EventConsoleAPICalled:
		b.complaints = append(b.complaints, "console."+string(e.Type))
	case *log.EventEntryAdded:
		b.complaints = append(b.complaints, e.Entry.Text+" "+e.Entry.URL)
	}
}

func (b *browser) take() (complaints, requests []string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	complaints, requests, b.complaints, b.requests = b.complaints, b.requests, nil, nil
	return complaints, requests
}

func (b *browser) do(t *testing.T, steps ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	expect.NoError(t, chromedp.Do(b.ctx, steps...))
}

// open loads a page anew, even if only its fragment differs from the last one's.
func (b *browser) open(t *testing.T, url string) {
	t.Helper()
	b.do(t, chromedp.Navigate("about:blank"), chromedp.Navigate(url))
}

func (b *browser) click(t *testing.T, selector string) {
	t.Helper()
	b.want(t, `(document.querySelector(%q).click(), true)`, selector)
}

// want waits until an expression is true, on this page or on the one that it is leaving for.
func (b *browser) want(t *testing.T, expression string, args ...any) {
	t.Helper()
	expression = fmt.Sprintf(expression, args...)
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
		if ok, err := chromedp.Run(b.ctx, chromedp.Evaluate[bool]("!!("+expression+")")); ok {
			return
		} else if time.Now().After(deadline) {
			at, _ := chromedp.Run(b.ctx, chromedp.Location())
			t.Fatalf("never true at %s: %s (%v)", at, expression, err)
		}
	}
}

func TestPagesInABrowser(t *testing.T) {
	b, dirs, out := openBrowser(t), everything(t), filepath.Join(t.TempDir(), "a report")
	_, err := Report(t.Context(), out, dirs, options(70))
	expect.NoError(t, err)
	wantWholeLinks(t, out)
	v := serve(t, dirs...)
	await(t, v.URL()+datasetPage, "truth-place")
	s := v.current.Load().site
	disk := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(out), "/") + "/"}
	for name, origin := range map[string]string{"disk": disk.String(), "served": v.URL()} {
		t.Run(name, func(t *testing.T) {
			b.visitEachKind(t, origin, s)
			b.readHostileText(t, origin, s)
			b.filterRows(t, origin)
			b.scrub(t, origin+contextPath(s.queries[0].Context))
			complaints, requests := b.take()
			away := lists.Where(requests, func(url string) bool { return !strings.HasPrefix(url, origin) || strings.Contains(url, "planted") })
			if len(complaints) > 0 || len(away) > 0 || len(requests) == 0 {
				t.Errorf("console: %q; of %d requests, these are not the site's: %q", complaints, len(requests), away)
			}
			b.do(t, chromedp.Navigate("about:blank"))
			b.take()
		})
	}
	t.Run("the test can fail", func(t *testing.T) {
		b.do(t, chromedp.Navigate(disk.String()+indexPage))
		b.want(t, `document.body.appendChild(Object.assign(document.createElement("script"), {text: "document.title = 'ran'"}))`)
		b.want(t, `document.title != "ran"`)
		for deadline := time.Now().Add(time.Minute); ; time.Sleep(50 * time.Millisecond) {
			if complaints, _ := b.take(); len(complaints) > 0 {
				break
			} else if time.Now().After(deadline) {
				t.Fatal("a script put into the page raised no complaint")
			}
		}
	})
}

// visitEachKind opens the front pages, every cell, and one page of each other kind.
func (b *browser) visitEachKind(t *testing.T, origin string, s *site) {
	seen := map[string]bool{}
	for _, path := range slices.Sorted(maps.Keys(s.pages)) {
		if kind, _, _ := strings.Cut(path, "/"); !seen[kind] || kind == cellsDir {
			seen[kind] = true
			b.do(t, chromedp.Navigate(origin+path))
			b.want(t, `document.querySelector("h1").innerText && getComputedStyle(document.body).margin == "0px"`)
			b.want(t, `[...document.images].slice(0, 2).every((image) => (image.loading = "eager", image.naturalWidth > 0))`)
			b.want(t, `document.documentElement.scrollWidth <= innerWidth && !/rrbench (view|audit|report)| --[a-z]/.test(main.textContent)`)
			b.want(t, `!document.querySelector(".turns") || document.querySelector(".facts").innerText.includes("Truth")`)
			b.want(t, `[...document.querySelectorAll(".turns > li")].every((turn) => turn.querySelectorAll(".exchange").length == 1)`)
		}
	}
	if len(seen) != 11 {
		t.Errorf("the kinds of page are %v", seen)
	}
}

func (b *browser) readHostileText(t *testing.T, origin string, s *site) {
	q := s.queries[0]
	spoilt := lists.Where(s.entries[q.ID], func(e entry) bool { return e.series.run == s.runs[1] })[0]
	for path, text := range map[string]string{queryPath(q.ID): hostile, spoilt.memoryPath(0): hostile, rowsPage: script, datasetPage: script, contextPath(q.Context): script} {
		b.do(t, chromedp.Navigate(origin+path))
		b.want(t, `document.body.innerText.includes(%q) && document.title != "ran" && !document.querySelector("[onerror], script:not([src], [type])")`, text)
	}
	b.do(t, chromedp.Navigate(origin+queryPath(q.ID)))
	b.want(t, `document.querySelector(".figures rect").getBoundingClientRect().width > 0`)
	b.do(t, chromedp.KeyEvent("j"))
	b.want(t, `location.href == %q`, origin+queryPath(s.queries[1].ID))
}

func (b *browser) filterRows(t *testing.T, origin string) {
	const column = `[...document.querySelectorAll("#rows tbody td:nth-child(%d)")]`
	b.do(t, chromedp.Navigate(origin+indexPage), chromedp.Click(chromedp.CSS(".scores tbody tr:first-child td a")))
	b.want(t, `document.querySelector("[name=method]")?.value == "none" && document.querySelector("[name=family]").value == "find"`)
	b.want(t, column+`.length == 2`, 1)

	b.do(t, chromedp.Navigate(origin+indexPage), chromedp.Navigate(origin+rowsPage+"#cause=never-sampled"))
	b.want(t, column+`.length > 2 && `+column+`.every((cell) => cell.innerText == "never-sampled")`, 5, 5)
	b.want(t, `document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "/", bubbles: true})) && document.activeElement.name == "text"`)
	b.do(t, chromedp.KeyEvent("routine:"))
	b.want(t, `location.hash == "#cause=never-sampled&text=routine%%3A"`)
	b.do(t, chromedp.Reload())
	b.want(t, column+`.length > 0 && `+column+`.every((cell) => cell.innerText.startsWith("routine"))`, 2, 2)
	b.do(t, chromedp.Click(chromedp.CSS("#rows a")))
	b.want(t, `document.querySelectorAll(".answers .chosen").length == 1 && scrollY == 0`)
}

func (b *browser) scrub(t *testing.T, page string) {
	const view = `[frame.src, document.querySelector(".cursor").getAttribute("x1"), document.querySelector(".plan > circle").outerHTML]`
	b.do(t, chromedp.Navigate(page))
	b.want(t, `window.before = `+view)
	b.do(t, chromedp.Focus(chromedp.CSS("#scrubber")), chromedp.KeyEvent(kb.End))
	b.want(t, view+`.every((part, i) => part != before[i]) && frame.naturalWidth > 0 && location.hash.startsWith("#t=")`)
	b.do(t, chromedp.Reload())
	b.want(t, `scrubber.value == scrubber.max`)
	b.do(t, chromedp.Navigate(page+"#t=soon"))
	b.want(t, `scrubber.value == 0 && problem.innerText.includes("no time “soon”")`)
}
