//go:build unix

package plugin

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rrbench/internal/memory/method"
	"rrbench/internal/model"
)

// program is a plug-in in shell, given the branches of a case on each message.
func program(t *testing.T, branches string, timeout float64) *Method {
	script := `while read -r line; do case "$line" in *'"hello"'*) echo '{"protocol":1}';; ` + branches + ` esac; done`
	m, _ := Open(t.Context(), script, method.Kit{Pictures: 8}, Settings{Timeout: timeout, Processes: 1})
	t.Cleanup(func() { m.Close() })
	return m
}

type pictureSource struct{}

func (pictureSource) JPEG(context.Context, model.Picture) ([]byte, error) { return []byte("jpeg"), nil }

func windowAt(frame int) method.Window {
	return method.Window{Pictures: []model.Picture{{Frame: frame}}, PictureSource: pictureSource{},
		Ask: func(_ context.Context, call method.Call, out any) (bool, error) {
			return true, json.Unmarshal([]byte(`"heard `+strings.Repeat("a", len(call.Kept))+`"`), out)
		}}
}

func TestAsksAreAnsweredAndStatesCarried(t *testing.T) {
	m := program(t, `*'"heard a",["anBlZw=="]'*) echo '{"state":2,"keep":[5,9],"text":"two"}';;
		*'"heard a"'*) echo '{"pixels":[9]}';;
		*'"write"'*'"state":1'*) echo '{"ask":{"instruction":"Look.","kept":[5]}}';;
		*'"write"'*) echo '{"state":1,"keep":[5]}';;
		*'"state":2'*) echo '{"text":"there","pictures":[{"frame":5,"caption":"it"}]}';;`, 60)
	var states []method.State
	for _, frame := range []int{5, 9} {
		s, err := m.Write(t.Context(), states, windowAt(frame))
		if err != nil {
			t.Fatal(err)
		}
		states = append(states, s)
	}
	r, err := m.Recall(t.Context(), states, method.Query{})
	if err != nil || r.Text != "there" || len(r.Pictures) != 1 || r.Pictures[0].Frame != 5 || m.Text(states) != "two" {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestAnAskBesideANullStateIsServed(t *testing.T) {
	m := program(t, `*'"heard '*) echo '{"ask":null,"pixels":null,"state":"noted"}';;
		*'"write"'*) echo '{"ask":{"instruction":"Look."},"pixels":null,"state":null}';;`, 60)
	if s, err := m.Write(t.Context(), nil, windowAt(5)); err != nil || m.Text([]method.State{s}) != `"noted"` {
		t.Errorf("got %s, %v", s, err)
	}
}

func TestAFaultFailsOneWindowAndTheNextWorks(t *testing.T) {
	for fault, want := range map[string]string{
		"exit 4":                                 "exit status 4",
		"sleep 60":                               "gave no answer",
		`echo '{"state":1}'; echo '{"state":1}'`: "exactly one line",
		"echo rubbish":                           "not a message",
		"echo '{}'":                              `none of "state"`,
		`echo '{"state":1,"keep":[777]}'`:        "frame 777",
		`echo '{"ask":{"instruction":""}}'`:      "more than 16 times",
	} {
		m := program(t, `*'"frame":13'*) `+fault+`;; *) echo '{"state":1}';;`, 2)
		if _, err := m.Write(t.Context(), nil, windowAt(13)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", fault, err)
		}
		if _, err := m.Write(t.Context(), nil, windowAt(14)); err != nil {
			t.Errorf("after %s: %v", fault, err)
		}
	}
}

func TestAProgramThatOnlyCrashesIsGivenUpWithItsCause(t *testing.T) {
	starts := filepath.Join(t.TempDir(), "starts")
	m := program(t, `*) echo >> '`+starts+`'; echo no such key >&2; exit 1;;`, 60)
	for range 3 * patience {
		_, err := m.Recall(t.Context(), nil, method.Query{})
		if err == nil || !strings.Contains(err.Error(), "no such key") {
			t.Fatalf("got %v", err)
		}
	}
	if lines, _ := os.ReadFile(starts); len(lines) != patience {
		t.Errorf("it was started %d times", len(lines))
	}
}

func TestRecallIsLimitedToKeptPictures(t *testing.T) {
	m := program(t, `*'"write"'*) echo '{"state":1}';; *) echo '{"text":"","pictures":[{"frame":5}]}';;`, 60)
	s, _ := m.Write(t.Context(), nil, windowAt(5))
	if _, err := m.Recall(t.Context(), []method.State{s}, method.Query{}); err == nil || !strings.Contains(err.Error(), "frame 5") {
		t.Errorf("got %v", err)
	}
}

func TestAProgramCannotCarryAQuestionToItsWriter(t *testing.T) {
	m := program(t, `*'"recall"'*) asked=yes; echo '{"text":""}';; *) echo "{\"state\":\"${asked:-no}\"}";;`, 60)
	if _, err := m.Recall(t.Context(), nil, method.Query{}); err != nil {
		t.Fatal(err)
	}
	if s, err := m.Write(t.Context(), nil, windowAt(5)); err != nil || m.Text([]method.State{s}) != `"no"` {
		t.Errorf("got %s, %v", s, err)
	}
}

func FuzzWritten(f *testing.F) {
	f.Add(`{"ask":{"instruction":"Look.","kept":[5],"schema":{"type":"object"}}}`)
	f.Add(`{"pixels":[5,-1]}`)
	f.Fuzz(func(t *testing.T, line string) {
		var message written
		if json.Unmarshal([]byte(line), &message) != nil {
			return
		}
		w := windowAt(5)
		if reply, err := serve(t.Context(), message, w, album{shown: w.Pictures, pixels: w.PictureSource}); err == nil {
			if _, err := json.Marshal(reply); err != nil {
				t.Errorf("the reply cannot be sent: %v", err)
			}
		}
	})
}

func TestAProcessHoldsOnlySoManyMemories(t *testing.T) {
	loads := filepath.Join(t.TempDir(), "loads")
	m := program(t, `*'"load"'*) echo "$line" >>`+loads+`; echo '{}';; *) echo '{"text":""}';;`, 60)
	m.Snapshots = true
	for memory := range int64(mostHeld + 1) {
		if _, err := m.Recall(t.Context(), []method.State{&state{State: json.RawMessage("1")}}, method.Query{Memory: memory}); err != nil {
			t.Fatal(err)
		}
	}
	sent, _ := os.ReadFile(loads)
	if emptied := `"keep":0,"states":[]`; strings.Count(string(sent), emptied) != 1 || !strings.Contains(string(sent), `"memory":0,`+emptied) {
		t.Errorf("only the first memory must be emptied:\n%s", sent)
	}
}

func FuzzRecalled(f *testing.F) {
	f.Add(`{"text":"A mug.","guide":"read","pictures":[{"frame":5,"crop":[0,0.5,0.5,1]}]}`)
	f.Add(`{"answer":{"abstain":true},"pictures":[{"frame":6}]}`)
	f.Fuzz(func(t *testing.T, line string) {
		var message recalled
		if json.Unmarshal([]byte(line), &message) != nil {
			return
		}
		r, _ := new(Method).conclude(message, album{shown: windowAt(5).Pictures})
		for _, p := range r.Pictures {
			if p.Frame != 5 {
				t.Errorf("frame %d was never shown", p.Frame)
			}
		}
	})
}
