package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"rrbench/internal/act/env"
	"rrbench/internal/family"
	"rrbench/internal/run/runner"
	"rrbench/internal/sim/physics"
	"rrbench/internal/track/execution"
)

// execSettings are the settings of run, and those of exec alone.
type execSettings struct {
	runner.Config `yaml:",inline"`
	Plan          string        `yaml:"plan"`
	From          string        `yaml:"from"`
	FromSetup     string        `yaml:"from_setup"`
	MaxTurns      int           `yaml:"max_turns"`
	Policy        string        `yaml:"policy"`
	Env           string        `yaml:"env"`
	EnvCopies     int           `yaml:"env_copies"`
	EnvTimeout    time.Duration `yaml:"env_timeout"`
	Python        string        `yaml:"python"`
}

func newExec() *cobra.Command {
	s := execSettings{Config: runner.Defaults()}
	cmd := &cobra.Command{
		Use:   "exec --data DIR --model SPEC --out RUN --plan truth|recalled|open",
		Short: "Have a model act on what was remembered",
		Long: `Start the robot at each query's frame, and have a model carry out a plan, one skill a turn.
The plan comes from the right answer, or from each method's own answer in a finished run.
With --plan open there is none: the model has the request and the method's memory, and may search.
Success is judged from the state of the world. The built-in world is kinematic; --env puts MuJoCo
or your own simulator in its place. Like run, it stores every call and resumes.`,
		Example: `  rrbench exec --data data --model sim/ideal --plan truth --method none --out runs/acting
  rrbench exec --data data --model sim/ideal --plan recalled --from runs/noisy --out runs/chain
  rrbench exec --data data --model sim/ideal --plan open --method tracker --out runs/open
  rrbench exec --data data --model openai/gpt-5.4-mini --plan truth --env "exec:python sim.py" --out runs/sim`,
		Args: cobra.NoArgs,
	}
	own := cmd.Flags()
	own.StringVar(&s.Plan, "plan", "", "where plans come from: truth, recalled with --from, or open for none")
	own.IntVar(&s.MaxTurns, "max-turns", 0, "end a cell after `N` turns (default: by its goal, 60 at most)")
	own.StringVar(&s.From, "from", "", "the finished `RUN` whose answers and memories are acted on")
	own.StringVar(&s.FromSetup, "from-setup", "", "the `NAME` of the reader in that run, if it has several")
	own.StringVar(&s.Policy, "policy", "", "perfect (the default), or measured: picks fail as a learned policy's did; in MuJoCo, scripted (the default) or an openpi server's ws://HOST:PORT")
	own.StringVar(&s.Env, "env", "", "mujoco, or `exec:COMMAND` for your own simulator (default: the kinematic world)")
	own.IntVar(&s.EnvCopies, "env-copies", 1, "run up to `N` copies of that simulator, a cell in each")
	own.DurationVar(&s.EnvTimeout, "env-timeout", 10*time.Minute, "how long that simulator may take over one message")
	addPythonFlag(cmd, &s.Python, "rrbench[mujoco]")
	offer(cmd, "plan", "truth", "recalled", "open")
	offer(cmd, "policy", string(env.Perfect), string(env.Measured), scripted)
	flags := addRunFlags(cmd, &s.Config, &s)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := flags.resolve(cmd); err != nil {
			return err
		}
		track, err := s.track()
		if err != nil {
			return err
		}
		defer track.Close()
		defer func() { printNotes(cmd, track.Notes...) }()
		return flags.evaluate(cmd, track)
	}
	return cmd
}

func (s *execSettings) check() error {
	const mostCopies, mostTurns = 256, 1000
	if err := s.checkPolicy(); err != nil {
		return err
	}
	s.Plan = strings.ToLower(s.Plan)
	switch command, ok := strings.CutPrefix(s.Env, "exec:"); {
	case s.Plan != "truth" && s.Plan != "recalled" && s.Plan != "open":
		return errors.New("--plan must be truth, open, or recalled with --from RUN")
	case s.MaxTurns < 0 || s.MaxTurns > mostTurns:
		return fmt.Errorf("--max-turns must be from 1 to %d", mostTurns)
	case s.Plan == "recalled" && s.From == "":
		return errors.New("--plan recalled needs --from RUN, a finished run whose answers are acted on")
	case s.Plan != "recalled" && s.From != "":
		return errors.New("--plan recalled and --from RUN go together; to take only a run's memories, use --reuse")
	case s.From == "" && s.FromSetup != "":
		return errors.New("--from-setup needs --from")
	case s.From != "" && s.Reuse != "" && s.Reuse != s.From:
		return errors.New("--from takes that run's memories, so leave out --reuse")
	case s.Env != "" && s.Env != mujoco && (!ok || strings.TrimSpace(command) == ""):
		return errors.New(`--env must be mujoco or exec:COMMAND, as in --env "exec:python3 sim.py"`)
	case s.EnvCopies < 1 || s.EnvCopies > mostCopies || s.EnvTimeout <= 0:
		return fmt.Errorf("--env-copies must be from 1 to %d, and --env-timeout a time such as 90s", mostCopies)
	}
	return nil
}

// The words for physics, and for its own policy.
const (
	mujoco   = "mujoco"
	scripted = "scripted"
)

// checkPolicy also fills in the environment's default.
func (s *execSettings) checkPolicy() error {
	if !strings.EqualFold(s.Env, mujoco) {
		s.Policy = cmp.Or(strings.ToLower(s.Policy), string(env.Perfect))
		if s.Policy != string(env.Perfect) && s.Policy != string(env.Measured) {
			return errors.New("--policy must be perfect or measured, unless with --env mujoco")
		}
		return nil
	}
	s.Env = mujoco
	if s.Policy == "" || strings.EqualFold(s.Policy, scripted) {
		s.Policy = scripted
		return nil
	}
	server, err := url.Parse(s.Policy)
	switch {
	case err != nil || server.Scheme != "ws" && server.Scheme != "wss" || server.Hostname() == "":
		return errors.New("with --env mujoco, --policy must be scripted or a server's address, as in ws://localhost:8000")
	case server.User != nil || server.RawQuery != "":
		return fmt.Errorf("--policy is stored with the run, so give the server's key in %s", physics.KeyVariable)
	}
	s.Policy = server.String()
	return nil
}

// track also lets the run of --from fill in the methods, the input and the memories.
func (s *execSettings) track() (t *execution.Track, err error) {
	if err := s.check(); err != nil {
		return nil, usageError{err}
	}
	if s.Varied["view"] != nil {
		return nil, usagef("exec takes one --view, since it also holds for the controller")
	}
	t = &execution.Track{
		Families: family.All, Policy: env.Policy(s.Policy), View: bool(s.View), Open: s.Plan == "open", MaxTurns: s.MaxTurns,
		Command: strings.TrimPrefix(s.Env, "exec:"), Copies: s.EnvCopies, Timeout: s.EnvTimeout,
	}
	if s.Env == mujoco {
		t.Command, t.Physics = "", &physics.Settings{Python: s.Python, Server: strings.TrimPrefix(s.Policy, scripted), Timeout: s.EnvTimeout}
	}
	if s.From == "" {
		return t, nil
	}
	t.Recalled, err = execution.OpenRecalled(s.From, s.FromSetup)
	if err != nil {
		return nil, fmt.Errorf("--from: %w", err)
	}
	s.Reuse = s.From
	if len(s.Methods) == 0 {
		s.Methods = t.Recalled.Methods
		for _, plugin := range t.Recalled.Plugins {
			t.Notes = append(t.Notes, fmt.Sprintf("a program is started only if you name it: to act on its answers in %s, give --method %q", s.From, plugin))
		}
	}
	if len(s.Inputs) == 0 {
		s.Input = t.Recalled.Setup.Input
	}
	return t, nil
}
