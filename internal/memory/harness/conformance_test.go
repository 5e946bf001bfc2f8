package harness_test

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"rrbench/internal/core/journal"
	"rrbench/internal/memory/harness"
	"rrbench/internal/model"
)

func TestReadersGetTheSameSharedParts(t *testing.T) {
	want := request(t, memory(t, "speech", harness.Defaults(), nil), question(lastFrame))
	if len(ofKind(want, model.Transcript)) != 1 || !strings.Contains(text(want), "tennis racket") {
		t.Fatalf("the reference request lacks the transcript or the names:\n%s", text(want))
	}
	everyMethod(t, func(t *testing.T, name string) {
		got := request(t, memory(t, name, harness.Defaults(), &spy{}), question(lastFrame)).Parts
		head, tail := want.Parts[:3], want.Parts[3:]
		if name == "none" {
			tail = tail[1:]
			if len(got) != len(head)+len(tail) {
				t.Errorf("none got %d parts", len(got))
			}
		}
		if !reflect.DeepEqual(got[:len(head)], head) || !reflect.DeepEqual(got[len(got)-len(tail):], tail) {
			t.Errorf("shared parts differ:\n%s", text(model.Request{Parts: got}))
		}
	})
}

func TestWritersGetTheSameSharedParts(t *testing.T) {
	shared := func(name string) map[int][]any {
		writer := &spy{}
		request(t, memory(t, name, harness.Defaults(), writer), question(lastFrame))
		byWindow := map[int][]any{}
		for _, req := range writer.requests {
			parts := []any{req.Parts[0], req.Parts[1], ofKind(req, model.Transcript)}
			var first int
			for _, p := range slices.Backward(ofKind(req, model.Frame)) {
				if !strings.Contains(p.Text, "kept") {
					parts, first = append(parts, *p.Picture), p.Picture.Frame
				}
			}
			byWindow[first] = parts
		}
		return byWindow
	}
	want := shared("summary")
	if len(want) != 7 || len(want[0]) != 3+4 || len(want[0][2].([]model.Part)) != 1 {
		t.Fatalf("summary's writer got %v", want)
	}
	everyMethod(t, func(t *testing.T, name string) {
		got := shared(name)
		if watches := open(t, name, harness.Defaults()).Watches; watches && !reflect.DeepEqual(got, want) || !watches && len(got) > 0 {
			t.Errorf("got %v", got)
		}
	})
}

func TestNothingAfterTheQueryFrameIsUsed(t *testing.T) {
	const cut = 4100
	everyMethod(t, func(t *testing.T, name string) {
		writer := &spy{}
		fresh := request(t, memory(t, name, harness.Defaults(), writer), question(cut))
		for _, req := range append(writer.requests, fresh) {
			for _, p := range req.Parts {
				if p.Picture != nil && p.Picture.Frame > cut || p.Kind != model.Query && strings.Contains(p.Text, "the kettle") {
					t.Errorf("a part from after the cut: %+v", p)
				}
			}
		}
		used := memory(t, name, harness.Defaults(), &spy{})
		request(t, used, question(lastFrame))
		if again := request(t, used, question(cut)); !reflect.DeepEqual(again, fresh) {
			t.Errorf("a later question changed an earlier one's request:\n%s", text(again))
		}
	})
}

func TestQueriesAndPrivilegedTextsNeverReachAWriter(t *testing.T) {
	everyMethod(t, func(t *testing.T, name string) {
		writer := &spy{}
		m := memory(t, name, harness.Defaults(), writer)
		request(t, m, question(2000))
		reader := request(t, m, question(lastFrame))
		if all := text(writer.requests...); strings.Contains(all, "zanzibar") {
			t.Error("a writer saw the query")
		}
		if all := text(append(writer.requests, reader)...); strings.Contains(all, "secret step") || strings.Contains(all, "the vase") {
			t.Error("a segment's text or somebody else's move was given away")
		}
	})
}

func TestPictureCapsHold(t *testing.T) {
	for _, limit := range []int{0, 1, 8} {
		s := harness.Defaults()
		s.Pictures = limit
		everyMethod(t, func(t *testing.T, name string) {
			got := len(ofKind(request(t, memory(t, name, s, &spy{}), question(lastFrame)), model.Frame)) - 1
			exact, isExact := map[string]int{"segments": 16, "full": 27, "uniform": limit, "keyframes": limit}[name]
			if got > cmp.Or(exact, limit) || isExact && got != exact {
				t.Errorf("%d pictures under a cap of %d", got, limit)
			}
		})
	}
}

func TestSpeechAndViewSwitchOffForAll(t *testing.T) {
	s := harness.Defaults()
	s.Speech, s.View, s.Pictures = false, false, 0
	q := question(lastFrame)
	q.Commands = []journal.Utterance{{T: 1, Text: "Visit every room."}}
	everyMethod(t, func(t *testing.T, name string) {
		writer := &spy{}
		reader := request(t, memory(t, name, s, writer), q)
		if all := text(append(writer.requests, reader)...); strings.Contains(all, "Take the mug") || strings.Contains(all, "Current view") {
			t.Errorf("got:\n%s", all)
		}
		if !strings.Contains(text(reader), "1. [t=1s] Visit every room.") {
			t.Error("the command list is gone")
		}
	})
}

func TestABadReplyNeverErasesAMemory(t *testing.T) {
	bad := []string{"", " \n", "I cannot help.", "{}", "null", `{"notes": "", "keep": [], "entries": [], "pictures": []}`,
		`{"notes": "unchanged", "keep": [0, 99], "entries": [{}], "pictures": [{"picture": 77}]}`,
		`{"notes": null, "keep": "all", "entries": 3, "pictures": "none"}`, `{"notes": "cut of`,
		`{"notes": "Nothing of note happened in these pictures."}`}
	everyMethod(t, func(t *testing.T, name string) {
		m := open(t, name, harness.Defaults())
		for _, said := range bad {
			writer := &spy{spoil: func(w journal.Window, r *model.Reply) error {
				if w.Start >= 2250 {
					r.Text = said
				}
				return nil
			}}
			texts := map[int]string{}
			keep := func(_ context.Context, s harness.Snapshot) error {
				if s.Chapter == s.Start {
					s.Text = strings.TrimSpace(texts[s.Index-1] + "\n" + s.Text)
				}
				texts[s.Index] = s.Text
				return nil
			}
			request(t, must[*harness.Memory](t)(m.Memory(story(), writer, harness.Hooks{Written: keep})), question(3749))
			if m.Watches && (texts[2] == "" || !strings.HasPrefix(texts[4], texts[2])) {
				t.Errorf("after replies of %q the memory\n%s\nbecame\n%s", said, texts[2], texts[4])
			}
		}
	})
}

func TestNothingIsRecalledFromAnOutage(t *testing.T) {
	everyMethod(t, func(t *testing.T, name string) {
		method := open(t, name, harness.Defaults())
		for _, from := range []int{0, 2250} {
			m := must[*harness.Memory](t)(method.Memory(story(), &spy{spoil: func(w journal.Window, r *model.Reply) error {
				if w.Start >= from {
					r.Text = "I'm sorry, I can't help with that."
				}
				return nil
			}}, harness.Hooks{}))
			if _, err := m.Reading(harness.Reader{}).Recall(t.Context(), question(lastFrame)); (err != nil) != method.Watches {
				t.Errorf("refusals from frame %d give %v", from, err)
			}
		}
	})
}

func TestALostWindowFailsOnlyTheQuestionsAfterIt(t *testing.T) {
	outage := errors.New("outage")
	everyMethod(t, func(t *testing.T, name string) {
		method := open(t, name, harness.Defaults())
		if !method.Watches {
			return
		}
		for _, outcome := range []model.Outcome{model.Truncated, model.Blocked, ""} {
			m := must[*harness.Memory](t)(method.Memory(story(), &spy{spoil: func(w journal.Window, r *model.Reply) error {
				if w.Start != 2250 {
					return nil
				}
				if r.Outcome = outcome; outcome == "" {
					return outage
				}
				return nil
			}}, harness.Hooks{}))
			_, err := m.Reading(harness.Reader{Model: &spy{}}).Recall(t.Context(), question(lastFrame))
			lost, isLost := errors.AsType[*harness.Unanswered](err)
			if isLost && lost.Outcome != outcome || !isLost && (outcome != "" || !errors.Is(err, outage)) {
				t.Errorf("%q gave %v", outcome, err)
			}
			request(t, m, question(2000))
		}
	})
}

func TestQuestionsShareTheirWindows(t *testing.T) {
	everyMethod(t, func(t *testing.T, name string) {
		calls := func(frames ...int) int {
			writer := &spy{}
			m := memory(t, name, harness.Defaults(), writer)
			var group sync.WaitGroup
			for _, frame := range frames {
				group.Go(func() {
					if _, err := m.Reading(harness.Reader{Model: &spy{}}).Recall(t.Context(), question(frame)); err != nil {
						t.Error(err)
					}
				})
			}
			group.Wait()
			return len(writer.requests)
		}
		alone := calls(lastFrame)
		if many := calls(lastFrame, lastFrame, lastFrame); many != alone {
			t.Errorf("%d calls for three questions, %d for one", many, alone)
		}
		if cuts := calls(700, 1499, 1500, 3000, 4200, lastFrame); cuts > alone+5 {
			t.Errorf("%d calls with five more cuts, %d without", cuts, alone)
		}
	})
}

func TestAnImportedVideoAndAFreeQuestion(t *testing.T) {
	film := &journal.Journal{Context: "film", FPS: 15.15, Frames: 1000, Cameras: []string{"images.wrist", "images.top"}}
	q := journal.Question{Family: "ask", Text: "What went on?", Frame: 999}
	everyMethod(t, func(t *testing.T, name string) {
		method := open(t, name, harness.Defaults())
		m, err := method.Memory(film, &spy{}, harness.Hooks{})
		if method.Events || method.Segments {
			if !errors.Is(err, harness.ErrNeeds) {
				t.Errorf("got %v", err)
			}
			return
		}
		req := request(t, must[*harness.Memory](t)(m, err), q)
		pictures := ofKind(req, model.Frame)
		if slices.ContainsFunc(pictures, func(p model.Part) bool { return p.Picture.Camera != "images.top" }) {
			t.Errorf("wrong camera in %v", pictures)
		}
		if method.Watches && !searchesByWords(name) && len(pictures) < 2 && !strings.Contains(text(req), "the red mug") {
			t.Errorf("nothing was recalled:\n%s", text(req))
		}
	})
}

// searchesByWords tells the methods that find nothing for a question that shares no word with their notes.
func searchesByWords(name string) bool {
	return strings.HasPrefix(name, "exec:") || slices.Contains([]string{"keyword", "lastseen", "search"}, name)
}
