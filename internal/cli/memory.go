package cli

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// holdMemory keeps the collector from doubling a run's memory, until stop is called. The limit
// rises with what is really in use, so that a larger run is not starved.
func holdMemory() (stop func()) {
	const least = 220 << 20
	if os.Getenv("GOMEMLIMIT") != "" {
		return func() {}
	}
	before, done := debug.SetMemoryLimit(least), make(chan struct{})
	go func() {
		defer debug.SetMemoryLimit(before)
		inUse := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
		for tick := time.Tick(200 * time.Millisecond); ; {
			select {
			case <-done:
				return
			case <-tick:
				metrics.Read(inUse)
				debug.SetMemoryLimit(max(least, int64(inUse[0].Value.Uint64()*3/2+inUse[1].Value.Uint64())))
			}
		}
	}()
	return func() { close(done) }
}
