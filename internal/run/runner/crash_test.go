package runner_test

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"rrbench/internal/model"
	"rrbench/internal/run/runner"
	"rrbench/internal/run/store"
	"rrbench/internal/sys/expect"
)

// With these set, the test binary is a run that logs each call as it is made.
const childOut, childData = "RRBENCH_TEST_OUT", "RRBENCH_TEST_DATA"

// With this too, it has that cap, and no call of its ever ends.
const childCap = "RRBENCH_TEST_CAP"

func childConfig(data, out string) runner.Config {
	c := baseConfig(data, out)
	c.Methods = runner.List[string]{"none", "summary", "tracker"}
	return c
}

func child(out string) int {
	c := childConfig(os.Getenv(childData), out)
	capped := c.MaxCost.Set(os.Getenv(childCap)) == nil
	s := server{spoil: func(_ context.Context, req model.Request, r model.Reply) (model.Reply, error) {
		fmt.Println(store.KeyOf("", req))
		if capped {
			time.Sleep(time.Hour)
		}
		time.Sleep(rand.N(2 * time.Millisecond))
		return r, nil
	}}
	if err := s.execute(context.Background(), c); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return 0
}

func startChild(out string, command ...string) *exec.Cmd {
	command = append(command, os.Args[0])
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Env = append(os.Environ(), childOut+"="+out, childData+"="+data)
	return cmd
}

// killer kills a process a random moment after it has logged some lines.
type killer struct {
	cmd   *exec.Cmd
	after int
	delay time.Duration
	log   bytes.Buffer
}

func (k *killer) Write(p []byte) (int, error) {
	if k.after -= bytes.Count(p, []byte("\n")); k.after <= 0 {
		time.Sleep(k.delay)
		_ = k.cmd.Process.Kill()
	}
	return k.log.Write(p)
}

func TestARunKilledTwentyTimesEqualsAnUnbrokenOne(t *testing.T) {
	var s server
	unbroken := childConfig(data, filepath.Join(t.TempDir(), "unbroken"))
	s.finish(t, unbroken)

	out, rng := filepath.Join(t.TempDir(), "killed"), rand.New(rand.NewPCG(1, 2))
	madeIn, repeats := map[string]int{}, map[int]int{}
	for life := 1; life <= 21; life++ {
		cmd := startChild(out)
		k := &killer{cmd: cmd, after: 1 + rng.IntN(10), delay: time.Duration(rng.IntN(2000)) * time.Microsecond}
		if life == 21 {
			k.after = 1 << 30
		}
		cmd.Stdout, cmd.Stderr = k, os.Stderr
		expect.NoError(t, cmd.Start())
		if life <= 3 { // while it starts, plans and makes its file
			time.Sleep(time.Duration(rng.IntN(60)) * time.Millisecond)
			_ = cmd.Process.Kill()
		}
		if err := cmd.Wait(); (err == nil) != (life == 21) {
			t.Fatalf("life %d ended with %v", life, err)
		}
		for key := range strings.FieldsSeq(k.log.String()) {
			if earlier := madeIn[key]; earlier > 0 {
				repeats[earlier]++
			}
			madeIn[key] = life
		}
	}
	for life, n := range repeats {
		if n > unbroken.Concurrency || life == 21 {
			t.Errorf("%d calls of life %d were made again, and at most %d were in flight", n, life, unbroken.Concurrency)
		}
	}
	if exported(t, out) != exported(t, unbroken.Out) {
		t.Error("the rows differ from an unbroken run's")
	}
	t.Logf("%d calls, repeated by life: %v", len(madeIn), repeats)
}

func TestCallsInFlightAtAKillCountAgainstTheCap(t *testing.T) {
	out, cents := filepath.Join(t.TempDir(), "killed"), 0
	for range 6 {
		cmd := startChild(out)
		cmd.Env = append(cmd.Env, childCap+"=0.045")
		k := &killer{cmd: cmd, after: 1, delay: 10 * time.Millisecond}
		cmd.Stdout = k
		_ = cmd.Run() // it is killed, or stops at the cap
		cents += strings.Count(k.log.String(), "\n")
	}
	if notes := strings.Join(load(t, out).Notes, " "); cents == 0 || cents > 4 || !strings.Contains(notes, "up to $0.04") {
		t.Errorf("%d calls of a cent were sent, and the notes say %q", cents, notes)
	}
}

func TestAFullDiskLeavesARunThatResumes(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("needs sh, to limit the size of files")
	}
	var s server
	unbroken := childConfig(data, filepath.Join(t.TempDir(), "unbroken"))
	writers, readers := s.finish(t, unbroken)
	for _, blocks := range []int{1, 60, 2000} { // before the file, within the plan, and among the calls
		out := filepath.Join(t.TempDir(), "full")
		var stderr bytes.Buffer
		cmd := startChild(out, "sh", "-c", fmt.Sprintf(`ulimit -f %d && exec "$0"`, blocks))
		cmd.Stderr = &stderr
		log, err := cmd.Output()
		if message := stderr.String(); err == nil || !strings.Contains(message, "make room") || strings.Count(message, "\n") != 1 {
			t.Fatalf("%d blocks: %v, saying %q", blocks, err, message)
		}
		moreWriters, moreReaders := s.finish(t, childConfig(data, out))
		twice := bytes.Count(log, []byte("\n")) + len(moreWriters) + len(moreReaders) - len(writers) - len(readers)
		if twice > unbroken.Concurrency || exported(t, out) != exported(t, unbroken.Out) {
			t.Errorf("%d blocks: %d calls were paid for twice, or the rows differ", blocks, twice)
		}
	}
}
