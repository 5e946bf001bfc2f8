package pages

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"rrbench/internal/run/store"
)

// versionFile tells a page's script whether there is a newer page.
const versionFile = "version.txt"

// Viewer serves the pages on 127.0.0.1, and follows runs that are in progress.
type Viewer struct {
	sources  *sources
	listener net.Listener
	album    *album
	current  atomic.Pointer[snapshot]
	// progress is how far the runs had come when they were last read.
	progress []store.Progress
}

// snapshot is one version of the served site.
type snapshot struct {
	*site
	variant
	// front holds the pages that cover the whole site, as they take longest.
	front map[string]func() ([]byte, error)
}

// Listen reads some runs, a dataset or both, and takes a port; 0 takes any that is free.
func Listen(port int, dirs []string, o Options) (*Viewer, error) {
	src, err := open(dirs, o)
	if err != nil {
		return nil, err
	}
	v := &Viewer{sources: src, album: newAlbum(math.MaxInt)}
	var s *site
	_, err = v.advanced()
	if err == nil {
		s, err = src.load()
	}
	if err == nil {
		v.listener, err = net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
		if err != nil {
			err = fmt.Errorf("%w; choose another --port, or 0 for any", err)
		}
	}
	if err != nil {
		src.close()
		return nil, err
	}
	v.publish(s, nil)
	return v, nil
}

// URL is the address of the first page.
func (v *Viewer) URL() string { return "http://" + v.listener.Addr().String() + "/" }

// Serve answers until the context ends, and then lets go of everything.
func (v *Viewer) Serve(ctx context.Context) error {
	defer v.sources.close()
	var following sync.WaitGroup
	defer following.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	following.Go(func() { v.follow(ctx) })
	server := &http.Server{Handler: http.HandlerFunc(v.answer), ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() { server.Close() })
	if err := server.Serve(v.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (v *Viewer) publish(s *site, trouble error) {
	next := &snapshot{site: s, variant: variant{album: v.album, live: time.Now().UnixMicro()}, front: map[string]func() ([]byte, error){}}
	if s.noData != nil {
		next.notices = append(next.notices, fmt.Sprintf("There are no pictures, floor plans or events, as %v.", s.noData))
	}
	if trouble != nil {
		next.notices = append(next.notices, fmt.Sprintf("These pages could not be brought up to date: %v", trouble))
	}
	for path := range s.pages {
		if !strings.Contains(path, "/") {
			html, err := s.render(path, next.variant)
			next.front[path] = func() ([]byte, error) { return html, err }
		}
	}
	v.current.Store(next)
}

// follow adds the audits, and then reads the runs again whenever they have changed.
// It rests for longer than it works, to leave the machine to the run.
func (v *Viewer) follow(ctx context.Context) {
	s, err := v.current.Load().site, error(nil)
	for changed := true; ; {
		began := time.Now()
		if changed && err == nil {
			s, err = s.examine(ctx, v.current.Load().site)
		}
		if last := v.current.Load(); err != nil && ctx.Err() == nil {
			v.publish(last.site, err)
		} else if err == nil && changed {
			v.publish(s, nil)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(time.Second + min(2*time.Since(began), 10*time.Second)):
		}
		changed, err = v.advanced()
		if changed {
			s, err = v.sources.load()
		}
	}
}

// advanced tells whether any run has changed since it was last asked.
func (v *Viewer) advanced() (bool, error) {
	var now []store.Progress
	for _, s := range v.sources.stores {
		progress, err := s.Progress()
		if err != nil {
			return false, err
		}
		now = append(now, progress)
	}
	changed := !slices.Equal(now, v.progress)
	v.progress = now
	return changed, nil
}

// answer looks each path up among the site's own. No path ever reaches the file system.
func (v *Viewer) answer(w http.ResponseWriter, r *http.Request) {
	// A site elsewhere can point its own name at 127.0.0.1, but cannot forge this header. The port may
	// differ from ours, as through a tunnel.
	if host := (&url.URL{Host: r.Host}).Hostname(); !slices.Contains([]string{"127.0.0.1", "localhost", "::1"}, strings.ToLower(host)) {
		http.Error(w, "Open these pages as 127.0.0.1 or localhost.", http.StatusForbidden)
		return
	}
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		http.Error(w, "These pages can only be read.", http.StatusMethodNotAllowed)
		return
	}
	header := w.Header()
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Content-Security-Policy", policy+"; frame-ancestors 'none'")
	header.Set("Cache-Control", "no-cache")
	path := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), indexPage)
	content, err := v.current.Load().file(r.Context(), path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		http.NotFound(w, r)
	case err != nil:
		http.Error(w, err.Error(), http.StatusInternalServerError)
	default:
		header.Set("Content-Type", contentTypes[path[strings.LastIndex(path, ".")+1:]])
		w.Write(content) //nolint:errcheck // the browser has gone
	}
}

// contentTypes does not ask the system, whose table can be wrong.
var contentTypes = map[string]string{
	"html": "text/html; charset=utf-8", "css": "text/css; charset=utf-8", "js": "text/javascript; charset=utf-8",
	"txt": "text/plain; charset=utf-8", "svg": "image/svg+xml", "jpg": "image/jpeg",
}

func (i *snapshot) file(ctx context.Context, path string) ([]byte, error) {
	if front := i.front[path]; front != nil {
		return front()
	}
	if paint := i.album.find(path); paint != nil {
		return paint(ctx)
	}
	switch {
	case i.pages[path] != nil:
		return i.render(path, i.variant)
	case path == versionFile:
		return fmt.Append(nil, i.live), nil
	case strings.HasPrefix(path, assetsDir+"/") && fs.ValidPath(path):
		return files.ReadFile(path)
	}
	return nil, fs.ErrNotExist
}
