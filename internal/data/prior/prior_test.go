package prior_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/prior"
	"rrbench/internal/data/reference"
	"rrbench/internal/data/task"
	"rrbench/internal/family/locate"
	"rrbench/internal/family/nextstep"
	"rrbench/internal/family/resume"
	"rrbench/internal/sys/expect"
)

var (
	things   = []string{"mug", "pen", "vase", "egg"}
	verbs    = []string{"Fetch", "Get", "Grab", "Bring"}
	surfaces = []string{"bed", "desk", "shelf", "chair"}
)

// findQueries puts each thing on the surface that place picks.
func findQueries(seed uint64, place func(thing, verb, draw int) int) (queries []*task.Query) {
	rng := rand.New(rand.NewPCG(seed, 0))
	for i := range 800 {
		thing, verb := rng.IntN(4), rng.IntN(4)
		queries = append(queries, &task.Query{
			Family: "find", Context: fmt.Sprint(i % 20), Text: verbs[verb] + " the " + things[thing],
			Truth: fmt.Appendf(nil, `[{"category": %q, "room": "bedroom", "surface": %q}]`, things[thing], surfaces[place(thing, verb, rng.IntN(4))]),
		})
	}
	return queries
}

func TestGuessersFindWhatIsPlantedAndNothingElse(t *testing.T) {
	for name, c := range map[string]struct {
		place             func(thing, verb, draw int) int
		category, wording float64
	}{
		"fair":        {func(_, _, draw int) int { return draw }, 0.25, 0.25},
		"by category": {func(thing, _, _ int) int { return thing }, 1, 0.25},
		"by wording":  {func(_, verb, _ int) int { return verb }, 0.25, 1},
	} {
		fit, test := findQueries(1, c.place), findQueries(2, c.place)
		split, err := prior.Score(locate.Finding{}, vocab.Standard(), prior.Corpus{Queries: fit}, prior.Corpus{Queries: test})
		if err != nil {
			t.Fatal(err)
		}
		cross, err := prior.CrossScore(locate.Finding{}, vocab.Standard(), test, func(context string) string { return context }, func(*task.Query) bool { return true })
		if err != nil {
			t.Fatal(err)
		}
		for _, r := range []prior.Result{split, cross} {
			off := max(math.Abs(r.ByCategory.Score-c.category), math.Abs(r.ByWording.Score-c.wording), math.Abs(r.Best().Chance-0.25))
			if r.N != len(test) || off > 0.06 {
				t.Errorf("%s: got %+v", name, r)
			}
		}
	}
}

func TestAWordingThatTellsTheCountIsCaught(t *testing.T) {
	var queries []*task.Query
	for i := range 200 {
		command := fmt.Sprintf("Move four %ss to the desk.", things[i/2%4])
		queries = append(queries, &task.Query{
			Family: "resume", Text: []string{"Finish it.", "Finish them."}[i%2], Commands: []journal.Utterance{{Text: command}},
			Truth: fmt.Appendf(nil, `{"pending": [{"utterance": %q, "r": %d}]}`, command, 1+i%2),
		})
	}
	r, err := prior.Score(resume.Family{}, vocab.Standard(), prior.Corpus{Queries: queries}, prior.Corpus{Queries: queries})
	if best := r.Best(); err != nil || best.Score != 1 || math.Abs(best.Chance-0.5) > 0.05 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestAFamilyWithAnotherKindOfAnswerIsPassedOver(t *testing.T) {
	queries := []*task.Query{{Family: "subtask", Text: "Fetch the mug.", Truth: []byte(`{"verb": "pick", "object": "mug"}`)}}
	if r, err := prior.Score(nextstep.Family{}, vocab.Standard(), prior.Corpus{Queries: queries}, prior.Corpus{Queries: queries}); err != nil || r.N != 0 {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestInALivedInHomeTheGuesserUsesTheClueAndTheTranscript(t *testing.T) {
	rooms := []string{"bathroom", "kitchen"}
	// Things lie at each place in turn, of which the clue may tell the room, and speech the piece.
	corpus := func(seed uint64, clueTells, speechTells bool) prior.Corpus {
		rng, heard := rand.New(rand.NewPCG(seed, 0)), map[*task.Query][]journal.Utterance{}
		c := prior.Corpus{Heard: func(q *task.Query) []journal.Utterance { return heard[q] }}
		for i := range 400 {
			draw := func() journal.Spot { return journal.Spot{Room: rooms[rng.IntN(2)], Surface: surfaces[rng.IntN(4)]} }
			truth := journal.Spot{Room: rooms[i%2], Surface: surfaces[i/2%4]}
			clue, spoken := journal.Spot{Room: draw().Room}, draw()
			if clueTells {
				clue.Room = truth.Room
			}
			if speechTells {
				spoken = truth
			}
			q := &task.Query{Family: "find", Rooms: rooms, Truth: fmt.Appendf(nil, `[{"category": "mug", "room": %q, "surface": %q}]`, truth.Room, truth.Surface)}
			expect.NoError(t, q.SetMeaning(locate.Meaning{LivedIn: true, Things: []locate.Ref{{Clue: &reference.Clue{How: reference.Put, Where: clue}}}}))
			heard[q] = []journal.Utterance{{Text: "Look at the " + spoken.Surface + " in the " + spoken.Room}}
			c.Queries = append(c.Queries, q)
		}
		return c
	}
	for _, c := range []struct {
		clue, speech bool
		want         float64
	}{{false, false, 0.125}, {true, false, 0.25}, {false, true, 1}} {
		r := expect.Value(prior.Score(locate.Finding{}, vocab.Standard(), corpus(1, c.clue, c.speech), corpus(2, c.clue, c.speech)))
		if math.Abs(r.Best().Score-c.want) > 0.06 || math.Abs(r.Best().Chance-0.125) > 0.04 {
			t.Errorf("%+v: got %+v", c, r)
		}
	}
}
