package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"rrbench": func() { os.Exit(Main()) }, "relay": relay})
}

// TestScripts runs each file of testdata/scripts as one scenario in a fresh folder.
func TestScripts(t *testing.T) { testscript.Run(t, scenarios("testdata/scripts")) }

func scenarios(dir string) testscript.Params {
	return testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Setenv("RRBENCH_CACHE", filepath.Join(env.WorkDir, ".cache"))
			env.Setenv("RRBENCH_TESTDATA", os.Getenv("RRBENCH_TESTDATA"))
			env.Values[serverKey{}] = new(atomic.Value)
			examples, err := filepath.Abs("../../examples")
			env.Setenv("EXAMPLES", examples)
			env.Setenv("PACKAGE", filepath.Join(examples, "..", "python"))
			return err
		},
		Condition: func(name string) (bool, error) {
			if name == "testdata" {
				return os.Getenv("RRBENCH_TESTDATA") != "", nil
			}
			if name == "pandas" {
				return exec.Command("python3", "-c", "import pandas").Run() == nil, nil
			}
			return false, fmt.Errorf("unknown condition %q", name)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"serve": serve, "status": status},
	}
}

// status runs "status N command..." and requires exit status N.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}
