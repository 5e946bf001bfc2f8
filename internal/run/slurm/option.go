package slurm

import (
	"fmt"
	"slices"
	"strings"
)

// Option is one option of sbatch, as one argument or as a name and its value.
type Option []string

var (
	reserved       = []string{"-a", "--array", "-J", "--job-name", "-o", "--output", "-D", "--chdir", "--wrap"}
	clusterOptions = []string{"-M", "--clusters", "--cluster"}
	placement      = append([]string{"-A", "--account", "-p", "--partition", "-q", "--qos", "-t", "--time",
		"--reservation", "--export", "--mail-type", "--mail-user", "-W", "--wait"}, clusterOptions...)
)

// ParseOption reads "--gres=gpu:1", "--partition gpu" or "-p gpu".
func ParseOption(text string) (Option, error) {
	o := Option{strings.TrimSpace(text)}
	if name, value, spaced := strings.Cut(o[0], " "); spaced && !strings.Contains(name, "=") {
		o = Option{name, strings.TrimSpace(value)}
	}
	switch {
	case !strings.HasPrefix(o[0], "-") || strings.Trim(o[0], "-") == "":
		return nil, fmt.Errorf("--sbatch takes one option of sbatch, such as --sbatch=--gres=gpu:1, and not %q", text)
	case slices.Contains(reserved, o.name()):
		return nil, fmt.Errorf("submit sets sbatch's %s itself", o.name())
	}
	return o, nil
}

func (o Option) name() string {
	if !strings.HasPrefix(o[0], "--") {
		return o[0][:2]
	}
	name, _, _ := strings.Cut(o[0], "=")
	return name
}

func (o Option) value() string {
	return strings.TrimPrefix(strings.TrimPrefix(strings.Join(o, ""), o.name()), "=")
}

func (o Option) asksForResources() bool { return !slices.Contains(placement, o.name()) }
