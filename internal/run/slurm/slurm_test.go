package slurm

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"rrbench/internal/run/runner"
)

func needShell(t testing.TB) {
	if _, err := exec.LookPath("/bin/sh"); err != nil {
		t.Skip("needs a POSIX shell")
	}
}

func FuzzArgumentsStayText(f *testing.F) {
	needShell(f)
	for _, seed := range []string{"", "it's", `"$(echo x)" ; \`, "`echo x`\n#SBATCH --wrap=x", "* ~ é", "'\\''"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, arg string) {
		if strings.Contains(arg, "\x00") {
			t.Skip("no argument can hold a NUL")
		}
		if got, err := exec.Command("/bin/sh", "-c", "printf '<%s>' "+quote(arg, "end")).Output(); err != nil || string(got) != "<"+arg+"><end>" {
			t.Errorf("got %q, %v", got, err)
		}
	})
}

func TestUnfinishedShardsShareWhatIsLeft(t *testing.T) {
	needShell(t)
	s := Submission{Program: "echo", Out: "out", Command: []string{"run"}, MaxCost: 10, Parallel: 2,
		Shards: []runner.Standing{{Finished: true, Spent: 3}, {Spent: 1}, {}}}
	script, err := s.Script()
	if err != nil || s.indices() != "1,2%2" {
		t.Fatal(err, s.indices())
	}
	for task, want := range map[string]string{"1": "--shard=1/3 --out=out.shards/1 --max-cost=4 ", "2": "--shard=2/3 --out=out.shards/2 --max-cost=3 "} {
		cmd := exec.Command("/bin/sh", "-c", script)
		cmd.Env = append(os.Environ(), "SLURM_ARRAY_TASK_ID="+task)
		if got, _ := cmd.Output(); !strings.Contains(string(got), want) {
			t.Errorf("task %s ran %q, want %q", task, got, want)
		}
	}
	s.MaxCost = 4
	if _, err := s.Script(); err == nil {
		t.Error("a spent cap was sent")
	}
}

func TestTheCapOfAnEarlierSubmissionHolds(t *testing.T) {
	s := Submission{Merged: runner.Standing{Spent: 4}, Shards: []runner.Standing{{MaxCost: 9, Spent: 1}, {MaxCost: 7}, {}}}
	s.MaxCost = s.EarlierCap()
	if share, err := s.share(); err != nil || share != 1 {
		t.Errorf("%v: each shard may add $%v", err, share)
	}
}

func TestOptions(t *testing.T) {
	for text, want := range map[string]Option{
		"--gres=gpu:1": {"--gres=gpu:1"}, "-p gpu": {"-p", "gpu"}, "--comment=a b": {"--comment=a b"},
		"job.sh": nil, "--": nil, "": nil, "--array=1-2": nil, "-Jname": nil,
	} {
		if got, _ := ParseOption(text); !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	if !(Option{"--gres=gpu:1"}).asksForResources() || (Option{"-A", "lab"}).asksForResources() {
		t.Error("the merge would get the wrong options")
	}
}

func TestServeRefusesAStrangerAndNoticesADeadServer(t *testing.T) {
	needShell(t)
	other := httptest.NewServer(http.NotFoundHandler())
	base, _ := url.Parse(other.URL)
	if _, err := Serve(t.Context(), "sleep 60", *base, io.Discard); err == nil || !strings.Contains(err.Error(), "another server") {
		t.Errorf("with the port taken: %v", err)
	}
	other.Close()
	if _, err := Serve(t.Context(), "exit 3", *base, io.Discard); err == nil || !strings.Contains(err.Error(), "ended before") {
		t.Errorf("with a command that ends: %v", err)
	}
}
