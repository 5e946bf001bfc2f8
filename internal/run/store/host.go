package store

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// SQLite's log is indexed in shared memory, so all who use it must be on one host (sqlite.org/wal.html).
// On a shared filesystem they may not be. So a writer leaves its host's name beside the file, and a
// reader on any other host reads a private copy.
const hostName = fileName + ".host"

var thisHost = sync.OnceValue(func() []byte {
	name, _ := os.Hostname() // hosts without a name are taken to be one
	return []byte(name + "\n")
})

func writtenElsewhere(dir string) bool {
	host, err := os.ReadFile(filepath.Join(dir, hostName))
	return err == nil && !bytes.Equal(host, thisHost())
}

// follow turns to a copy once another host writes the run. With renew, it also replaces a copy that is out of date.
func (s *Store) follow(renew bool) error {
	if s.fixed || !s.stale(renew) {
		return nil
	}
	next, err := connectToRead(s.Dir)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	last := s.connection
	s.connection = next
	return last.close()
}

func (s *Store) stale(renew bool) bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if s.copyDir == "" {
		return writtenElsewhere(s.Dir)
	}
	return renew && s.stamp != Stamp(s.Dir)
}

func stampOf(dir, name string) string {
	info, err := os.Stat(filepath.Join(dir, name))
	if err != nil {
		return ""
	}
	return fmt.Sprintln(info.Size(), info.ModTime())
}

func connectToCopy(dir string) (c *connection, err error) {
	copyDir, err := os.MkdirTemp("", "rrbench-run-")
	if err != nil {
		return nil, err
	}
	stamp := Stamp(dir)
	err = copyRun(dir, copyDir)
	if err == nil {
		c, err = connect(copyDir, "mode=ro")
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s is being written on another host, and no copy of it could be read: %w", dir, err), os.RemoveAll(copyDir))
	}
	c.copyDir, c.stamp = copyDir, stamp
	return c, nil
}

// copyRun copies the file and then its log. Every page that changes in the file meanwhile is in the log,
// unless the log was begun anew, which changes its header.
func copyRun(from, to string) error {
	const tries = 20
	for range tries {
		before := epoch(from)
		if err := errors.Join(copyFile(from, to, fileName), copyFile(from, to, logName)); err != nil || epoch(from) == before {
			return err
		}
	}
	return errors.New("it changes faster than it can be copied; read it on that host, or when it has ended")
}

// epoch is the log's header, or the file's stamp while there is none.
func epoch(dir string) string {
	var header [32]byte
	log, err := os.Open(filepath.Join(dir, logName))
	if err == nil {
		defer log.Close()
		_, err = io.ReadFull(log, header[:])
	}
	if err != nil {
		return stampOf(dir, fileName)
	}
	return string(header[:])
}

// copyFile makes an empty copy of a file that is missing.
func copyFile(from, to, name string) (err error) {
	target, err := os.Create(filepath.Join(to, name))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, target.Close()) }()
	source, err := os.Open(filepath.Join(from, name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	defer source.Close()
	_, err = io.Copy(target, source)
	return err
}
