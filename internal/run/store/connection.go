package store

import (
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	_ "modernc.org/sqlite" // the driver
)

// connection is to a run's file, or to a private copy of it.
type connection struct {
	db *sql.DB
	// version is the file's format as this connection last saw it, and 0 until there are tables.
	version int
	// copyDir holds the copy, and stamp tells how the run's files stood before it was made.
	copyDir, stamp string
}

func connectToRead(dir string) (*connection, error) {
	if writtenElsewhere(dir) {
		return connectToCopy(dir)
	}
	c, err := connect(dir, "mode=ro")
	if _, noLog := os.Stat(filepath.Join(dir, logName)); err != nil && noLog != nil {
		// SQLite wants to make a log even to read. With none there, the file alone is the run.
		return connect(dir, "immutable=1")
	}
	return c, err
}

func connect(dir, options string) (*connection, error) {
	path, err := filepath.Abs(filepath.Join(dir, fileName))
	if err != nil {
		return nil, err
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "_pragma=busy_timeout(20000)&" + options}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, err
	}
	var version, tables int
	err = db.QueryRow(`SELECT user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version`).Scan(&version, &tables)
	switch {
	case err != nil:
		err = fmt.Errorf("cannot open %s: %w", filepath.Join(dir, fileName), err)
	case version > Version:
		err = fmt.Errorf("%s has run format %d and this program reads up to %d; update rrbench", dir, version, Version)
	case version == 0 && tables > 0:
		err = fmt.Errorf("%s is another program's database; choose another folder", filepath.Join(dir, fileName))
	default:
		return &connection{db: db, version: version}, nil
	}
	return nil, errors.Join(err, db.Close())
}

func (c *connection) close() error { return errors.Join(c.db.Close(), os.RemoveAll(c.copyDir)) }
