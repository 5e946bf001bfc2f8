package cli

import (
	"log"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"rrbench/internal/model/modeltest"
	"rrbench/internal/run/slurm/slurmtest"
)

// relay is the program "relay PORT URL": a task's own server, which passes calls on to the test's.
func relay() {
	target, err := url.Parse(os.Args[2])
	if err == nil {
		err = http.ListenAndServe("127.0.0.1:"+os.Args[1], httputil.NewSingleHostReverseProxy(target))
	}
	log.Fatal(err)
}

func TestShardsThroughSlurmMergeToOneRun(t *testing.T) {
	slurmtest.Start(t)
	t.Chdir(t.TempDir())
	t.Setenv("OPENAI_API_KEY", "")
	var refusals atomic.Int64
	server := modeltest.Start(func(c modeltest.Call) modeltest.Answer {
		if refusals.Add(-1) >= 0 {
			return modeltest.Answer{Fault: modeltest.Raw(http.StatusBadRequest, "not now")}
		}
		return modeltest.Fitting(c)
	})
	defer server.Close()

	const data, out = "it's $(touch hit) data", `50% "of" ;runs`
	mustRun(t, "generate", "--out="+data, "--contexts=4", "--family=find")
	job := []string{"run", "--data", data, "--model=openai/tiny", "--method=log,uniform", "--max-cost=5", "--set=profile.price={input: 1, output: 2}"}
	mustRun(t, append(job, "--out=single", "--base-url="+server.URL("openai"))...)
	calls := len(server.Calls())

	submit := func(want string) {
		t.Helper()
		args := slices.Concat([]string{"submit", "--shards=4", "--sbatch=-p test", "--sbatch=--cpus-per-task=1",
			"--server=relay {port} " + server.URL("gemini"), "--"}, job, []string{"--out", out, "--base-url=http://127.0.0.1:{port}/v1"})
		if said, _ := exec.Command("rrbench", args...).CombinedOutput(); !strings.Contains(string(said), want) {
			logs, _ := filepath.Glob("*.shards/*.log")
			for _, name := range logs {
				text, _ := os.ReadFile(name)
				t.Logf("%s:\n%s", name, text)
			}
			t.Fatalf("submit said %q, want %q", said, want)
		}
	}
	refusals.Store(1)
	slurmtest.SetPartition(t, "DOWN")
	submit("runs 4 of 4 shards")
	t.Setenv("SQUEUE_STATES", "RUNNING")
	submit("still in the queue")
	t.Setenv("SQUEUE_STATES", "PENDING,RUNNING,COMPLETING")
	slurmtest.SetPartition(t, "UP")
	slurmtest.Drain(t)
	submit("runs 1 of 4 shards")
	slurmtest.Drain(t)

	if single, merged := mustRun(t, "results", "single", "--format=jsonl"), mustRun(t, "results", out, "--format=jsonl"); merged != single {
		t.Errorf("the merged rows differ:\n%.600s\nfrom\n%.600s", merged, single)
	}
	submit("Every shard is finished")
	if got := len(server.Calls()) - calls; got != calls+1 {
		t.Errorf("the shards made %d calls, want the single run's %d and the refused one", got, calls)
	}
	if _, err := os.Stat("hit"); err == nil {
		t.Error("a shell read an argument")
	}
}
