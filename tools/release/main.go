// Command release builds a static rrbench for each platform, and packs it with the manual
// into dist/. Run it from the repository's root; arguments such as linux/amd64 choose platforms.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

var (
	platforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}
	files     = []string{"README.md", "LICENSE", "CHANGELOG.md"}
	folders   = []string{"docs", "examples"}
)

func main() {
	log.SetFlags(0)
	if len(os.Args) > 1 {
		platforms = os.Args[1:]
	}
	if err := release("dist"); err != nil {
		log.Fatal(err)
	}
}

func release(dist string) error {
	if err := os.MkdirAll(dist, 0o755); err != nil {
		return err
	}
	var sums []byte
	for _, platform := range platforms {
		name, archive, err := build(platform)
		if err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
		if err := os.WriteFile(filepath.Join(dist, name), archive, 0o644); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(dist, name))
	}
	return os.WriteFile(filepath.Join(dist, "SHA256SUMS"), sums, 0o644)
}

func build(platform string) (name string, archive []byte, err error) {
	stage, err := os.MkdirTemp("", "rrbench-release")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)

	system, arch, _ := strings.Cut(platform, "/")
	name = "rrbench-" + system + "-" + arch
	dir := filepath.Join(stage, name)
	compile := exec.Command("go", "build", "-trimpath", "-buildvcs=true", "-ldflags=-s -w", "-o", dir+string(filepath.Separator), "./cmd/rrbench")
	compile.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch)
	compile.Stderr = os.Stderr
	if err := errors.Join(compile.Run(), copyManual(dir)); err != nil {
		return "", nil, err
	}
	if system == "windows" {
		archive, err = packZip(os.DirFS(stage))
		return name + ".zip", archive, err
	}
	archive, err = packTar(os.DirFS(stage))
	return name + ".tar.gz", archive, err
}

func copyManual(dir string) error {
	var errs []error
	for _, folder := range folders {
		errs = append(errs, os.CopyFS(filepath.Join(dir, folder), os.DirFS(folder)))
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		errs = append(errs, err, os.WriteFile(filepath.Join(dir, file), text, 0o644))
	}
	return errors.Join(errs...)
}

func packZip(content fs.FS) ([]byte, error) {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	err := errors.Join(w.AddFS(content), w.Close())
	return out.Bytes(), err
}

func packTar(content fs.FS) ([]byte, error) {
	var out bytes.Buffer
	zipped := gzip.NewWriter(&out)
	w := tar.NewWriter(zipped)
	err := errors.Join(w.AddFS(content), w.Close(), zipped.Close())
	return out.Bytes(), err
}
