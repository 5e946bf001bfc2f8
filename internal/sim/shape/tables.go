package shape

import (
	_ "embed"
	"encoding/csv"
	"strconv"
	"strings"
	"sync"

	"rrbench/internal/sys/lists"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/paulmach/orb"
)

const centimetre = 0.01

// A drawer reaches up to the top of its furniture, and the fridge's tray to the next shelf.
const maxHeadroom = 0.34

var (
	//go:embed objects.csv
	objectTable string
	//go:embed furniture.csv
	furnitureTable string
)

var items = sync.OnceValue(func() map[string]Item {
	items := map[string]Item{}
	for _, row := range rows(objectTable) {
		item := Item{Size: point(row[1]), Colours: strings.Fields(row[2])}
		if row[3] != "" {
			item.Button = new(point(row[3]))
		}
		item.Patterned, item.Lidded = row[4] != "", row[6] != ""
		if row[5] != "" {
			item.Floor = metres(row[5])[0]
		}
		items[row[0]] = item
	}
	return items
})

var kinds = sync.OnceValue(func() []Kind {
	var kinds []Kind
	for _, row := range rows(furnitureTable) {
		k := Kind{Name: row[0], fixtureOf: row[1], Size: point(row[2]), Min: point(row[3]), Max: point(row[4])}
		if row[5] != "" {
			k.deck = new(deck(row[5]))
		}
		if row[6] != "" {
			floor := deck(row[6])
			k.cavity = &Cavity{floor, min(k.Size[2]-floor.Height, maxHeadroom), metres(row[7])[0], point(row[8])}
		}
		kinds = append(kinds, k)
	}
	return kinds
})

// must is for embedded data, which the tests read in full.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func rows(table string) [][]string {
	return must(csv.NewReader(strings.NewReader(table)).ReadAll())[1:]
}

func metres(cell string) []float64 {
	return lists.Map(strings.Fields(cell), func(field string) float64 { return must(strconv.ParseFloat(field, 64)) * centimetre })
}

func point(cell string) mgl64.Vec3 { return mgl64.Vec3(metres(cell)) }

// deck reads back, front, right, left and height.
func deck(cell string) Deck {
	m := metres(cell)
	return Deck{orb.Bound{Min: orb.Point{m[0], m[2]}, Max: orb.Point{m[1], m[3]}}, m[4]}
}
