package pages

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// versionFile tells a page's script whether there is a newer page and, on a second line, of any warning.
const versionFile = "version.txt"

// Viewer serves the pages on 127.0.0.1, and follows their files as they change.
type Viewer struct {
	dirs     []string
	options  Options
	listener net.Listener
	current  atomic.Pointer[snapshot]
	// trouble is why the last try at renewing the pages failed.
	trouble atomic.Pointer[error]
}

// Listen reads some runs, a dataset or both, and takes a port; 0 takes any that is free.
func Listen(port int, dirs []string, o Options) (*Viewer, error) {
	s, err := read(dirs, o)
	if err != nil {
		return nil, err
	}
	v := &Viewer{dirs: dirs, options: o}
	v.listener, err = net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		s.close()
		return nil, fmt.Errorf("%w; choose another --port, or 0 for any", err)
	}
	v.publish(s)
	return v, nil
}

// URL is the address of the first page.
func (v *Viewer) URL() string { return "http://" + v.listener.Addr().String() + "/" }

// Serve answers until the context ends, and then lets go of everything.
func (v *Viewer) Serve(ctx context.Context) error {
	defer func() { v.current.Load().close() }()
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
	content, err := v.file(r.Context(), path)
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

func (v *Viewer) file(ctx context.Context, path string) ([]byte, error) {
	i := v.current.Load()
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
		return fmt.Appendf(nil, "%d\n%s", i.live, v.warning(i)), nil
	case strings.HasPrefix(path, assetsDir+"/") && fs.ValidPath(path):
		return files.ReadFile(path)
	}
	return nil, fs.ErrNotExist
}
