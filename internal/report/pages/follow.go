package pages

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"rrbench/internal/run/store"
)

// snapshot is one version of the served site.
type snapshot struct {
	*site
	variant
	// front holds the pages that cover the whole site, as they take longest.
	front map[string]func() ([]byte, error)
}

// follow renews the site whenever its files change. It rests for longer than it works, to leave the machine to the run.
func (v *Viewer) follow(ctx context.Context) {
	for {
		began := time.Now()
		err := v.renew(ctx)
		v.trouble.Store(&err)
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second + min(2*time.Since(began), 10*time.Second)):
		}
	}
}

// renew gives the scores first, as the audits take longer. A run in progress gets both at once, or its causes would come and go.
func (v *Viewer) renew(ctx context.Context) (err error) {
	last := v.current.Load().site
	s := last
	switch {
	case last.replaced():
		s, err = read(v.dirs, v.options)
		if err != nil {
			return err
		}
		v.publish(s)
		last.close()
		last = nil
	case last.runStamp() != last.stamp:
		s, err = last.load(last)
		if err != nil {
			return err
		}
		s.findings = last.findings
		if !s.running() {
			v.publish(s)
		}
	case last.examined:
		return nil
	}
	s, err = s.examine(ctx, last)
	if err == nil {
		v.publish(s)
	}
	return err
}

func (s *site) running() bool {
	return slices.ContainsFunc(s.runs, func(r *shownRun) bool { return r.activity != store.Idle && r.summary.Coverage.NotRun > 0 })
}

func (v *Viewer) publish(s *site) {
	next := &snapshot{site: s, variant: variant{album: newAlbum(math.MaxInt), live: time.Now().UnixMicro(), notices: s.dataNotes()},
		front: map[string]func() ([]byte, error){}}
	if last := v.current.Load(); last != nil && last.sources == s.sources {
		next.album = last.album
	}
	for path := range s.pages {
		if !strings.Contains(path, "/") {
			html, err := s.render(path, next.variant)
			next.front[path] = func() ([]byte, error) { return html, err }
		}
	}
	v.current.Store(next)
}

// warning says why the pages of a snapshot are not to be trusted just now, or is empty.
func (v *Viewer) warning(s *snapshot) string {
	if trouble := v.trouble.Load(); trouble != nil && *trouble != nil {
		return withoutAdvice(fmt.Sprintf("These pages may be out of date: %v.", *trouble))
	}
	if s.replaced() || !s.running() && s.runStamp() != s.stamp {
		return "The files have changed. These pages are out of date, and are being renewed."
	}
	return ""
}
