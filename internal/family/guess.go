package family

import "rrbench/internal/data/task"

// usualRooms is where anybody would look for a piece of furniture.
var usualRooms = map[string]string{
	"countertop": "kitchen", "fridge": "kitchen", "table": "kitchen", "chair": "kitchen", "cart": "kitchen",
	"sofa": "living room", "armchair": "living room", "coffee table": "living room", "tv stand": "living room", "shelf": "living room",
	"bed": "bedroom", "dresser": "bedroom", "desk": "bedroom", "side table": "bedroom",
	"toilet": "bathroom", "sink": "bathroom", "washing machine": "bathroom", "clothes dryer": "bathroom", "laundry basket": "bathroom",
}

// guessRooms gives a surface that was only heard of its usual room, as a reader would. Solvers
// do not, since a query must not be certified on a guess.
func guessRooms(answer task.Answer) task.Answer {
	places, _ := answer.(task.Selections)
	for i, s := range places.Selections {
		if s.Room == "" {
			places.Selections[i].Room = usualRooms[s.Surface]
		}
	}
	return answer
}
