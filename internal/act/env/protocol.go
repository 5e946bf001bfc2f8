package env

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"

	"rrbench/internal/act/skill"
	"rrbench/internal/sys/child"
	"rrbench/internal/sys/textfile"
)

// Protocol is the version of the messages, which a reset carries.
const Protocol = 1

// request is one line to an environment. Op names a method of Env.
type request struct {
	Op       string `json:"op"`
	Protocol int    `json:"protocol,omitempty"`
	Camera   string `json:"camera,omitempty"`
	*Start
	*skill.Command
}

// response is the line that answers it.
type response struct {
	Error string `json:"error,omitempty"`
	JPEG  []byte `json:"jpeg,omitempty"`
	*skill.Outcome
	*State
}

// Serve offers an environment as JSON lines, until its input ends.
func Serve(ctx context.Context, e Env, in io.Reader, out io.Writer) error {
	lines, encoder := bufio.NewScanner(in), json.NewEncoder(out)
	lines.Buffer(nil, child.MaxLine)
	for lines.Scan() {
		if len(bytes.TrimSpace(lines.Bytes())) == 0 {
			continue
		}
		answer, err := respond(ctx, e, lines.Bytes())
		if err != nil {
			answer = response{Error: err.Error()}
		}
		if err := encoder.Encode(answer); err != nil {
			return err
		}
	}
	return lines.Err()
}

func respond(ctx context.Context, e Env, line []byte) (response, error) {
	req := request{Start: new(Start), Command: new(skill.Command)}
	if err := textfile.Unmarshal(line, &req); err != nil {
		return response{}, err
	}
	switch req.Op {
	case "reset":
		if req.Protocol != Protocol {
			return response{}, fmt.Errorf("this program speaks protocol %d, not %d", Protocol, req.Protocol)
		}
		return response{}, e.Reset(ctx, *req.Start)
	case "observe":
		view, err := e.Observe(ctx, req.Camera)
		if err != nil {
			return response{}, err
		}
		jpeg, err := view.JPEG()
		return response{JPEG: jpeg}, err
	case "do":
		o, err := e.Do(ctx, *req.Command)
		return response{Outcome: &o}, err
	case "state":
		s, err := e.State(ctx)
		return response{State: &s}, err
	}
	return response{}, fmt.Errorf(`"op" must be reset, observe, do or state, not %q`, req.Op)
}
