package physics

import (
	"github.com/go-gl/mathgl/mgl64"
)

// These messages are those of python/rrbench/physics/wire.py, which explains them.

const protocol = 1

type job struct {
	Protocol    int          `json:"protocol"`
	Op          string       `json:"op"`
	Joints      joints       `json:"joints"`
	Pieces      []piece      `json:"pieces"`
	Things      []thing      `json:"things"`
	Thing       int          `json:"thing"`
	Holding     bool         `json:"holding"`
	Piece       int          `json:"piece"`
	To          []float64    `json:"to"`
	Path        []mgl64.Vec3 `json:"path"`
	Attempt     int          `json:"attempt"`
	Server      string       `json:"server"`
	Instruction string       `json:"instruction"`
}

// joints are x, y and yaw of the base, the lift, seven of the arm, and two fingers.
type joints [13]float64

type piece struct {
	ID     int     `json:"id"`
	Solids []solid `json:"solids"`
	Drawer *drawer `json:"drawer"`
}

type drawer struct {
	Solids []solid    `json:"solids"`
	Handle mgl64.Vec3 `json:"handle"`
	Slide  mgl64.Vec3 `json:"slide"`
	Open   float64    `json:"open"`
}

type thing struct {
	ID     int     `json:"id"`
	Solids []solid `json:"solids"`
	Pose   pose    `json:"pose"`
	Inside int     `json:"inside"`
}

// pose is a position and a quaternion, w first.
type pose [7]float64

func poseOf(at mgl64.Vec3, turn mgl64.Quat) pose {
	return pose{at[0], at[1], at[2], turn.W, turn.V[0], turn.V[1], turn.V[2]}
}

func (p pose) at() mgl64.Vec3   { return mgl64.Vec3(p[:3]) }
func (p pose) turn() mgl64.Quat { return mgl64.Quat{W: p[3], V: mgl64.Vec3(p[4:])} }

type answer struct {
	Moments []moment `json:"moments"`
	Worked  bool     `json:"worked"`
	Holding bool     `json:"holding"`
	Look    bool     `json:"look"`
}

type moment struct {
	Frames int             `json:"frames"`
	Joints joints          `json:"joints"`
	Arm    [6]mgl64.Vec3   `json:"arm"`
	Hand   pose            `json:"hand"`
	Things map[int]pose    `json:"things"`
	Open   map[int]float64 `json:"open"`
}

// pictures answers a look.
type pictures struct {
	Exo   []byte `json:"exo"`
	Wrist []byte `json:"wrist"`
}
