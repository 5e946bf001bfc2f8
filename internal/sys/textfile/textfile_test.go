package textfile

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func write(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func zip(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	fmt.Fprint(w, text)
	w.Close()
	return out.String()
}

func TestLinesAreTheSameHoweverTheFileWasSaved(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("é\r\n\r\nb\r\n")
	for name, text := range map[string]string{
		"plain": "é\n\nb\n", "bom": "\ufeffé\r\n \r\nb", "joined": "é\n\n\ufeffb", "utf16": utf16, "zipped.GZ": zip("é\n\nb\n"),
	} {
		var got []string
		err := Lines(write(t, name, text), func(n int, line []byte) error {
			got = append(got, fmt.Sprintf("%d %s", n, line))
			return nil
		})
		if err != nil || !slices.Equal(got, []string{"1 é", "3 b"}) {
			t.Errorf("%s gives %q, %v", name, got, err)
		}
	}
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	var v struct {
		Frame int `json:"frame"`
	}
	for text, want := range map[string]string{
		"{\n\n\"frame\": \"x\"}":         `f:3: "frame": expected a whole number, found string`,
		"{\n\"frame\" 1}":                "f:2: not valid JSON",
		"{\n\"a\": \"caf\xe9\"}":         "f:2: not UTF-8",
		"[" + strings.Repeat("{},", 1e6): "f:1: past the limit of 500000 values",
		strings.Repeat("[", 1e6):         "f:1: not valid JSON",
	} {
		if err := JSON(write(t, "f", text), &v); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gives %v, want %q", text, err, want)
		}
	}
}

func TestLimitsHoldAfterUnzipping(t *testing.T) {
	path := write(t, "bomb.gz", zip("ok\n"+strings.Repeat("x", MaxLine+1)))
	if _, err := Read(path, 1<<20); err == nil || !strings.Contains(err.Error(), "limit of 1 MiB") {
		t.Errorf("Read gives %v", err)
	}
	if err := Lines(path, func(int, []byte) error { return nil }); err == nil || !strings.Contains(err.Error(), ":2: longer than") {
		t.Errorf("Lines gives %v", err)
	}
}
