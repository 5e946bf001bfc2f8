package execution

import (
	"bytes"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/task"
	"rrbench/internal/family"
	"rrbench/internal/sim/physics/physicstest"
	"rrbench/internal/sys/expect"
)

func inMuJoCo(t *testing.T, server string) *Track {
	settings := physicstest.Settings(t)
	settings.Server = server
	return &Track{Physics: &settings, Policy: "scripted", Copies: 1}
}

func TestTruePlansSucceedInMuJoCoAndReplay(t *testing.T) {
	data := home(t)
	d := expect.Value(dataset.Open(data))
	cells, _ := rig{data: data, track: inMuJoCo(t, "")}.play(t, "list", "chill", "shelve", "tidy", "eggs", "visit")
	for _, c := range cells {
		c.expect(t, "done")
		replay := expect.Value(c.Replay(d))
		last := replay.Journal().Frames - 1
		pictures := expect.Value(replay.JPEG(t.Context(), journal.Wrist, 0, last/2))
		if state := expect.Value(replay.State(last)); state.Arm == nil || bytes.Equal(pictures[0], pictures[1]) {
			t.Errorf("%s: the replay has no arm, or stands still", c.ID.Query)
		}
	}
}

func TestACellWithNoPlanIsMeasuredInMuJoCo(t *testing.T) {
	track := inMuJoCo(t, "")
	track.Open = true
	c := rig{data: home(t), track: track, model: says("navigate kitchen/countertop/ladle", "pick ladle", "done")}.one(t, "ladle")
	if c.verdict() != "done" || c.Scores["spl"] < 0.5 {
		t.Errorf("%v: %s", c.Scores, c.story())
	}
}

// standIn starts a policy server with a fault, and gives its address.
func standIn(t *testing.T, fault string) (address string, stop func()) {
	if exec.Command("python3", "-c", "import openpi_client.websocket_client_policy").Run() != nil {
		t.Skip("python3 has no openpi-client")
	}
	server := exec.Command("python3", filepath.Join("testdata", "policy.py"), fault)
	out := expect.Value(server.StdoutPipe())
	expect.NoError(t, server.Start())
	stop = func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	}
	t.Cleanup(stop)
	var port int
	expect.Value(fmt.Fscan(out, &port))
	return fmt.Sprint("ws://127.0.0.1:", port), stop
}

func TestAPolicyServerMovesTheArm(t *testing.T) {
	data := home(t)
	for fault, want := range map[string]string{"none": "ok", "idle": "failed"} {
		address, _ := standIn(t, fault)
		c := rig{data: data, track: inMuJoCo(t, address), model: says("navigate bedroom/bed/egg", "pick egg", "abort")}.one(t, "eggs")
		if c.Status != task.OK || string(c.Turns[1].Outcome.Result) != want {
			t.Errorf("%s: %s", fault, c.story())
		}
	}
}

func TestAFaultyPolicyServerIsInfrastructure(t *testing.T) {
	data := home(t)
	for fault, want := range map[string]string{"close": "ConnectionClosed", "raise": "out of memory", "shape": "(10, 7)"} {
		address, _ := standIn(t, fault)
		c := rig{data: data, track: inMuJoCo(t, address)}.one(t, "eggs")
		if c.Scores != nil || c.Labels["cause"] != "infrastructure" || !strings.Contains(c.Error, want) {
			t.Errorf("%s: %s", fault, c.story())
		}
	}
}

func TestADeadPolicyServerStopsTheRun(t *testing.T) {
	address, stop := standIn(t, "none")
	stop()
	track := inMuJoCo(t, address)
	track.Families = family.All
	defer track.Close()
	err := rig{data: home(t)}.execute(t, track, filepath.Join(t.TempDir(), "run"), "eggs")
	if err == nil || !strings.Contains(err.Error(), "the policy server at "+address) {
		t.Error(err)
	}
}

func TestASlowPolicyServerIsInfrastructure(t *testing.T) {
	address, _ := standIn(t, "hang")
	track := inMuJoCo(t, address)
	track.Physics.Timeout = 300 * time.Millisecond
	c := rig{data: home(t), track: track}.one(t, "eggs")
	if c.Scores != nil || c.Labels["cause"] != "infrastructure" || !strings.Contains(c.Error, "gave no answer") {
		t.Error(c.story())
	}
}
