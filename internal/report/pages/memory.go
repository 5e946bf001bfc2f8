package pages

import (
	"fmt"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/model"
	"rrbench/internal/report/explain"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/table"
)

type memoryPage struct {
	Label   seriesLabel
	Context link
	Others  []seriesLink
	// Pages lead to the rest of a long memory. Only a short one has Final.
	Pages   []link
	Brief   bool
	Windows []memoryWindow
	Final   change
}

type memoryWindow struct {
	ID, Moment     string
	From, To       float64
	Cut, Unread    bool
	Shown          []figure
	Events         []event
	Added, Removed change
	Reply          string
}

// Seconds tells whether models are told its times in seconds.
func (w memoryWindow) Seconds() bool { return w.From < journal.Monday }

// change is some lines of a memory, with those that stand for pictures shown as such.
type change struct {
	Lines   []string
	Figures []figure
}

// Any tells whether there is anything to show.
func (c change) Any() bool { return len(c.Lines)+len(c.Figures) > 0 }

// windowID names a window within its page.
func windowID(end int, cut bool) string {
	if cut {
		return fmt.Sprint("query-", end)
	}
	return fmt.Sprint("window-", end)
}

// memory shows the windows that end in one page's frames.
func (d *draft) memory(e entry, from int) (any, error) {
	c := d.contextOf(e.Query.Context)
	d.template, d.title, d.tab = "memory", e.series.label().Method+" memory of "+c.id, contextsPage
	p := memoryPage{Label: e.series.label(), Context: d.contextLink(c.id), Others: d.memoryLinks(c, from), Brief: d.brief}
	if d.brief {
		return p, nil
	}
	windows, err := e.series.run.store.WindowsIn(e.Memory, from, from+pageFrames)
	if err != nil {
		return nil, err
	}
	j := d.journalOf(c.id)
	kept, all := model.Picture{Context: c.id, Camera: explain.Camera(j, windows)}, eventsOf(j, nil)
	var whole []store.Window
	for _, w := range windows {
		if w.End >= from {
			held, now := statements(store.Text(whole, w.Chapter)), statements(w.Text)
			shown := memoryWindow{ID: windowID(w.End, w.Cut), Moment: d.momentHref(j, w.Start), From: j.Clock(w.Start), To: j.Clock(w.End) + 1/j.FPS,
				Cut: w.Cut, Unread: w.Unread, Added: d.change(without(now, held), kept), Removed: d.change(without(held, now), kept)}
			start, end := seconds(j, w.Start), seconds(j, w.End)
			shown.Events = lists.Where(all, func(h event) bool { return start <= h.T && h.T <= end })
			if err := d.addCall(&shown, e.series.run.store, w); err != nil {
				return nil, err
			}
			p.Windows = append(p.Windows, shown)
		}
		if !w.Cut {
			whole = append(whole, w)
		}
	}
	starts := c.pageStarts()
	if len(starts) == 1 {
		p.Final = d.change(statements(store.Text(windows, 0)), kept)
		return p, nil
	}
	for _, start := range starts {
		p.Pages = append(p.Pages, link{clock(j.Clock(start)), d.href(e.memoryPath(start)), start == from})
	}
	return p, nil
}

// addCall shows what the writer saw of a window, and the start of what it last replied.
func (d *draft) addCall(shown *memoryWindow, s *store.Store, w store.Window) error {
	const longest = 1500
	calls, err := s.Calls(w.Calls[max(0, len(w.Calls)-1):]...)
	if len(calls) == 0 {
		return err
	}
	last := calls[len(calls)-1]
	for _, part := range last.Request.Parts {
		if part.Picture != nil && part.Picture.Frame >= w.Start {
			shown.Shown = append(shown.Shown, d.figure(*part.Picture, ""))
		}
	}
	shown.Reply = table.Clip(last.Reply.Text, longest)
	return nil
}

func (d *draft) change(lines []string, kept model.Picture) (c change) {
	for _, line := range lines {
		if p, ok := explain.Kept(line); ok {
			kept.Frame, kept.T = p.Frame, p.T
			c.Figures = append(c.Figures, d.figure(kept, ""))
		} else {
			c.Lines = append(c.Lines, line)
		}
	}
	return c
}

// statements splits a memory into lines, and a paragraph into sentences, so that one changed word marks little.
func statements(text string) []string {
	const paragraph = 240 // bytes
	var all []string
	for _, line := range explain.Lines(text) {
		if len(line) < paragraph {
			all = append(all, line)
		} else {
			all = append(all, explain.Lines(strings.ReplaceAll(line, ". ", ".\n"))...)
		}
	}
	return all
}

// without lists the lines that the others lack. Order does not count, as a memory is searched and not read through.
func without(lines, others []string) []string {
	left := make(map[string]int, len(others))
	for _, line := range others {
		left[line]++
	}
	return lists.Where(lines, func(line string) bool {
		left[line]--
		return left[line] < 0
	})
}
