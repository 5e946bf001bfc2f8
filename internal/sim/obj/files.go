package obj

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"path"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxFile = 128 << 20

// ReadFile refuses a file of more than 128 MiB, whatever an archive claims of its size.
func ReadFile(folder fs.FS, name string) ([]byte, error) {
	if !fs.ValidPath(name) {
		return nil, fmt.Errorf("%s lies outside the model's folder or archive", name)
	}
	file, err := folder.Open(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is missing", name)
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxFile+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(content) > maxFile {
		return nil, fmt.Errorf("%s is larger than %d MiB", name, maxFile>>20)
	}
	return content, nil
}

// beside resolves a path that is written in another file.
func beside(file, written string) string {
	written = strings.ReplaceAll(written, `\`, "/")
	if path.IsAbs(written) {
		return written
	}
	return path.Join(path.Dir(file), written)
}

// statements calls use with the keyword, in lower case, and the rest of each line that is no comment.
func statements(folder fs.FS, name string, use func(keyword, rest string) error) error {
	content, err := ReadFile(folder, name)
	if err != nil {
		return err
	}
	content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	number, continued := 0, ""
	for text := range bytes.Lines(content) {
		number++
		line := strings.TrimSpace(continued + string(text))
		if start, ok := strings.CutSuffix(line, `\`); ok && len(line) < 1<<16 {
			continued = start + " "
			continue
		}
		continued = ""
		keyword, rest, _ := strings.Cut(strings.ReplaceAll(line, "\t", " "), " ")
		if err := use(strings.ToLower(keyword), strings.TrimSpace(rest)); err != nil {
			return fmt.Errorf("%s:%d: %w", name, number, err)
		}
	}
	return nil
}

// fields splits what stands before any comment.
func fields(text string) []string {
	text, _, _ = strings.Cut(text, "#")
	return strings.Fields(text)
}

// numbers reads the first three numbers of a statement, of which some must be there.
func numbers(text string, least int) (n [3]float64, err error) {
	const largest = 1e9
	words := fields(text)
	if len(words) < least {
		return n, fmt.Errorf("has %d of %d numbers", len(words), least)
	}
	for i, word := range words[:min(len(words), len(n))] {
		n[i], err = strconv.ParseFloat(word, 64)
		if sane := math.Abs(n[i]) < largest; err != nil || !sane {
			return n, fmt.Errorf("%.20q is not a number below %g", word, largest)
		}
	}
	return n, nil
}
