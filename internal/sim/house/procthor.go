package house

import (
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/paulmach/orb"
	"github.com/paulmach/orb/planar"

	"rrbench/internal/core/vocab"
	"rrbench/internal/sys/lists"
	"rrbench/internal/sys/textfile"
)

// thorHouse is the part of a ProcTHOR house that is kept. Its y is up.
type thorHouse struct {
	Metadata struct{ Schema string }
	Rooms    []struct {
		ID, RoomType string
		FloorPolygon []thorPoint
	}
	Walls []struct {
		ID, RoomID string
		Polygon    []thorPoint
		Empty      bool
	}
	Doors, Windows []thorHole
	Objects        []thorObject
}

type thorPoint struct{ X, Y, Z float64 }

func (p thorPoint) floor() orb.Point { return roundedPoint(orb.Point{p.X, p.Z}) }

type thorHole struct {
	ID, Room0, Room1, Wall0 string
	HolePolygon             []thorPoint
}

type thorObject struct {
	AssetID            string
	Position, Rotation thorPoint
}

const maxObjects = 2000

var thorFile = regexp.MustCompile(`(?i)\.(json|jsonl|jsonl\.gz)$`)

// ReadProcTHOR reads .json files of one house, .jsonl or .jsonl.gz files of one a line, and
// folders of them. A house is named after its file, and its line if it has one. The palette is "dev".
func ReadProcTHOR(paths ...string) ([]*House, error) {
	files, err := thorFiles(paths)
	if err != nil {
		return nil, err
	}
	var houses []*House
	taken := map[string]bool{}
	for _, file := range files {
		stem, before := plainName(thorFile.ReplaceAllString(filepath.Base(file), "")), len(houses)
		add := func(name string, t *thorHouse) error {
			id := name
			for n := 2; taken[strings.ToLower(id)]; n++ {
				id = name + "-" + strconv.Itoa(n)
			}
			h, err := t.convert(id)
			houses, taken[strings.ToLower(id)] = append(houses, h), true
			return err
		}
		if err := readThorFile(file, stem, add); err != nil {
			return nil, err
		}
		if len(houses) == before {
			return nil, fmt.Errorf("%s holds no house", file)
		}
	}
	return houses, nil
}

func thorFiles(paths []string) ([]string, error) {
	var files []string
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		if !info.IsDir() {
			files = append(files, path)
			continue
		}
		entries, err := os.ReadDir(path)
		if err != nil {
			return nil, err
		}
		before := len(files)
		for _, e := range entries {
			if thorFile.MatchString(e.Name()) && !e.IsDir() && !strings.HasPrefix(e.Name(), ".") {
				files = append(files, filepath.Join(path, e.Name()))
			}
		}
		if len(files) == before {
			return nil, fmt.Errorf("%s holds no .json, .jsonl or .jsonl.gz file of ProcTHOR houses", path)
		}
	}
	return files, nil
}

func readThorFile(file, stem string, add func(name string, t *thorHouse) error) error {
	if strings.Contains(strings.ToLower(thorFile.FindString(file)), "jsonl") {
		return textfile.Lines(file, func(n int, line []byte) error {
			var t thorHouse
			if err := textfile.Unmarshal(line, &t); err != nil {
				return err
			}
			return add(stem+"-"+strconv.Itoa(n), &t)
		})
	}
	var t thorHouse
	if err := textfile.JSON(file, &t); err != nil {
		return err
	}
	if err := add(stem, &t); err != nil {
		return fmt.Errorf("%s: %w", file, err)
	}
	return nil
}

var unsafeInName = regexp.MustCompile(`[^A-Za-z0-9_-]+`)

// plainName makes a name that is safe in a path and in a query's id.
func plainName(name string) string {
	return cmp.Or(strings.Trim(unsafeInName.ReplaceAllString(name, "_"), "_-"), "house")
}

func (t *thorHouse) convert(id string) (*House, error) {
	schema := t.Metadata.Schema
	switch major, _, _ := strings.Cut(schema, "."); {
	case len(t.Rooms) == 0:
		return nil, errors.New(`not a ProcTHOR house: it has no "rooms"`)
	case schema == "":
		return nil, errors.New(`the house names no schema version, as those before 1.0.0 do; upgrade it with ProcTHOR`)
	case major == "0":
		return nil, fmt.Errorf("the house has schema %s; upgrade it to 1.0.0 with ProcTHOR", schema)
	case major != "1":
		return nil, fmt.Errorf("the house has schema %q, and only 1.x can be read", schema)
	case len(t.Objects) > maxObjects || len(t.Doors)+len(t.Windows) > maxWalls || len(t.Walls) > 2*maxWalls || len(t.Rooms) > maxRooms:
		return nil, fmt.Errorf("the house is too large: the limits are %d rooms, %d walls and %d objects", maxRooms, maxWalls, maxObjects)
	}
	h := &House{ID: id, Palette: "dev", Style: crc32.ChecksumIEEE([]byte(id))}
	if err := t.build(h); err != nil {
		return nil, err
	}
	if cut := h.cutOff(h.Routes()); len(cut) > 0 {
		return nil, fmt.Errorf("no doorway or open boundary lets the robot into %s", t.Rooms[cut[0]].ID)
	}
	if err := h.placeFurniture(t.Objects); err != nil {
		return nil, err
	}
	return h, h.Check()
}

// build makes the empty house: rooms, walls, doors and windows.
func (t *thorHouse) build(h *House) error {
	rooms := map[string]int{}
	for i, r := range t.Rooms {
		term, known := vocab.Standard().Lookup(vocab.Room, r.RoomType)
		if !known {
			return fmt.Errorf("%s has the type %q; expected Kitchen, LivingRoom, Bedroom or Bathroom", r.ID, r.RoomType)
		}
		floor := orb.Ring(lists.Map(r.FloorPolygon, thorPoint.floor))
		if len(floor) < 3 || planar.Area(append(slices.Clip(floor), floor[0])) == 0 {
			return fmt.Errorf("the floorPolygon of %s encloses no area", r.ID)
		}
		rooms[r.ID], h.Rooms = i, append(h.Rooms, Room{Type: term.Name, Floor: closedAnticlockwise(floor)})
	}
	// written keeps each wall in the file's own direction, from which its holes are measured.
	written := map[string]Wall{}
	for _, w := range t.Walls {
		room, known := rooms[w.RoomID]
		if len(w.Polygon) != 4 || !known && !strings.Contains(w.ID, "exterior") {
			return fmt.Errorf("%s needs a polygon of four points and the roomId of a room", w.ID)
		}
		wall := Wall{Room: room, A: w.Polygon[0].floor(), B: w.Polygon[1].floor()}
		if wall.A == wall.B {
			continue
		}
		written[w.ID] = wall
		if w.Empty || strings.Contains(w.ID, "exterior") {
			continue
		}
		if !planar.RingContains(h.Rooms[room].Floor, wall.point(wall.length()/2, WallThickness)) {
			wall.A, wall.B = wall.B, wall.A
		}
		h.Walls = append(h.Walls, wall)
	}
	if err := h.Check(); err != nil {
		return err
	}
	for i, hole := range slices.Concat(t.Doors, t.Windows) {
		wall, known := written[hole.Wall0]
		if !known || len(hole.HolePolygon) != 2 {
			return fmt.Errorf("%s needs a holePolygon of two corners, and the id of a wall as wall0", hole.ID)
		}
		a, b := hole.HolePolygon[0], hole.HolePolygon[1]
		o := Opening{Kind: Doorway, From: a.X, To: b.X, Top: mm(min(max(a.Y, b.Y), WallHeight-0.1))}
		if i >= len(t.Doors) {
			o.Kind, o.Bottom = Window, mm(max(min(a.Y, b.Y, o.Top), 0))
		} else if hole.Room0 == hole.Room1 {
			o.Kind = ClosedDoor
		}
		h.addOpening(wall, o)
	}
	return nil
}
