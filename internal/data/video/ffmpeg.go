package video

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"runtime"
	"strings"

	"rrbench/internal/sys/child"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

// ErrNoFFmpeg means that ffmpeg, or the ffprobe that comes with it, is missing.
var ErrNoFFmpeg = errors.New("videos need ffmpeg and ffprobe 5.1 or newer on the PATH; install them with " +
	"'apt install ffmpeg', 'brew install ffmpeg', 'winget install ffmpeg' or 'conda install -c conda-forge ffmpeg'")

// readers bounds the processes that index and decode, over all files.
var (
	cores   = runtime.GOMAXPROCS(0)
	readers = semaphore.NewWeighted(int64(cores))
)

// Installed gives ErrNoFFmpeg unless videos can be read and written.
func Installed() error {
	for _, program := range []string{"ffmpeg", "ffprobe"} {
		if _, err := exec.LookPath(program); err != nil {
			return ErrNoFFmpeg
		}
	}
	return nil
}

// process is one call of ffmpeg or ffprobe, with optional handlers for its two pipes.
type process struct {
	program string
	args    []string
	feed    func(io.Writer) error
	read    func(io.Reader) error
	log     child.Tail
}

// runAsReader waits for a free core first.
func (p *process) runAsReader(ctx context.Context) error {
	if err := readers.Acquire(ctx, 1); err != nil {
		return err
	}
	defer readers.Release(1)
	return p.run(ctx)
}

func (p *process) run(ctx context.Context) error {
	if err := Installed(); err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, p.program, append([]string{"-hide_banner"}, p.args...)...)
	p.log.Limit = 8 << 10
	cmd.Stderr = &p.log
	stdin, inErr := cmd.StdinPipe()
	stdout, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	var feeding errgroup.Group
	feeding.Go(func() error {
		defer stdin.Close()
		if p.feed == nil {
			return nil
		}
		return p.feed(stdin)
	})
	var readErr error
	if p.read != nil {
		readErr = p.read(stdout)
	}
	_, _ = io.Copy(io.Discard, stdout) // so that the process can finish and tell its own reason
	feedErr, exitErr := feeding.Wait(), cmd.Wait()
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case exitErr != nil && strings.Contains(p.log.String(), "Unrecognized option"):
		return ErrNoFFmpeg
	case exitErr != nil:
		return errors.Join(fmt.Errorf("%s failed (%w): %s", p.program, exitErr, lastLines(p.log.String())), unlessPipe(feedErr))
	}
	return errors.Join(feedErr, readErr)
}

// unlessPipe hides the broken pipe that merely follows from a process's end.
func unlessPipe(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Op == "write" {
		return nil
	}
	return err
}

func lastLines(log string) string {
	lines := strings.FieldsFunc(log, func(r rune) bool { return r == '\n' || r == '\r' })
	return strings.Join(lines[max(0, len(lines)-2):], "; ")
}

// input names a local file so that no colon or dash in it has a meaning, and no playlist in it reaches a network.
func input(path string) []string {
	return []string{"-protocol_whitelist", "file", "-i", "file:" + path}
}
