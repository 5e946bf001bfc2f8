package plugin

import (
	"encoding/json"

	"rrbench/internal/core/journal"
	"rrbench/internal/model"
)

// protocol is the version of the messages below, which docs/plugins.md describes.
const protocol = 1

// header starts every message. A program may repeat the id in its answer.
type header struct {
	Op string `json:"op"`
	ID int64  `json:"id"`
}

func (h *header) head() *header { return h }

type message interface{ head() *header }

type hello struct {
	header
	Protocol int `json:"protocol"`
}

func newHello() *hello { return &hello{header{Op: "hello"}, protocol} }

type greeting struct {
	Protocol    int  `json:"protocol"`
	Independent bool `json:"independent"`
	// Snapshots asks for each state once, in a load, and not with every message.
	Snapshots bool `json:"snapshots"`
	// Guides are fixed instructions for the reader, by name.
	Guides map[string]string `json:"guides"`
}

// loadMessage makes a memory's list of states the first Keep that it had, followed by States.
type loadMessage struct {
	header
	Memory int64             `json:"memory"`
	Keep   int               `json:"keep"`
	States []json.RawMessage `json:"states"`
}

// work is what write and recall share.
type work struct {
	// State is the last state, or for a recall the list of all if windows are independent.
	State       any   `json:"state"`
	Memory      int64 `json:"memory"`
	MaxPictures int   `json:"max_pictures"`
	// Budget is null when it is off.
	Budget *int `json:"budget"`
	// Replies answer what the program has asked for so far. The message is sent anew after each,
	// so that no process sits waiting for a model.
	Replies []any `json:"replies"`
}

type writeMessage struct {
	header
	work
	Window window `json:"window"`
}

type window struct {
	Start      float64             `json:"start"`
	End        float64             `json:"end"`
	Pictures   []picture           `json:"pictures"`
	Utterances []journal.Utterance `json:"utterances"`
}

type picture struct {
	Frame int           `json:"frame"`
	T     float64       `json:"t"`
	Pose  *journal.Pose `json:"pose,omitempty"`
}

// written has exactly one of Ask, Pixels, Depth and State.
type written struct {
	Ask    *ask            `json:"ask"`
	Pixels []int           `json:"pixels"`
	Depth  []int           `json:"depth"`
	State  json.RawMessage `json:"state"`
	Keep   []int           `json:"keep"`
	Text   string          `json:"text"`
}

type ask struct {
	Instruction string          `json:"instruction"`
	Memory      string          `json:"memory"`
	Kept        []int           `json:"kept"`
	Schema      json.RawMessage `json:"schema"`
}

type recallMessage struct {
	header
	work
	Question journal.Question `json:"question"`
	Now      float64          `json:"now"`
	View     *picture         `json:"view"`
	// Left is what earlier turns have left of the budget.
	Left   *int            `json:"left"`
	Task   string          `json:"task,omitempty"`
	Schema json.RawMessage `json:"schema,omitempty"`
}

// recalled has exactly one of Ask, Pixels, Answer and Text.
type recalled struct {
	Ask    *turn           `json:"ask"`
	Pixels []int           `json:"pixels"`
	Answer json.RawMessage `json:"answer"`
	handover
}

type turn struct {
	handover
	Schema json.RawMessage `json:"schema"`
}

type handover struct {
	Guide    string  `json:"guide"`
	Text     *string `json:"text"`
	Pictures []struct {
		Frame   int        `json:"frame"`
		Caption string     `json:"caption"`
		Crop    model.Crop `json:"crop"`
	} `json:"pictures"`
}

// given tells whether a field has a value. Programs often send null for one that they leave unset.
func given(field json.RawMessage) bool { return len(field) > 0 && string(field) != "null" }
