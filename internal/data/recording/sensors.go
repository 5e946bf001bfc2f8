package recording

import (
	"bytes"
	"hash/fnv"
	"image/png"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/render"
	"rrbench/internal/sim/world"
)

// Odometry errs by a random walk. Each figure is a standard deviation after one metre, or one radian of turning.
const (
	headingDrift  = 0.005 // radians
	positionDrift = 0.01  // metres
	driftFrames   = 5 * world.FPS
)

// Sensors are what a drawn robot has beside its colour cameras. Of cameras side by side, they tell of the first.
type Sensors struct {
	drawn *Drawn
	fixes func() []fix
}

// fix is a true pose, and what the odometry made of it.
type fix struct {
	frame            int
	actual, believed groundPose
}

type groundPose struct {
	at      mgl64.Vec2
	heading float64
}

// Sensors gives the same readings every time.
func (d *Drawn) Sensors() *Sensors { return &Sensors{d, sync.OnceValue(d.drift)} }

func (d *Drawn) groundPose(frame int) groundPose {
	robot := d.timeline.At(frame).Robot
	return groundPose{mgl64.Vec2(robot.At), robot.Yaw}
}

// drift lets the error grow through each day. The robot knows where it is when a day starts.
func (d *Drawn) drift() []fix {
	seed := fnv.New64a()
	seed.Write([]byte(d.journal.Context))
	rng := rand.New(rand.NewPCG(seed.Sum64(), 0))
	var fixes []fix
	starts := []int{0}
	for _, day := range d.journal.Days {
		starts = append(starts, day.Frame)
	}
	starts = slices.Compact(append(starts, d.journal.Frames))
	for i, start := range starts[:len(starts)-1] {
		last := fix{start, d.groundPose(start), d.groundPose(start)}
		fixes = append(fixes, last)
		for frame := start + driftFrames; frame < starts[i+1]; frame += driftFrames {
			last = last.next(frame, d.groundPose(frame), rng)
			fixes = append(fixes, last)
		}
	}
	return fixes
}

func (f fix) next(frame int, actual groundPose, rng *rand.Rand) fix {
	turned := math.Abs(math.Remainder(actual.heading-f.actual.heading, 2*math.Pi))
	spread := math.Sqrt(actual.at.Sub(f.actual.at).Len() + turned)
	believed := f.carry(actual)
	believed.at = believed.at.Add(mgl64.Vec2{rng.NormFloat64(), rng.NormFloat64()}.Mul(positionDrift * spread))
	believed.heading += rng.NormFloat64() * headingDrift * spread
	return fix{frame, actual, believed}
}

// carry gives what the odometry makes of a later pose, with no further error.
func (f fix) carry(actual groundPose) groundPose {
	off := f.believed.heading - f.actual.heading
	return groundPose{f.believed.at.Add(mgl64.Rotate2D(off).Mul2x1(actual.at.Sub(f.actual.at))), actual.heading + off}
}

// Pose gives the odometry at a frame, and the camera's calibration.
func (s *Sensors) Pose(camera string, frame int) journal.Pose {
	camera, _, _ = strings.Cut(camera, "+")
	fixes := s.fixes()
	later, _ := slices.BinarySearchFunc(fixes, frame+1, func(f fix, frame int) int { return f.frame - frame })
	believed := fixes[later-1].carry(s.drawn.groundPose(frame))
	pose := journal.Pose{X: believed.at[0], Y: believed.at[1], Heading: math.Remainder(believed.heading, 2*math.Pi)}
	pose.Intrinsics, pose.Mount = render.Calibration(s.drawn.timeline.At(frame).Robot, camera)
	return pose
}

// Depth gives a 16-bit PNG of millimetres along the camera's axis.
func (s *Sensors) Depth(camera string, frame int) []byte {
	camera, _, _ = strings.Cut(camera, "+")
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	_ = encoder.Encode(&out, s.drawn.renderer().Depth(s.drawn.timeline.At(frame), camera)) // a buffer cannot fail
	return out.Bytes()
}
