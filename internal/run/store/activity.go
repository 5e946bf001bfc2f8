package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// Activity is whether a process is writing a run.
type Activity int

// Locks do not reach across hosts on every filesystem, so a run that another host began is Untold.
const (
	Idle Activity = iota
	Running
	Untold
)

// ActivityOf takes the writer's lock for an instant, if it is free. A writer that starts then waits.
func ActivityOf(dir string) Activity {
	lock := flock.New(filepath.Join(dir, lockName), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	switch free, err := lock.TryRLock(); {
	case errors.Is(err, fs.ErrNotExist):
		return Idle
	case err == nil && !free:
		return Running
	case err != nil || writtenElsewhere(dir):
		return Untold
	}
	return Idle
}

// Stamp changes whenever a run's files do.
func Stamp(dir string) string { return stampOf(dir, fileName) + stampOf(dir, logName) }
