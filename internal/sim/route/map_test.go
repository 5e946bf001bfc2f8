package route

import (
	"math"
	"slices"
	"testing"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"
	"pgregory.net/rapid"
)

const radius = 0.2

// yard is walled in, 6 m square.
func yard(boxes ...Box) *Map {
	walls := Boxes{NewBox(orb.Point{0, 3}, 0, 0.1, 6), NewBox(orb.Point{6, 3}, 0, 0.1, 6), NewBox(orb.Point{3, 0}, 0, 6, 0.1), NewBox(orb.Point{3, 6}, 0, 6, 0.1)}
	return New(append(walls, boxes...), radius, []orb.Point{{1, 1}}, orb.Bound{Max: orb.Point{6, 6}}.Contains)
}

func TestPathsJoinWhatIsReachedAndKeepTheirDistance(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		number := func(low, high int) float64 { return float64(rapid.IntRange(low, high).Draw(t, "hundredths")) / 100 }
		point := func() orb.Point { return orb.Point{number(30, 570), number(30, 570)} }
		var boxes Boxes
		for range 8 {
			boxes = append(boxes, NewBox(point(), number(0, 314), number(20, 100), number(20, 200)))
		}
		m, clutter, from, to := yard(boxes[:6]...), boxes[6:], point(), point()
		if m.Reaches(from) && m.Reaches(to) && m.Path(from, to, nil) == nil {
			t.Fatal("no path between two points that are reached")
		}
		path := m.Path(from, to, clutter)
		if path != nil && (path[0] != from || path[len(path)-1] != to) {
			t.Fatalf("the path has other ends: %v", path)
		}
		for i := 1; i < len(path); i++ {
			for share := 0.0; share <= 1; share += 0.01 {
				if p := Between(path[i-1], path[i], share); slices.ContainsFunc(boxes, func(b Box) bool { return b.Distance(p) < radius }) {
					t.Fatalf("the robot touches a box at %v", p)
				}
			}
		}
	})
}

func TestAGapIsTakenOnlyIfTheRobotFits(t *testing.T) {
	from, to := orb.Point{1, 1}, orb.Point{5, 1}
	wall := func(gap float64) *Map {
		return yard(NewBox(orb.Point{3, 1.5}, 0, 0.1, 3), NewBox(orb.Point{3, 4.5 + gap}, 0, 0.1, 3))
	}
	if wall(0.38).Path(from, to, nil) != nil || wall(0.44).Path(from, to, nil) == nil {
		t.Error("a base 0.4 m across must pass 0.44 m and not 0.38 m")
	}
	path := wall(1).Path(from, to, nil)
	if length := planar.Length(orb.LineString(path)); length > 1.15*2*math.Hypot(2, 2.2) {
		t.Errorf("the way through the door is %.2f m", length)
	}
	for i := 2; i < len(path); i++ {
		if bend := Turn(Bearing(path[i-2], path[i-1]), Bearing(path[i-1], path[i])); math.Abs(bend) > 0.6 {
			t.Errorf("a sharp bend of %.2f rad at %v", bend, path[i-1])
		}
	}
	if wall(1).Path(from, to, Boxes{NewBox(orb.Point{3, 3.5}, 0, 0.3, 0.3)}) != nil {
		t.Error("it drove over a thing in the doorway")
	}
}
