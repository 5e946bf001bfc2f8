// Package slurm sends the shards of a run to a cluster as a job array, followed by their merge.
// Each shard has a folder of its own, so no file is written from two nodes.
package slurm

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"rrbench/internal/run/runner"
)

// Submission is a run to be sent.
type Submission struct {
	// Program is rrbench's path, and Out the merged run's. Every node must see both.
	Program, Out string
	// Command is the run, exec or subtask command with its flags, and Server each task's own server.
	Command []string
	Server  string
	Shards  []runner.Standing
	Merged  runner.Standing
	// MaxCost is for all shards together, and 0 is no cap.
	MaxCost float64
	// Options are the user's own for sbatch.
	Options []Option
	// Parallel is the most tasks at once, and 0 is any number.
	Parallel int
}

// Folder holds the shards and logs of a run.
func Folder(out string) string { return out + ".shards" }

// ShardDirs are where a run's shards are kept.
func ShardDirs(out string, shards int) []string {
	dirs := make([]string, shards)
	for i := range dirs {
		dirs[i] = filepath.Join(Folder(out), strconv.Itoa(i))
	}
	return dirs
}

// Unfinished are the numbers of the shards that Send sends.
func (s Submission) Unfinished() []int {
	var numbers []int
	for i, shard := range s.Shards {
		if !shard.Finished {
			numbers = append(numbers, i)
		}
	}
	return numbers
}

// Send queues the array and its merge, and gives their job ids.
func (s Submission) Send(ctx context.Context) (array, merge string, err error) {
	script, err := s.Script()
	if err != nil {
		return "", "", err
	}
	if err := os.MkdirAll(Folder(s.Out), 0o755); err != nil {
		return "", "", err
	}
	array, cluster, err := s.sbatch(ctx, script, s.Options, "%a.log", "--array="+s.indices())
	if err != nil {
		return "", "", err
	}
	// The merge needs no GPU, unless the partition refuses a job without one.
	for _, options := range [][]Option{slices.DeleteFunc(slices.Clone(s.Options), Option.asksForResources), s.Options} {
		if cluster != "" { // of several, the array's, since a job's id means nothing on another
			options = append(slices.Clone(options), Option{"--clusters=" + cluster})
		}
		merge, _, err = s.sbatch(ctx, s.mergeScript(), options, "merge.log", "--dependency=afterany:"+array)
		if err == nil {
			return array, merge, nil
		}
	}
	return array, "", fmt.Errorf("job %s is queued but its merge is not; when it has ended, run the same command again to merge: %w", array, err)
}

func (s Submission) indices() string {
	list := strings.ReplaceAll(strings.Trim(fmt.Sprint(s.Unfinished()), "[]"), " ", ",")
	if s.Parallel > 0 {
		list += "%" + strconv.Itoa(s.Parallel)
	}
	return list
}

func (s Submission) sbatch(ctx context.Context, script string, options []Option, log, own string) (id, cluster string, err error) {
	var args []string
	for _, option := range options {
		args = append(args, option...)
	}
	log = filepath.Join(strings.ReplaceAll(Folder(s.Out), "%", "%%"), log)
	args = append(args, own, "--parsable", "--job-name="+jobName(s.Out), "--output="+log, "--open-mode=append")
	printed, err := call(ctx, script, "sbatch", args...)
	id, cluster, _ = strings.Cut(printed[strings.LastIndex(printed, "\n")+1:], ";")
	if _, numeric := strconv.Atoi(id); numeric == nil {
		return id, cluster, nil // with --wait, sbatch fails when the job does, and the merge is still due
	}
	return "", "", cmp.Or(err, fmt.Errorf("sbatch printed %q rather than a job id", printed))
}

// jobName lets the queue itself tell which jobs belong to a run.
func jobName(out string) string {
	sum := sha256.Sum256([]byte(out))
	return fmt.Sprintf("rrbench-%x", sum[:4])
}

func call(ctx context.Context, input, program string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, program, args...)
	// A user's defaults for squeue, such as a partition or a state, would hide jobs.
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool { return strings.HasPrefix(variable, "SQUEUE_") })
	cmd.Stdin = strings.NewReader(input)
	out, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s failed: %s", program, cmp.Or(strings.TrimSpace(string(exit.Stderr)), exit.Error()))
	} else if errors.Is(err, exec.ErrNotFound) {
		err = fmt.Errorf("%s is not installed here; submit from the cluster's login node, or use --shard and `rrbench merge` by hand", program)
	}
	return strings.TrimSpace(string(out)), err
}
