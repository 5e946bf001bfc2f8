package house

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/paulmach/orb"

	"rrbench/internal/core/vocab"
	"rrbench/internal/sys/expect"
	"rrbench/internal/sys/textfile"
)

const sample = "testdata/two-rooms.json"

func sampleLine(t testing.TB) string {
	data, err := os.ReadFile(sample)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\n", "")
}

func readAs(t *testing.T, name, text string) ([]*House, error) {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return ReadProcTHOR(path)
}

func TestReadsRoomsDoorsAndFurniture(t *testing.T) {
	houses, err := ReadProcTHOR(sample)
	if err != nil {
		t.Fatal(err)
	}
	h := houses[0]
	checkSound(t, h)
	var names []string
	for _, p := range h.Furniture {
		names = append(names, h.Rooms[p.Room].Type+" "+p.Name)
	}
	if want := []string{"bedroom bed", "kitchen countertop", "kitchen fridge", "bedroom laundry basket"}; !slices.Equal(names[:len(want)], want) {
		t.Fatalf("furniture %q, want %q", names, want)
	}
	if runs := h.Furniture[1].Blocks; len(runs) != 2 || runs[0].Centre.Y() > 0.45 || runs[1].Centre.X() > 0.45 {
		t.Errorf("the L-shaped counter does not follow the walls: %+v", runs)
	}
	if bed := h.Furniture[0].Blocks[0]; math.Cos(bed.Yaw) > -0.99 {
		t.Errorf("the bed faces %.2f, and should face -x", bed.Yaw)
	}
	// The doorway is 0.5 m to 1.5 m from its wall's first point, (5, 4). The dresser that blocked it is gone.
	if walls := h.WallBoxes(); walls.Cross(orb.Point{4, 3}, orb.Point{6, 3}) || !walls.Cross(orb.Point{4, 1}, orb.Point{6, 1}) {
		t.Error("the doorway is in the wrong place")
	}
	if !h.WallBoxes().Cross(orb.Point{4.1, 1}, orb.Point{4.1, -1}) {
		t.Error("the front door lets the robot out")
	}
}

func TestABareHouseGetsEnoughFurniture(t *testing.T) {
	houses := expect.Value(readAs(t, "bare.json", strings.Replace(sampleLine(t), `"objects"`, `"unread"`, 1)))
	checkSound(t, houses[0])
	if got := houses[0].answerable(); len(got) != leastNamed {
		t.Errorf("the pieces that can be answers are %+v", got)
	}
}

func TestEveryFileFormGivesTheSameHouse(t *testing.T) {
	line := sampleLine(t)
	var packed bytes.Buffer
	zip := gzip.NewWriter(&packed)
	fmt.Fprint(zip, line+"\n\n"+line+"\n")
	zip.Close()
	want, _ := ReadProcTHOR(sample)
	for name, form := range map[string]struct{ text, lastID string }{
		"a b.JSON":   {"\ufeff" + line + "\r\n", "a_b"},
		"x.jsonl":    {line + "\r\n" + line, "x-2"},
		"x.jsonl.gz": {packed.String(), "x-3"},
	} {
		houses, err := readAs(t, name, form.text)
		if err != nil {
			t.Fatal(err)
		}
		h := houses[len(houses)-1]
		if h.ID != form.lastID || !reflect.DeepEqual(h.Walls, want[0].Walls) || !reflect.DeepEqual(h.Furniture[:3], want[0].Furniture[:3]) {
			t.Errorf("%s: %+v", name, h)
		}
	}
	if twice, _ := ReadProcTHOR(sample, "testdata"); len(twice) != 2 || twice[0].ID == twice[1].ID {
		t.Error("two houses share a name")
	}
}

func TestABrokenHouseIsRefusedByName(t *testing.T) {
	line := sampleLine(t)
	for _, c := range []struct{ old, new, want string }{
		{`"1.0.0"`, `"0.0.1"`, "schema 0.0.1"},
		{`"schema"`, `"other"`, "no schema version"},
		{`"rooms"`, `"areas"`, "not a ProcTHOR house"},
		{`"Kitchen"`, `"Garage"`, `room|2 has the type "Garage"`},
		{`"wall0": "wall|2|2"`, `"wall0": "wall|9"`, "door|2|3 needs"},
		{`"room1": "room|3"`, `"room1": "room|2"`, "lets the robot into room|"},
		{`"x": 9`, `"x": 9000`, "within 200 m"},
		{`"x": 9`, `"x": "nine"`, "number"},
		{`"objects": [`, `"objects": [` + strings.Repeat("{},", maxObjects), "too large"},
		{`"objects": [`, `"objects": [` + strings.Repeat(`{"assetId": "Chair_1", "position": {"x": 1, "z": 1}},`, maxGiven), "the limit is 150"},
		{`"objects": [`, `"objects": ` + strings.Repeat("[", 1e5), "bad.jsonl:2"},
	} {
		_, err := readAs(t, "bad.jsonl", line+"\n"+strings.Replace(line, c.old, c.new, 1))
		if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), "bad.jsonl:2") {
			t.Errorf("%s: got %v, want the line and %q", c.old, err, c.want)
		}
	}
	if _, err := ReadProcTHOR(t.TempDir()); err == nil {
		t.Error("an empty folder gives no error")
	}
}

func realData(t *testing.T, name string) string {
	return expect.Sample(t, "procthor", name)
}

func TestRealHousesKeepTheirFurniture(t *testing.T) {
	dir := realData(t, "houses")
	houses, err := ReadProcTHOR(dir)
	if err != nil {
		t.Fatal(err)
	}
	kept, given := 0, 0
	for _, h := range houses {
		checkSound(t, h)
		var raw thorHouse
		if err := textfile.JSON(filepath.Join(dir, h.ID+".json"), &raw); err != nil {
			t.Fatal(err)
		}
		for _, o := range raw.Objects {
			if name, ok := furnitureName(o.AssetID); ok {
				given++
				if slices.ContainsFunc(h.Furniture, func(p Piece) bool {
					box := p.Blocks[0].Box()
					return p.Name == name && box.Distance(o.Position.floor()) < float64(len(p.Blocks))*0.5
				}) {
					kept++
				}
			}
		}
		if !slices.ContainsFunc(h.Furniture, func(p Piece) bool { return p.Name == basket }) {
			t.Errorf("%s has no basket", h.ID)
		}
	}
	t.Logf("%d houses keep %d of %d pieces", len(houses), kept, given)
	if kept < given*95/100 {
		t.Error("too much furniture is lost")
	}
}

func TestAssetNamesAgreeWithTheDatabase(t *testing.T) {
	var database map[string][]struct{ AssetID string }
	if err := textfile.JSON(realData(t, "asset-database.json"), &database); err != nil {
		t.Fatal(err)
	}
	for category, assets := range database {
		want, isFurniture := vocab.Standard().Lookup(vocab.Surface, category)
		for _, a := range assets {
			if name, ok := furnitureName(a.AssetID); ok != (isFurniture && want.Name != vocab.Floor) || ok && name != want.Name {
				t.Errorf("%s is a %s, but is read as %q (%v)", a.AssetID, category, name, ok)
			}
		}
	}
}

func TestPlanIsWellFormedAndKeepsTextAsText(t *testing.T) {
	const hostile = `"><script>&`
	h := Generate(hostile, 1)
	h.Furniture[0].Name = hostile
	svg := h.PlanSVG(Overlay{Path: []orb.Point{{0, 0}, {1, 1}}, Moves: []Move{{To: orb.Point{1, 1}, Label: hostile}}})
	var parsed struct {
		Text  []string `xml:"text"`
		Title string   `xml:"g>title"`
	}
	if err := xml.Unmarshal([]byte(svg), &parsed); err != nil || parsed.Text[0] != hostile || parsed.Title != hostile {
		t.Errorf("%v: %+v", err, parsed)
	}
}

func FuzzProcTHOR(f *testing.F) {
	f.Add([]byte(sampleLine(f)))
	f.Add([]byte(`{"metadata":{"schema":"1.0.0"},"rooms":[{"roomType":"Kitchen","floorPolygon":[{},{"x":3},{"z":3}]}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var raw thorHouse
		if json.Unmarshal(data, &raw) != nil {
			return
		}
		if h, err := raw.convert("h"); err == nil && len(h.cutOff(h.Routes())) > 0 {
			t.Error("a house with a room cut off was accepted")
		}
	})
}
