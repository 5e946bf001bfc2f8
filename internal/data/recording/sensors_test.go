package recording_test

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"math"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/generate"
	"rrbench/internal/data/recording"
	"rrbench/internal/family"
	"rrbench/internal/sys/expect"
)

func TestDepthAndPosePutAThingNearItsPlaceAndDrift(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "data")
	expect.Value(generate.Dataset(t.Context(), dir, generate.Options{Seed: 3, Contexts: 1, Families: family.All[:1]}))
	data := expect.Value(dataset.Open(dir))
	q := expect.Value(data.Queries(family.All))[0]
	drawn := expect.Value(data.Recording(q.Context)).(*recording.Drawn)
	sensors, at := drawn.Sensors(), q.Evidence[0]
	state, pose := expect.Value(drawn.State(at.Frame)), sensors.Pose(journal.Exo1, at.Frame)
	depth := expect.Value(png.Decode(bytes.NewReader(sensors.Depth(journal.Exo1, at.Frame)))).(*image.Gray16)

	nearest := math.Inf(1)
	box := expect.Value(drawn.Coverage(journal.Exo1, at.Frame)).Things[at.Thing].Box
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			z := float64(depth.Gray16At(x, y).Y) / 1000
			seen := mgl64.Vec4{(float64(x) - pose.Intrinsics[2]) / pose.Intrinsics[0] * z, (float64(y) - pose.Intrinsics[3]) / pose.Intrinsics[1] * z, z, 1}
			onBase := mgl64.Vec3{seen.Dot(pose.Mount[0]), seen.Dot(pose.Mount[1]), seen.Dot(pose.Mount[2])}
			nearest = min(nearest, state.Robot.Point(onBase).Sub(state.Things[at.Thing].At).Len())
		}
	}
	if nearest > 0.12 {
		t.Errorf("no pixel of the thing lies nearer to it than %.2f m", nearest)
	}
	off := func(frame int) float64 {
		p, robot := sensors.Pose(journal.Exo1, frame), expect.Value(drawn.State(frame)).Robot
		return math.Hypot(p.X-robot.At[0], p.Y-robot.At[1])
	}
	if off(0) != 0 || off(q.Frame) < 0.01 || off(q.Frame) > 1.5 {
		t.Errorf("the odometry is off by %.3f m at first, and %.3f m at last", off(0), off(q.Frame))
	}
}

func TestACropFillsThePicture(t *testing.T) {
	whole := image.NewGray(image.Rect(0, 0, 64, 48))
	for y := range 24 {
		copy(whole.Pix[64*y+32:], bytes.Repeat([]byte{255}, 32))
	}
	var encoded bytes.Buffer
	expect.NoError(t, jpeg.Encode(&encoded, whole, nil))
	part := expect.Value(jpeg.Decode(bytes.NewReader(expect.Value(recording.Enlarge(encoded.Bytes(), [4]float64{0.5, 0, 1, 0.5})))))
	if red, _, _, _ := part.At(4, 44).RGBA(); part.Bounds() != whole.Bounds() || red < 0xf000 {
		t.Errorf("%v, with %x in the far corner", part.Bounds(), red)
	}
}
