//go:build unix

package child

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"
)

func start(t *testing.T, command string, timeout time.Duration) *Process {
	p, err := Start(command, timeout)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Close)
	return p
}

func TestMessagesGoBackAndForth(t *testing.T) {
	p := start(t, "cat", time.Minute)
	for _, sent := range []string{"two\nlines", strings.Repeat("long", 4000)} {
		var got string
		if err := p.Call(t.Context(), sent, &got); err != nil || got != sent {
			t.Fatalf("got %.20q, %v", got, err)
		}
	}
}

func TestFailuresSayWhatHappened(t *testing.T) {
	for command, want := range map[string]string{
		"read x; echo oops >&2; exit 3":  "(exit status 3); its last words: oops",
		"no-such-program-here":           "not found",
		"read x; echo loading; sleep 60": `printed "loading", which is not a message`,
		"read x; cat /dev/zero":          "more than 16 MB",
	} {
		if err := start(t, command, time.Minute).Call(t.Context(), 1, new(int)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", command, err)
		}
	}
}

func TestAProgramThatReadsNothingTimesOut(t *testing.T) {
	err := start(t, "sleep 60 & sleep 60", 50*time.Millisecond).Call(t.Context(), strings.Repeat("x", 1<<20), new(int))
	if !errors.Is(err, ErrTimeout) {
		t.Errorf("got %v", err)
	}
}

func TestCancellingEndsTheWait(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := start(t, "sleep 60", time.Hour).Call(ctx, 1, new(int)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestKeysAreWithheld(t *testing.T) {
	for _, name := range []string{"OPENAI_API_KEY", "ANTHROPIC_AUTH_TOKEN", "GEMINI_API_KEY", "AWS_SECRET_ACCESS_KEY", "my_apikey", "OPENAI_BASE_URL"} {
		t.Setenv(name, "made-up-secret")
	}
	t.Setenv("GATEWAY", "http://me:made-up-secret@127.0.0.1")
	t.Setenv("TOKENIZERS_PARALLELISM", "made-up-setting")
	var got string
	err := start(t, `read x; echo "\"$(env | grep made-up- | tr '\n' ' ')\""`, time.Minute).Call(t.Context(), 1, &got)
	if err != nil || got != "TOKENIZERS_PARALLELISM=made-up-setting " {
		t.Errorf("the program saw %q, %v", got, err)
	}
}
