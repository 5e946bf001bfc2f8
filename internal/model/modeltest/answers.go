package modeltest

import (
	"encoding/json"
	"hash/fnv"
	"io"
	"math/rand/v2"
	"net/http"
	"sync"

	"github.com/tidwall/gjson"
)

// Fitting answers with nonsense that fits the call's schema. It is a function of the call's texts
// and pictures, so a run that sends anything else gets other answers.
func Fitting(c Call) Answer {
	hash := fnv.New64a()
	for _, b := range c.Blocks {
		_, _ = io.WriteString(hash, b.Text)
		_, _ = hash.Write(b.JPEG)
	}
	text, _ := json.Marshal(instance(gjson.Parse(c.Schema), "", rand.New(rand.NewPCG(hash.Sum64(), 0))))
	return Answer{Text: string(text)}
}

var words = map[string][]string{
	"room":    {"kitchen", "bedroom", "bathroom", "living room"},
	"surface": {"table", "sofa", "bed", "countertop", "shelf"},
	"":        {"mug", "apple", "pen", "bowl", "vase"},
}

func instance(schema gjson.Result, name string, rng *rand.Rand) any {
	if choices := schema.Get("enum").Array(); len(choices) > 0 {
		return choices[rng.IntN(len(choices))].Value()
	}
	switch schema.Get("type").Str {
	case "object":
		fields := object{}
		for name, field := range schema.Get("properties").ForEach {
			fields[name.Str] = instance(field, name.Str, rng)
		}
		return fields
	case "array":
		return []any{instance(schema.Get("items"), name, rng)}
	case "integer", "number":
		return 1
	case "boolean":
		return rng.IntN(2) == 0
	}
	choices := words[name]
	if choices == nil {
		choices = words[""]
	}
	return choices[rng.IntN(len(choices))]
}

// Fault is a way of not answering.
type Fault func(http.ResponseWriter, Call)

// Raw sends a status, a body, and headers as names and values by turns.
func Raw(status int, body string, header ...string) Fault {
	return func(w http.ResponseWriter, _ Call) {
		for i := 0; i+1 < len(header); i += 2 {
			w.Header().Set(header[i], header[i+1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

// Cut drops the connection in the middle of the body.
func Cut(w http.ResponseWriter, _ Call) {
	w.Header().Set("Content-Length", "1000")
	_, _ = io.WriteString(w, `{"choices":[{"message":`)
	_ = http.NewResponseController(w).Flush()
	panic(http.ErrAbortHandler)
}

// Hang says nothing until the client gives up.
func Hang(_ http.ResponseWriter, c Call) { <-c.Request.Context().Done() }

// Passing are faults that a retry overcomes.
var Passing = []Fault{
	Raw(http.StatusTooManyRequests, `{"error":{"code":"rate_limit_exceeded","message":"slow down"}}`),
	Raw(http.StatusInternalServerError, `{"error":{"message":"oops"}}`),
	Raw(http.StatusBadGateway, `<html>bad gateway</html>`),
	Raw(http.StatusOK, ""),
	Raw(http.StatusOK, `{"choices":[],"content":[],"candidates":[]}`),
	Cut,
	Hang,
}

// Flaky spoils a share of answers with the Passing faults, in turn.
func Flaky(share float64, answer func(Call) Answer) func(Call) Answer {
	var mu sync.Mutex
	rng, faults := rand.New(rand.NewPCG(1, 2)), 0
	return func(c Call) Answer {
		mu.Lock()
		var fault Fault
		if rng.Float64() < share {
			fault = Passing[faults%len(Passing)]
			faults++
		}
		mu.Unlock()
		if fault != nil {
			return Answer{Fault: fault}
		}
		return answer(c)
	}
}
