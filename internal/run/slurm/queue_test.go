package slurm

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rrbench/internal/sys/expect"
)

// standIn puts a script in the place of one of Slurm's programs, and gives the file that lists its calls.
func standIn(t *testing.T, program, script string) (calls string) {
	needShell(t)
	dir := t.TempDir()
	t.Setenv("PATH", dir)
	if err := os.WriteFile(filepath.Join(dir, program), []byte("#!/bin/sh\necho \"$*\" >> \"$0.calls\"\n"+script), 0o755); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(dir, program+".calls")
}

func TestIdleAsksWhereTheJobsWereSent(t *testing.T) {
	standIn(t, "squeue", `case "$SQUEUE_PARTITION$*" in
"--clusters=busy --all"*) printf 'CLUSTER: busy\n7\n' ;;
"--clusters=quiet"*) echo 'CLUSTER: quiet' ;;
esac`)
	t.Setenv("SQUEUE_PARTITION", "mine")
	t.Setenv("SBATCH_CLUSTERS", "busy")
	for text, busy := range map[string]bool{"-M busy": true, "-Mbusy": true, "--cluster=busy": true, "-p gpu": true, "--clusters quiet": false} {
		err := Submission{Out: "out", Options: []Option{expect.Value(ParseOption(text))}}.Idle(t.Context())
		if (err != nil) != busy || busy && !strings.Contains(err.Error(), "scancel --clusters=busy") {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestTheMergeFollowsTheArrayToItsCluster(t *testing.T) {
	calls := standIn(t, "sbatch", "echo '7;b'")
	s := Submission{Out: filepath.Join(t.TempDir(), "out"), Options: []Option{{"--clusters=a,b"}}}
	_, _, err := s.Send(t.Context())
	if got := string(expect.Value(os.ReadFile(calls))); err != nil || !strings.Contains(got, "--clusters=b --dependency=afterany:7") {
		t.Errorf("sbatch got %s, %v", got, err)
	}
}
