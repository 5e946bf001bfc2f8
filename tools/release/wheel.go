package main

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"
)

// wheelTags name each platform as pip does. A static program runs with any C library.
var wheelTags = map[string][]string{
	"linux/amd64":   {"manylinux2014_x86_64", "musllinux_1_1_x86_64"},
	"linux/arm64":   {"manylinux2014_aarch64", "musllinux_1_1_aarch64"},
	"darwin/amd64":  {"macosx_12_0_x86_64"},
	"darwin/arm64":  {"macosx_12_0_arm64"},
	"windows/amd64": {"win_amd64"},
	"windows/arm64": {"win_arm64"},
}

var versionLine = regexp.MustCompile(`(?m)^Version: (\S+)`)

// wheel packs the Python package with a platform's program, which pip puts on the PATH.
func wheel(platform, program string) (name string, archive []byte, err error) {
	metadata, err := os.ReadFile("python/PKG-INFO")
	if err != nil {
		return "", nil, err
	}
	tags := wheelTags[platform]
	if tags == nil {
		return "", nil, fmt.Errorf("no wheel is made for %s", platform)
	}
	release := "rrbench-" + string(versionLine.FindSubmatch(metadata)[1])
	info := release + ".dist-info/"
	sources := map[string]string{release + ".data/scripts/" + filepath.Base(program): program, info + "LICENSE": "LICENSE", "rrbench/py.typed": "python/rrbench/py.typed"}
	modules, _ := filepath.Glob("python/rrbench/*.py") // the patterns are valid
	nested, _ := filepath.Glob("python/rrbench/*/*.py")
	for _, module := range append(modules, nested...) {
		sources[strings.TrimPrefix(filepath.ToSlash(module), "python/")] = module
	}
	contents := map[string][]byte{info + "METADATA": metadata, info + "WHEEL": []byte("Wheel-Version: 1.0\nGenerator: rrbench\nRoot-Is-Purelib: false\n")}
	contents[info+"entry_points.txt"] = []byte("[inspect_ai]\nrrbench = rrbench.inspect_task\n")
	for _, tag := range tags {
		contents[info+"WHEEL"] = fmt.Appendf(contents[info+"WHEEL"], "Tag: py3-none-%s\n", tag)
	}
	for path, source := range sources {
		contents[path], err = os.ReadFile(source)
		if err != nil {
			return "", nil, err
		}
	}
	contents[info+"RECORD"] = record(contents, info+"RECORD")
	archive, err = zipFiles(contents)
	return release + "-py3-none-" + strings.Join(tags, ".") + ".whl", archive, err
}

func record(contents map[string][]byte, own string) (lines []byte) {
	for _, path := range slices.Sorted(maps.Keys(contents)) {
		sum := sha256.Sum256(contents[path])
		lines = fmt.Appendf(lines, "%s,sha256=%s,%d\n", path, base64.RawURLEncoding.EncodeToString(sum[:]), len(contents[path]))
	}
	return append(lines, own+",,\n"...)
}

func zipFiles(contents map[string][]byte) ([]byte, error) {
	files := fstest.MapFS{}
	for path, content := range contents {
		files[path] = &fstest.MapFile{Data: content, Mode: 0o644}
		if strings.Contains(path, ".data/scripts/") {
			files[path].Mode = 0o755
		}
	}
	return packZip(files)
}
