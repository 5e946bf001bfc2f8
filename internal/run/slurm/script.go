package slurm

import (
	"fmt"
	"strings"

	"rrbench/internal/run/store"
)

// TaskCommand is the command that runs one task. It takes --shard, --out, --max-cost and --server.
const TaskCommand = "submitted-task"

// Script is the array's batch script.
func (s Submission) Script() (string, error) {
	share, err := s.share()
	if err != nil {
		return "", err
	}
	dirs := ShardDirs(s.Out, len(s.Shards))
	var script strings.Builder
	script.WriteString("#!/bin/sh\ncase \"$SLURM_ARRAY_TASK_ID\" in\n")
	for _, i := range s.Unfinished() {
		own := []string{fmt.Sprintf("--shard=%d/%d", i, len(s.Shards)), "--out=" + dirs[i]}
		if s.MaxCost > 0 {
			own = append(own, fmt.Sprintf("--max-cost=%g", s.Shards[i].Spent+share))
		}
		fmt.Fprintf(&script, "%d) set -- %s ;;\n", i, quote(own...))
	}
	fmt.Fprintf(&script, "*) exit 1 ;;\nesac\nexec %s \"$@\" %s -- %s\n", quote(s.Program, TaskCommand), quote("--server="+s.Server), quote(s.Command...))
	return script.String(), nil
}

// EarlierCap is the lowest cap that the run or a shard of it was last given, or 0.
func (s Submission) EarlierCap() float64 {
	lowest := s.Merged.MaxCost
	for _, shard := range s.Shards {
		lowest = store.LowestCap(lowest, shard.MaxCost)
	}
	return lowest
}

// share is what each unfinished shard may add to its bill. Nodes share no counter, so what is
// left is dealt out evenly, and the next submission deals out what they did not use.
func (s Submission) share() (float64, error) {
	spent := 0.0
	for _, shard := range s.Shards {
		spent += shard.Spent
	}
	spent = max(spent, s.Merged.Spent) // the merged run may have been run by itself
	if s.MaxCost > 0 && spent >= s.MaxCost {
		return 0, fmt.Errorf("the shards have spent $%.4f of --max-cost $%g; raise it to go on", spent, s.MaxCost)
	}
	return (s.MaxCost - spent) / float64(len(s.Unfinished())), nil
}

func (s Submission) mergeScript() string {
	return fmt.Sprintf("#!/bin/sh\nexec %s %s\n", quote(s.Program, "merge", "--out="+s.Out), quote(ShardDirs(s.Out, len(s.Shards))...))
}

// quote makes each argument one word that the shell leaves alone.
func quote(args ...string) string {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
	}
	return strings.Join(words, " ")
}
