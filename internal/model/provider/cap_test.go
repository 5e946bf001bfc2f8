package provider

import (
	"testing"

	"rrbench/internal/model"
	"rrbench/internal/model/endpoint"
	"rrbench/internal/model/modeltest"
)

func TestAReplyCutAtTheCapIsTruncatedWhateverItsServerSays(t *testing.T) {
	forAll(t, func(r *rig) {
		for _, c := range []struct {
			text   string
			tokens int
			want   model.Outcome
		}{
			{`{"selections": [{"room": "kitchen"}`, 300, model.Truncated},
			{`{"selections": []} No, rather {"selec`, 300, model.Truncated},
			{"```json\n{\"selections\": []}\n```", 300, model.Answered},
			{`{"selections": [{"room": "kitchen"}`, 20, model.Answered},
		} {
			r.answer = modeltest.Answer{Text: c.text, Tokens: &modeltest.Tokens{Input: 5000, Output: c.tokens}}
			reply, _ := r.send(endpoint.Profile{Sending: endpoint.Sending{MaxOutput: 300}}, request(0))
			r.equal(c.text, reply.Outcome, c.want)
		}
	})
}
