package plugin

import (
	"encoding/json"

	"rrbench/internal/core/journal"
)

// protocol is the version of the messages below, which docs/plugins.md describes.
const protocol = 1

type hello struct {
	Op       string `json:"op"`
	Protocol int    `json:"protocol"`
}

type greeting struct {
	Protocol    int  `json:"protocol"`
	Independent bool `json:"independent"`
}

type writeMessage struct {
	Op          string          `json:"op"`
	State       json.RawMessage `json:"state"`
	Window      window          `json:"window"`
	MaxPictures int             `json:"max_pictures"`
	// Replies answer what the program has asked for so far in this window. The message is
	// sent anew after each, so that no process sits waiting for a model.
	Replies []any `json:"replies"`
}

type window struct {
	Start      float64             `json:"start"`
	End        float64             `json:"end"`
	Pictures   []picture           `json:"pictures"`
	Utterances []journal.Utterance `json:"utterances"`
}

type picture struct {
	Frame int     `json:"frame"`
	T     float64 `json:"t"`
}

// written has exactly one of Ask, Pixels and State.
type written struct {
	Ask    *ask            `json:"ask"`
	Pixels []int           `json:"pixels"`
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
	Op string `json:"op"`
	// State is the last state, or the list of all if windows are independent.
	State       any              `json:"state"`
	Question    journal.Question `json:"question"`
	MaxPictures int              `json:"max_pictures"`
}

type recalled struct {
	Text     *string `json:"text"`
	Pictures []struct {
		Frame   int    `json:"frame"`
		Caption string `json:"caption"`
	} `json:"pictures"`
}
