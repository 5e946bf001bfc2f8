package pages

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"rrbench/internal/run/store"
	"rrbench/internal/sys/lists"
)

// page makes the body of one page.
type page func(*draft) (body any, err error)

// The pages that cover the whole site.
const (
	indexPage    = "index.html"
	rowsPage     = "rows.html"
	auditPage    = "audit.html"
	contextsPage = "contexts.html"
	datasetPage  = "dataset.html"
)

// The folders of all other files.
const (
	queriesDir  = "queries"
	contextsDir = "contexts"
	memoriesDir = "memories"
	cellsDir    = "cells"
	thingsDir   = "things"
	compareDir  = "compare"
	framesDir   = "frames"
	assetsDir   = "assets"
)

var unsafeRun = regexp.MustCompile(`[^a-z0-9_]+`)

// slug makes a name that is safe in any file system and URL. The hash keeps apart what it would merge.
func slug(words ...string) string {
	const longest = 48
	plain := strings.Trim(unsafeRun.ReplaceAllString(strings.ToLower(strings.Join(words, " ")), "-"), "-")
	return plain[:min(len(plain), longest)] + "-" + store.Hash([]byte(strings.Join(words, "\x00")))[:8]
}

func queryPath(id string) string   { return queriesDir + "/" + slug(id) + ".html" }
func contextPath(id string) string { return contextsDir + "/" + slug(id) + ".html" }

func thingPath(context string, thing int) string {
	return thingsDir + "/" + slug(context, fmt.Sprint(thing)) + ".html"
}

// key names a series in an address.
func (s *series) key() string { return strings.TrimSuffix(s.Method.Name+"@"+s.arm, "@") }

func (s *series) comparePath() string { return compareDir + "/" + slug(s.Method.Name, s.arm) + ".html" }

// pageFrames is how much of a recording one page of a memory covers: twenty minutes of a drawn one.
const pageFrames = 30_000

// memoryPath is the page with the window that ends at a frame.
func (e entry) memoryPath(frame int) string {
	return memoriesDir + "/" + slug(e.Query.Context, e.ID.Method, e.series.arm, fmt.Sprint(frame/pageFrames)) + ".html"
}

// pageStarts gives the first frame of each page of a context's memories.
func (c *shownContext) pageStarts() []int {
	last := 0
	for _, q := range c.queries {
		last = max(last, q.Frame)
	}
	return lists.Map(lists.Indices(last/pageFrames+1), func(page int) int { return page * pageFrames })
}

func (e entry) cellPath() string {
	return cellsDir + "/" + slug(e.ID.Query, e.ID.Method, e.series.arm, fmt.Sprint(e.ID.Repeat)) + ".html"
}

// anchor names a row within its query's page.
func (s *series) anchor(repeat int) string { return slug(s.Method.Name, s.arm, fmt.Sprint(repeat)) }

// hasTurns tells whether a row is a sequence of turns, with a page of its own.
func (e entry) hasTurns() bool {
	return turnReaders[e.series.run.Manifest.Track] != nil && len(e.Calls) > 0
}

// route lists every page. Nothing else is ever served or written.
func (s *site) route() {
	s.pages = map[string]page{contextsPage: (*draft).contextList}
	switch {
	case len(s.runs) == 0:
		s.pages[indexPage] = (*draft).dataset
	case s.audited:
		s.pages[datasetPage] = (*draft).dataset
		fallthrough
	default:
		s.pages[indexPage], s.pages[rowsPage], s.pages[auditPage] = (*draft).overview, (*draft).rows, (*draft).audit
	}
	for _, c := range s.contexts {
		s.pages[contextPath(c.id)] = func(d *draft) (any, error) { return d.context(c) }
		for _, from := range c.pageStarts() {
			for _, e := range c.memories {
				s.pages[e.memoryPath(from)] = func(d *draft) (any, error) { return d.memory(e, from) }
			}
		}
		for _, thing := range thingsIn(c.queries...) {
			s.pages[thingPath(c.id, thing)] = func(d *draft) (any, error) { return d.thing(c, thing) }
		}
	}
	for _, base := range s.series {
		s.pages[base.comparePath()] = func(d *draft) (any, error) { return d.compare(base) }
	}
	for i, q := range s.queries {
		s.pages[queryPath(q.ID)] = func(d *draft) (any, error) { return d.query(i) }
		for _, e := range s.entries[q.ID] {
			if e.hasTurns() {
				s.pages[e.cellPath()] = func(d *draft) (any, error) { return d.cell(e) }
			}
		}
	}
}

// memoriesOf gives one row for each memory of a context.
func (s *site) memoriesOf(c *shownContext) []entry {
	var found []entry
	for _, q := range c.queries {
		for _, e := range s.entries[q.ID] {
			if e.hasMemory() && !slices.ContainsFunc(found, func(known entry) bool { return known.series == e.series }) {
				found = append(found, e)
			}
		}
	}
	return found
}

// writeNothing are the methods that keep nothing, or pick their pictures only when asked. A query's page shows those.
var writeNothing = []string{"none", "speech", "uniform", "segments", "full", "oracle"}

func (e entry) hasMemory() bool {
	return e.Memory != "" && !slices.Contains(writeNothing, e.ID.Method)
}
