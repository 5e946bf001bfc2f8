package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"rrbench/internal/sys/expect"
)

func TestPipInstallsTheWheelWithItsProgram(t *testing.T) {
	if runtime.GOOS == "windows" || exec.Command("python3", "-m", "pip", "--version").Run() != nil {
		t.Skip("needs sh and pip")
	}
	t.Chdir("../..")
	dir := t.TempDir()
	program, site := filepath.Join(dir, "rrbench"), filepath.Join(dir, "site")
	expect.NoError(t, os.WriteFile(program, []byte("#!/bin/sh\necho started\n"), 0o644))
	name, archive, err := wheel(runtime.GOOS+"/"+runtime.GOARCH, program)
	expect.NoError(t, err)
	expect.NoError(t, os.WriteFile(filepath.Join(dir, name), archive, 0o644))
	const script = `python3 -m pip install --quiet --no-index --no-deps --target "$1" "$2" 2>"$1.log" || cat "$1.log"
		cd "$1" && python3 -c "import rrbench.physics.wire; print(rrbench.Method.__name__)" && bin/rrbench`
	if said, err := exec.Command("sh", "-c", script, "sh", site, filepath.Join(dir, name)).CombinedOutput(); err != nil || string(said) != "Method\nstarted\n" {
		t.Errorf("%v: %s", err, said)
	}
}
