// Command release builds a static rrbench for each platform, and packs it into dist/: with the manual, and as
// a Python wheel. Run it from the repository's root; arguments such as linux/amd64 choose platforms.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

var (
	platforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}
	files     = []string{"README.md", "LICENSE", "CHANGELOG.md"}
	folders   = []string{"docs", "examples"}
)

var (
	dist      = flag.String("out", "dist", "the folder to write to")
	onlyWheel = flag.Bool("wheel", false, "make only this machine's wheel")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	switch {
	case *onlyWheel:
		platforms = []string{runtime.GOOS + "/" + runtime.GOARCH}
	case flag.NArg() > 0:
		platforms = flag.Args()
	}
	if err := release(); err != nil {
		log.Fatal(err)
	}
}

func release() error {
	if err := os.MkdirAll(*dist, 0o755); err != nil {
		return err
	}
	var sums []byte
	save := func(name string, archive []byte, err error) error {
		if err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(*dist, name))
		return os.WriteFile(filepath.Join(*dist, name), archive, 0o644)
	}
	for _, platform := range platforms {
		if err := build(platform, save); err != nil {
			return fmt.Errorf("%s: %w", platform, err)
		}
	}
	if *onlyWheel {
		return nil
	}
	return os.WriteFile(filepath.Join(*dist, "SHA256SUMS"), sums, 0o644)
}

// unfused keeps multiplications and additions apart on arm64, as on amd64, so that the named suites come out the same.
const unfused = "-gcflags=all=-d=fmahash=qn"

func build(platform string, save func(name string, archive []byte, err error) error) error {
	stage, err := os.MkdirTemp("", "rrbench-release")
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage)

	system, arch, _ := strings.Cut(platform, "/")
	name := "rrbench-" + system + "-" + arch
	program, ending, pack := filepath.Join(stage, name, "rrbench"), ".tar.gz", packTar
	if system == "windows" {
		program, ending, pack = program+".exe", ".zip", packZip
	}
	compile := exec.Command("go", "build", "-trimpath", "-buildvcs=true", "-ldflags=-s -w", "-o", program, "./cmd/rrbench")
	compile.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch)
	if arch == "arm64" {
		compile.Args = slices.Insert(compile.Args, 2, unfused)
	}
	compile.Stderr = os.Stderr
	if err := compile.Run(); err != nil {
		return err
	}
	if err := save(wheel(platform, program)); err != nil || *onlyWheel {
		return err
	}
	if err := copyManual(filepath.Dir(program)); err != nil {
		return err
	}
	archive, err := pack(os.DirFS(stage))
	return save(name+ending, archive, err)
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
