package slurm

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
)

// Idle fails while an earlier submission of the run is queued or running, also in a hidden partition.
func (s Submission) Idle(ctx context.Context) error {
	var where []string
	if clusters := s.clusters(); clusters != "" {
		where = []string{"--clusters=" + clusters}
	}
	printed, err := call(ctx, "", "squeue", append(where, "--all", "--noheader", "--format=%F", "--name="+jobName(s.Out))...)
	// Each cluster has a heading, even without jobs.
	ids := slices.DeleteFunc(strings.Split(printed, "\n"), func(line string) bool { return line == "" || strings.HasPrefix(line, "CLUSTER:") })
	if len(ids) == 0 || err != nil {
		return err
	}
	return fmt.Errorf("%s is still in the queue; wait for it, or stop it with: scancel %s", s.Out, strings.Join(append(where, "--name="+jobName(s.Out)), " "))
}

// clusters gives those that sbatch sends to, and nothing for the local one.
func (s Submission) clusters() string {
	for _, option := range slices.Backward(s.Options) {
		if slices.Contains(clusterOptions, option.name()) {
			return option.value()
		}
	}
	return cmp.Or(os.Getenv("SBATCH_CLUSTERS"), os.Getenv("SLURM_CLUSTERS"))
}
