// Package textfile reads text as people save it, and writes files whole or not at all.
package textfile

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxLine is the longest line that Lines accepts, and MaxJSON the largest file that JSON does.
const (
	MaxLine = 16 << 20
	MaxJSON = 64 << 20
)

// read hands over the file as UTF-8 without a byte order mark, unzipped if it is named .gz.
func read(path string, use func(io.Reader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder, and a file is wanted", path)
	}
	var r io.Reader = file
	if strings.EqualFold(filepath.Ext(path), ".gz") {
		r, err = gzip.NewReader(file)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	return use(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
}

// Read gives a whole file of at most limit bytes, with "\n" line ends.
func Read(path string, limit int64) (text []byte, err error) {
	err = read(path, func(r io.Reader) error {
		text, err = io.ReadAll(io.LimitReader(r, limit+1))
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		if int64(len(text)) > limit {
			return fmt.Errorf("%s: larger than the limit of %s", path, size(limit))
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	text = bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	return bytes.ReplaceAll(text, []byte("\r"), []byte("\n")), nil
}

// Lines calls use for each line that is not blank, trimmed and numbered from 1. The bytes are
// valid only during the call. An error comes back with the path and line before it.
func Lines(path string, use func(n int, line []byte) error) error {
	return read(path, func(r io.Reader) error {
		lines := bufio.NewScanner(r)
		lines.Buffer(make([]byte, 64<<10), MaxLine)
		n := 1
		for ; lines.Scan(); n++ {
			// Joining files with cat leaves their byte order marks in the middle.
			if line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff"))); len(line) > 0 {
				if err := use(n, line); err != nil {
					if line[0] == '[' {
						err = errors.New("expected one JSON object a line, found a list: `jq -c '.[]'` converts it")
					}
					return fmt.Errorf("%s:%d: %w", path, n, err)
				}
			}
		}
		if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
			return fmt.Errorf("%s:%d: longer than the limit of %s a line", path, n, size(MaxLine))
		} else if err != nil {
			return fmt.Errorf("%s:%d: %w", path, n, err)
		}
		return nil
	})
}

func size(n int64) string {
	if n < 1<<20 {
		return fmt.Sprintf("%d KiB", n>>10)
	}
	return fmt.Sprintf("%d MiB", n>>20)
}

// WriteAtomic replaces a file in one step, so that a crash leaves the old one or the new.
func WriteAtomic(path string, data []byte) error {
	return StreamAtomic(path, func(w io.Writer) error {
		if _, err := w.Write(data); err != nil {
			return fmt.Errorf("writing %s: %w", path, err)
		}
		return nil
	})
}

// StreamAtomic is WriteAtomic for what does not fit in memory.
func StreamAtomic(path string, fill func(io.Writer) error) error {
	file, err := os.CreateTemp(filepath.Dir(path), ".partial-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if err := fill(file); err != nil {
		return err
	}
	if err := errors.Join(file.Chmod(0o644), file.Sync(), file.Close()); err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return os.Rename(file.Name(), path)
}
