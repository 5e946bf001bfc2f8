package vocab

// RoomColours tell rooms of one type apart, as in "blue bedroom".
var RoomColours = []string{"blue", "green", "orange", "pink", "purple", "yellow"}

// Containers are the objects that hold others.
var Containers = []string{"bag", "storage box", "tray"}

// Household gives the rows that a dataset of lived-in homes adds to the standard table.
func Household() []Term {
	terms := []Term{
		{Kind: Object, Name: "bag", Synonyms: []string{"handbag", "duffel bag"}},
		{Kind: Object, Name: "storage box"},
		{Kind: Object, Name: "tray"},
	}
	for _, room := range Standard().Names(Room) {
		for _, colour := range RoomColours {
			terms = append(terms, Term{Kind: Room, Name: colour + " " + room})
		}
	}
	return terms
}
