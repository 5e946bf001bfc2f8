package store

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"rrbench/internal/data/task"
	"rrbench/internal/sys/expect"
)

// moveAway makes it seem that the run's writer is on another host.
func moveAway(t *testing.T, dir string) {
	expect.NoError(t, os.WriteFile(filepath.Join(dir, hostName), []byte("another\n"), 0o644))
}

func TestAnotherHostFollowsARunWithoutSharingItsLog(t *testing.T) {
	dir, temporary := t.TempDir(), t.TempDir()
	t.Setenv("TMPDIR", temporary)
	expect.NoError(t, started(t, dir).Close())
	early := expect.Value(Open(dir))
	w := started(t, dir)
	moveAway(t, dir)
	readers := []*Store{early, expect.Value(Open(dir))}
	for done := range 2 {
		for _, s := range readers {
			if p, err := s.Progress(); err != nil || p.Rows != 1 || p.Done != done {
				t.Errorf("%v: %+v, want %d done", err, p, done)
			}
		}
		expect.NoError(t, w.PutRow(Row{Cell: cell, Status: task.OK}, nil))
	}
	expect.NoError(t, w.Close()) // a reader that shared the log would keep it from being folded
	if left := expect.Value(filepath.Glob(filepath.Join(dir, fileName+"*"))); len(left) != 2 {
		t.Errorf("beside the file and its lock, the run has left %q", left)
	}
	for _, s := range readers {
		expect.NoError(t, s.Close())
	}
	if left := expect.Value(os.ReadDir(temporary)); len(left) > 0 {
		t.Errorf("copies were left: %v", left)
	}
}

func TestACopyOfABusyRunIsWhole(t *testing.T) {
	dir := t.TempDir()
	w := started(t, dir)
	defer w.Close()
	expect.Value(w.db.Exec(`PRAGMA wal_autocheckpoint = 40`))
	moveAway(t, dir)
	var writing sync.WaitGroup
	defer writing.Wait()
	writing.Go(func() {
		for i := range 400 {
			err := w.PutCall(Call{Key: fmt.Sprint(i), At: time.Now(), Error: strings.Repeat(Hash(fmt.Append(nil, i)), 9)})
			if err != nil {
				t.Error(err)
			}
		}
	})
	for seen := 0; seen < 400 && !t.Failed(); {
		s, err := Open(dir)
		if err != nil && strings.Contains(err.Error(), "faster than it can be copied") {
			continue
		}
		expect.NoError(t, err)
		verdict, calls := expect.Value(one(s, scanValue[string], `PRAGMA integrity_check`)), expect.Value(s.Progress()).Calls
		expect.NoError(t, s.Close())
		if verdict != "ok" || calls < seen {
			t.Fatalf("a copy with %d calls, after one with %d: %s", calls, seen, verdict)
		}
		seen = calls
	}
}
