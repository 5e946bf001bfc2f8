package photo

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"

	"rrbench/internal/sys/child"
)

//go:embed trace.py
var script string

// job is what the script reads.
type job struct {
	Scene    string  `json:"scene"`
	Size     [2]int  `json:"size"`
	Samples  int     `json:"samples"`
	Headroom int     `json:"headroom"`
	Shots    []*shot `json:"shots"`
}

func (t Tracer) command(ctx context.Context, program string) (*exec.Cmd, *child.Tail) {
	cmd, said := exec.CommandContext(ctx, t.Python, "-c", program), &child.Tail{Limit: 600}
	cmd.Env = append(os.Environ(), "PYTHONSAFEPATH=1") // no modules from the current folder
	cmd.Stderr = said
	return cmd, said
}

// Check says how to install Blender if it is missing.
func (t Tracer) Check(ctx context.Context) error {
	cmd, said := t.command(ctx, "import bpy")
	err := cmd.Run()
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	lines := strings.Split(strings.TrimSpace(said.String()), "\n")
	return fmt.Errorf("--photo needs Blender as a module of Python 3.11 (%s): install the package's [photo] extra there, "+
		"or run `python3.11 -m pip install bpy==5.0.1`, and name that Python with --python",
		cmp.Or(lines[len(lines)-1], err.Error()))
}

// run hands over each shot as soon as the program has saved it.
func (t Tracer) run(ctx context.Context, program string, j job, use func(*shot) error) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	text, _ := json.Marshal(j) // plain data
	cmd, said := t.command(ctx, program)
	cmd.Stdin = bytes.NewReader(text)
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return err
	}
	done := 0
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if done == len(j.Shots) || lines.Text() != fmt.Sprint(done) {
			continue
		}
		if err := use(j.Shots[done]); err != nil {
			stop(err)
			break
		}
		done++
	}
	_ = cmd.Wait() // only the pictures count
	if done == len(j.Shots) {
		return nil
	}
	return cmp.Or(context.Cause(ctx), fmt.Errorf("tracing stopped after %d of %d pictures (%s); Blender's last words: %s",
		done, len(j.Shots), cmd.ProcessState, strings.TrimSpace(said.String())))
}
