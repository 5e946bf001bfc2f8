// Package physicstest finds MuJoCo for tests.
package physicstest

import (
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"rrbench/internal/sim/physics"
	"rrbench/internal/sys/expect"
)

// Settings use the Python package of this tree, for a test three folders below its root. It skips the test without MuJoCo.
func Settings(t testing.TB) physics.Settings {
	const needs = "from importlib.metadata import version; version('mujoco-core'), version('robosuite'), version('scipy')"
	if exec.Command("python3", "-c", needs).Run() != nil {
		t.Skip("python3 lacks the extra [mujoco]")
	}
	t.Setenv("PYTHONPATH", expect.Value(filepath.Abs("../../../python")))
	return physics.Settings{Python: "python3", Timeout: 5 * time.Minute}
}
