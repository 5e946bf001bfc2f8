package pages

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"

	"golang.org/x/sync/errgroup"
)

const (
	// DefaultPictures keeps the report of a full run small and quick.
	DefaultPictures = 1500
	// textBudget is the bytes of pages after which the rest are brief.
	textBudget = 50 << 20
	// markerFile makes a folder a report, which may be written over. It holds the format's version.
	markerFile = "report.json"
)

// Summary tells what a report holds.
type Summary struct {
	// Index is the file to open.
	Index           string
	Pages, Pictures int
	LeftOut         []string
}

// Report writes the pages of some runs, a dataset or both to a folder that opens with no network.
// The folder must be new, empty or an earlier report.
func Report(ctx context.Context, out string, dirs []string, o Options) (Summary, error) {
	return report(ctx, out, dirs, o, textBudget)
}

func report(ctx context.Context, out string, dirs []string, o Options, budget int) (Summary, error) {
	if err := checkFolder(out); err != nil {
		return Summary{}, err
	}
	s, err := read(dirs, o)
	if err != nil {
		return Summary{}, err
	}
	defer s.close()
	s, err = s.examine(ctx, nil)
	if err == nil {
		err = clearFolder(out)
	}
	if err != nil {
		return Summary{}, err
	}
	p := &reportWriter{site: s, out: out, budget: budget, variant: variant{album: newAlbum(o.Pictures)}}
	err = p.run(ctx)
	return Summary{filepath.Join(out, indexPage), p.written, len(p.album.pictures), p.notices}, err
}

func checkFolder(out string) error {
	entries, err := os.ReadDir(out)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return fmt.Errorf("cannot write a report to %s: %w", out, err)
	case len(entries) > 0 && !isReport(out):
		return fmt.Errorf("%s holds something other than a report; choose a new or empty folder for --out", out)
	}
	return nil
}

const marker = `{"format": 1, "made_by": "rrbench report"}` + "\n"

func isReport(dir string) bool {
	text, err := os.ReadFile(filepath.Join(dir, markerFile))
	return err == nil && string(text) == marker
}

// clearFolder removes an earlier report, and leaves whatever else was put beside it.
func clearFolder(out string) error {
	for _, name := range []string{indexPage, rowsPage, auditPage, contextsPage, datasetPage, queriesDir, contextsDir, memoriesDir, cellsDir, thingsDir, compareDir, framesDir, assetsDir} {
		if err := os.RemoveAll(filepath.Join(out, name)); err != nil {
			return err
		}
	}
	if err := writeFile(out, markerFile, []byte(marker)); err != nil {
		return err
	}
	assets, _ := fs.Sub(files, assetsDir) // the name is valid
	return os.CopyFS(filepath.Join(out, assetsDir), assets)
}

func writeFile(out, path string, content []byte) error {
	file := filepath.Join(out, filepath.FromSlash(path))
	return cmp.Or(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, content, 0o666))
}

// reportWriter writes a site. Pages are made one by one, so that the same ones always get the
// pictures; those are drawn meanwhile.
type reportWriter struct {
	*site
	variant
	out string
	// budget is the bytes left before pages become brief.
	budget, written, briefContexts int
}

func (p *reportWriter) run(ctx context.Context) error {
	type order struct {
		path  string
		paint painter
	}
	orders := make(chan order, min(p.Pictures, 1<<16))
	workers, ctx := errgroup.WithContext(ctx)
	p.album.added = func(path string, paint painter) {
		select {
		case orders <- order{path, paint}:
		case <-ctx.Done():
		}
	}
	// A video decodes the frames that are asked for together in one pass.
	for range max(8, runtime.GOMAXPROCS(0)) {
		workers.Go(func() error {
			for o := range orders {
				jpeg, err := o.paint(ctx)
				if err != nil {
					return fmt.Errorf("%w; --pictures 0 writes the report without pictures", err)
				}
				if err := cmp.Or(writeFile(p.out, o.path, jpeg), ctx.Err()); err != nil {
					return err
				}
			}
			return nil
		})
	}
	workers.Go(func() error {
		defer close(orders)
		return p.writePages(ctx)
	})
	return workers.Wait()
}

func (p *reportWriter) writePages(ctx context.Context) error {
	if p.audited { // its findings have the first claim to pictures
		if err := p.write(datasetPage, indexPage); err != nil {
			return err
		}
	}
	contexts := p.interleaved()
	p.reserveEvidence(contexts)
	for i, c := range contexts {
		if err := cmp.Or(ctx.Err(), p.write(p.pathsOf(c)...)); err != nil {
			return err
		}
		if p.brief {
			p.briefContexts++
		}
		if p.Progress != nil {
			p.Progress(i+1, len(contexts))
		}
	}
	p.notices = p.leftOut()
	return p.write(append(lists.Map(p.series, (*series).comparePath), rowsPage, auditPage, contextsPage, indexPage)...)
}

// write skips the paths that this site does not have.
func (p *reportWriter) write(paths ...string) error {
	for _, path := range lists.Where(paths, func(path string) bool { return p.pages[path] != nil }) {
		html, err := p.render(path, p.variant)
		if err == nil {
			err = writeFile(p.out, path, html)
		}
		if err != nil {
			return err
		}
		p.budget, p.written = p.budget-len(html), p.written+1
		p.brief = p.budget <= 0
	}
	return nil
}

// pathsOf goes through a context in the order of time. If the budget ends on the way, the pages that were promised say so.
func (p *reportWriter) pathsOf(c *shownContext) []string {
	var paths []string
	for _, from := range c.pageStarts() {
		for _, q := range lists.Where(c.queries, func(q *task.Query) bool { return max(q.Frame, 0)/pageFrames == from/pageFrames }) {
			paths = append(paths, queryPath(q.ID))
			for _, e := range lists.Where(p.entries[q.ID], func(e entry) bool { return e.hasTurns() && !p.brief }) {
				paths = append(paths, e.cellPath())
			}
		}
		for _, e := range lists.Where(c.memories, func(entry) bool { return !p.brief }) {
			paths = append(paths, e.memoryPath(from))
		}
	}
	for _, thing := range thingsIn(c.queries...) {
		paths = append(paths, thingPath(c.id, thing))
	}
	return append(paths, contextPath(c.id))
}

// interleaved orders contexts so that every family has some among the first, which are shown in full.
func (p *reportWriter) interleaved() []*shownContext {
	turn, taken := map[*shownContext]int{}, map[string]int{}
	for _, c := range p.contexts {
		family := ""
		if len(c.queries) > 0 {
			family = c.queries[0].Family
		}
		turn[c] = taken[family]
		taken[family]++
	}
	return slices.SortedStableFunc(slices.Values(p.contexts), func(a, b *shownContext) int { return turn[a] - turn[b] })
}

// reserveEvidence gives current views and evidence up to two thirds of the room, before the inputs take it all.
func (p *reportWriter) reserveEvidence(contexts []*shownContext) {
	d, spare := &draft{site: p.site, variant: p.variant}, p.album.room/3
	for _, c := range contexts {
		rec, err := d.recording(c.id)
		if err != nil {
			continue
		}
		for _, q := range c.queries {
			if p.album.room <= spare {
				return
			}
			d.figure(view(rec, q.Frame), "")
			d.evidence(rec, q)
		}
	}
}

func (p *reportWriter) leftOut() []string {
	notes := p.dataNotes()
	if n := len(p.album.refused); n > 0 {
		notes = append(notes, fmt.Sprintf("Left out: %d of %d pictures. See them all with rrbench view, or raise the --pictures of rrbench report.", n, n+len(p.album.pictures)))
	}
	if p.briefContexts > 0 {
		notes = append(notes, fmt.Sprintf("Left out: exact inputs, memories and turns in %d of %d contexts, to keep the report small; rrbench view shows them.", p.briefContexts, len(p.contexts)))
	}
	return notes
}
