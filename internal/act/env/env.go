// Package env is where a controller acts: the built-in kinematic world, or a user's own
// simulator in a child process.
package env

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/act/skill"
	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// Env serves one cell at a time. It knows neither the plan nor the goal. An error is a fault of
// the environment itself, and leaves the cell unscored; a skill that cannot be done is an Outcome.
type Env interface {
	// Reset puts the world into the state of a frame. It comes first, and may come again.
	Reset(ctx context.Context, start Start) error
	// Observe gives what a camera shows now. The view stays as it is when the robot moves on.
	Observe(ctx context.Context, camera string) (View, error)
	// Do runs a skill to its end. It finds the furniture and the object by the command's words alone.
	Do(ctx context.Context, c skill.Command) (skill.Outcome, error)
	// State tells where things are. Goals are judged from it, and never from outcomes.
	State(ctx context.Context) (State, error)
}

// Program is an environment that keeps a process running from cell to cell.
type Program interface {
	Env
	// Running is false after the process has broken off. The next reset starts another.
	Running() bool
	Close()
}

// Recorder is an environment whose cells can be drawn again.
type Recorder interface {
	// Recorded gives all that has happened since the reset.
	Recorded() (*world.Timeline, []journal.Event)
}

// Policy says how well the built-in world's arm works.
type Policy string

// Perfect always works within reach. Measured fails to pick as often as a learned policy did.
const (
	Perfect  Policy = "perfect"
	Measured Policy = "measured"
)

// Start says where a cell begins.
type Start struct {
	// Data is the absolute path of the dataset.
	Data    string `json:"data"`
	Context string `json:"context"`
	Frame   int    `json:"frame"`
	Policy  Policy `json:"policy"`
	// Seed follows from the query and the repeat, so that every method gets the same random draws.
	Seed uint32 `json:"seed"`
}

// View is one camera's picture. It is drawn only if asked for.
type View struct {
	// Key is equal only for equal pictures.
	Key  string
	JPEG func() ([]byte, error)
	// Sight is for simulated observers, which make out nothing in another environment's pictures.
	Sight func() (fact.Sight, error)
}

// State is the world in the vocabulary's words.
type State struct {
	// Steps have passed since the reset.
	Steps int `json:"steps"`
	// Driven is how far the base has moved since, in metres. An environment may leave it out.
	Driven *float64 `json:"driven,omitempty"`
	// Room is where the robot is.
	Room      string         `json:"room"`
	Furniture []journal.Spot `json:"furniture"`
	// Entered lists every room that the robot has driven into since the reset, in order.
	Entered []string `json:"entered"`
	// Things keep their order until the next reset.
	Things []Thing `json:"things"`
}

// Thing is one object. A held one has no surface, and one that is away has no place.
type Thing struct {
	journal.Thing
	journal.Spot
	Held    bool `json:"held,omitempty"`
	InReach bool `json:"in_reach,omitempty"`
	// Contained says that it lies in a bag, box or tray, whose place it shares. It is held while that is.
	Contained bool `json:"contained,omitempty"`
	// Away says that it is out of the house.
	Away bool `json:"away,omitempty"`
	// Presses counts the presses of its button since the reset.
	Presses int `json:"presses,omitempty"`
}

// Holding is the index of the thing in the gripper, or -1.
func (s State) Holding() int {
	return slices.IndexFunc(s.Things, func(t Thing) bool { return t.Held && !t.Contained })
}

// Holds names the furniture in the rooms of a name, for a message.
func Holds(furniture []journal.Spot, room string) string {
	var names []string
	for _, piece := range furniture {
		if piece.Room == room {
			names = append(names, piece.Surface)
		}
	}
	return fmt.Sprintf("The %s holds: %s.", room, cmp.Or(strings.Join(lists.Distinct(names), ", "), "no furniture"))
}
