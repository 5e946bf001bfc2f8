package wire

import (
	"sync"

	"rrbench/internal/model"
)

const (
	// Bounds on how many bytes of text make a token.
	densestText, sparsestText = 2, 8
	// cheapestPicture is the fewest tokens that any model spends on a frame.
	cheapestPicture = 32
	// shortfall is the share of the expected tokens below which pictures were dropped.
	shortfall = 0.75
)

// dropDetector notices a server that drops pictures without saying so, which in a test of memory looks
// just like forgetting. It compares the prompt tokens reported with what the pictures must cost.
// When the profile does not know that, it goes by the calls with the fewest pictures.
type dropDetector struct {
	mu       sync.Mutex
	pictures int     // in those calls
	cost     float64 // the least that a frame cost in them
	reported int     // by the latest of them
}

func (t *dropDetector) check(known int, req model.Request, pictures []picture, reported int) error {
	text := req.TextBytes()
	// A count too small for the text alone is no count at all.
	if known < 0 || len(pictures) == 0 || reported <= max(text/sparsestText, cheapestPicture) {
		return nil
	}
	frames := 0.0
	for _, p := range pictures {
		frames += p.frames
	}
	cost := float64(known)
	if known == 0 {
		schema := 0 // some servers put it in the prompt
		if req.Schema != nil {
			schema = len(req.Schema.JSON) / densestText
		}
		cost = t.learn(len(pictures), reported, float64(reported-text/densestText-schema)/float64(len(pictures)))
	}
	if float64(reported-text/sparsestText) >= shortfall*frames*cost {
		return nil
	}
	return model.Errorf(model.Permanent, "the server seems to have dropped pictures: it counted %d prompt tokens, but the %d sent should take %.0f or more; "+
		"raise its context length, or run 'rrbench check' and set profile.picture_tokens (-1 trusts the server)", reported, len(pictures), frames*cost)
}

// learn gives the least that a frame should cost in this call, and notes what it did cost.
func (t *dropDetector) learn(pictures, reported int, cost float64) float64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case t.pictures == 0 || pictures < t.pictures:
		t.pictures, t.cost, t.reported = pictures, cost, reported
	case pictures == t.pictures:
		t.cost, t.reported = min(t.cost, cost), reported
	case reported != t.reported: // a server that always gives one number is not counting
		return max(cheapestPicture, t.cost)
	}
	return cheapestPicture
}
