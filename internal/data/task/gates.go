package task

// Gater is a family that says what a sound run shows on it.
type Gater interface{ Gates() Gates }

// Gates are a family's parts in the sanity checks of a run. Any may be empty.
type Gates struct {
	// Logged slices are solved by the robot's own action log. Observed slices take sight.
	Logged, Observed []Slice
	// Control names the score for leaving alone what should be.
	Control string
}

// Divider is a family with parts that test different things, and so stand apart in the main table.
type Divider interface{ Parts() []Slice }

// Slice is a named part of a family's queries. A nil Has takes them all.
type Slice struct {
	Name string
	Has  func(*Query) bool
}
