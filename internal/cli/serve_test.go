package cli

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/rogpeppe/go-internal/testscript"

	"rrbench/internal/model/modeltest"
)

// behaviours are the ways in which a script's server can act.
var behaviours = map[string]func(modeltest.Call) modeltest.Answer{
	"well":  modeltest.Fitting,
	"flaky": modeltest.Flaky(0.3, modeltest.Fitting),
	"guessing": func(c modeltest.Call) modeltest.Answer {
		if crc32.ChecksumIEEE([]byte(c.Text()))%3 == 0 {
			return modeltest.Answer{Text: "It is hard to say."}
		}
		return modeltest.Answer{Text: fmt.Sprintf(`{"explanation": %q, "unfinished": [{"task": "Please make a round of all the rooms.", "remaining": 1}],
			"selections": [{"category": "potato", "room": "living room", "surface": "coffee table"}]}`, modeltest.Fitting(c).Text)}
	},
	"blind": func(c modeltest.Call) modeltest.Answer {
		return modeltest.Answer{Text: "{}", Tokens: &modeltest.Tokens{Input: len(c.Text()) / 4}}
	},
	"echoing": func(c modeltest.Call) modeltest.Answer {
		said := fmt.Sprint("you sent ", c.Key, " to ", c.Request.URL)
		if len(c.Pictures()) > 1 {
			return modeltest.Answer{Fault: modeltest.Raw(http.StatusBadRequest, said)}
		}
		return modeltest.Answer{Text: said}
	},
	"broke": func(modeltest.Call) modeltest.Answer {
		return modeltest.Answer{Fault: modeltest.Raw(http.StatusTooManyRequests, `{"error":{"type":"insufficient_quota"}}`)}
	},
}

type serverKey struct{}

// serve runs "serve [BEHAVIOUR]", which starts a model server or changes how it acts. $URL is its
// --base-url for openai, and $ROOT for the other providers.
func serve(ts *testscript.TestScript, _ bool, args []string) {
	behaviour := behaviours[cmp.Or(strings.Join(args, ""), "well")]
	if behaviour == nil {
		ts.Fatalf("unknown behaviour %q", args)
	}
	current := ts.Value(serverKey{}).(*atomic.Value)
	if current.Swap(behaviour) != nil {
		return
	}
	server := modeltest.Start(func(c modeltest.Call) modeltest.Answer {
		return current.Load().(func(modeltest.Call) modeltest.Answer)(c)
	})
	ts.Defer(server.Close)
	ts.Setenv("URL", server.URL("openai"))
	ts.Setenv("ROOT", server.URL("gemini"))
}
