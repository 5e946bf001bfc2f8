package wire

import (
	"strings"

	"github.com/tidwall/gjson"

	"rrbench/internal/core/reply"
	"rrbench/internal/model"
)

// outcome gives how a reply ended, where its server says nothing or is wrong. It is empty if nothing tells.
func outcome(req model.Request, r model.Reply, maxOutput int) model.Outcome {
	unmarked := r.Outcome == "" && r.Finish == "" && strings.TrimSpace(r.Text+r.Reasoning) != ""
	if unmarked {
		r.Outcome = model.Answered
	}
	if reachedCap(r, maxOutput) {
		return model.Truncated
	}
	if unmarked && req.Schema != nil {
		if _, err := reply.Object(r.Text); err != nil {
			return ""
		}
	}
	return r.Outcome
}

const misplacedAnswer = "the whole reply came as thinking (reasoning_content), and the answer is empty; start a server of your own " +
	"without its reasoning parser (vLLM: no --reasoning-parser; llama.cpp: --reasoning-format none), or set profile.format=text"

// judge holds that HTTP 200 is not success.
func judge(r model.Reply) error {
	blank := strings.TrimSpace(r.Text) == ""
	switch {
	case r.Outcome == model.Truncated, r.Outcome == model.Blocked:
		return nil
	case blank && gjson.Valid(r.Reasoning): // an answer and not a thought, so another try would end alike
		return model.Errorf(model.Permanent, misplacedAnswer)
	case blank && strings.TrimSpace(r.Reasoning) != "":
		return model.Errorf(model.Empty, misplacedAnswer)
	case blank && r.Finish == "":
		return &model.Error{Fault: model.Transient, Message: "the server's reply holds no finished answer", Lost: true}
	case r.Outcome == "":
		return model.Errorf(model.Empty, "the reply ended for an unknown reason, %q", r.Finish)
	case blank:
		return model.Errorf(model.Empty, "the model ended its reply (%s) without any text", r.Finish)
	}
	return nil
}

// reachedCap tells that a reply was cut off, although its server says that it ended by itself.
func reachedCap(r model.Reply, maxOutput int) bool {
	return r.Outcome == model.Answered && r.Usage.Output != nil && *r.Usage.Output >= maxOutput && !reply.EndsWithObject(r.Text)
}
