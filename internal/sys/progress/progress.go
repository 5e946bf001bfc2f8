// Package progress shows how far a job has come: a bar on a terminal, and otherwise a
// line now and then, so that a cluster's log shows signs of life.
package progress

import (
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"time"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"
)

const logEvery = 30 * time.Second

// Bar is safe for concurrent use. A nil Bar shows nothing.
type Bar struct {
	done, total atomic.Int64
	bar         *mpb.Bar
	stop        func()
}

// Start shows a job on w. Note, if not nil, gives a short text to show beside the count.
func Start(w io.Writer, job string, note func() string) *Bar {
	if note == nil {
		note = func() string { return "" }
	}
	b := new(Bar)
	if file, ok := w.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		bars := mpb.New(mpb.WithOutput(w), mpb.WithWidth(20))
		b.bar = bars.AddBar(0, mpb.BarRemoveOnComplete(),
			mpb.PrependDecorators(decor.Name(job+" "), decor.CountersNoUnit("%d/%d")),
			mpb.AppendDecorators(decor.AverageETA(decor.ET_STYLE_GO), decor.Name(" left "), decor.Any(func(decor.Statistics) string { return " " + note() })))
		b.stop = func() { b.bar.Abort(true); bars.Wait() }
		return b
	}
	stopped := make(chan struct{})
	b.stop = func() { stopped <- struct{}{} }
	go func() {
		for tick := time.Tick(logEvery); ; {
			select {
			case <-tick:
				fmt.Fprintf(w, "%s %d/%d %s\n", job, b.done.Load(), b.total.Load(), note())
			case <-stopped:
				return
			}
		}
	}()
	return b
}

// Set says how much of the job is done.
func (b *Bar) Set(done, total int) {
	if b == nil {
		return
	}
	b.done.Store(int64(done))
	b.total.Store(int64(total))
	if b.bar != nil {
		b.bar.SetTotal(int64(total), false)
		b.bar.SetCurrent(int64(done))
	}
}

// Stop clears the bar. Call it once, before printing anything else.
func (b *Bar) Stop() {
	if b != nil {
		b.stop()
	}
}
