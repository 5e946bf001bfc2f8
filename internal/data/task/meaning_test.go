package task_test

import (
	"testing"

	"rrbench/internal/data/task"
)

func TestTheSameWordsInTwoHousesKeepTheirOwnMeanings(t *testing.T) {
	first := &task.Query{ID: "a", Context: "home000_0", Family: "restore", Text: "Put the tray back.", Meaning: []byte(`{"back": "usual"}`)}
	second := &task.Query{ID: "b", Context: "home001_0", Family: "restore", Text: first.Text, Meaning: []byte(`{"back": "previous"}`)}
	asked := task.NewLookup([]*task.Query{first, second})
	for _, q := range []*task.Query{first, second} {
		if got := asked(q.Context, q.Question()); got.ID != q.ID || string(got.Meaning) != string(q.Meaning) {
			t.Errorf("%s is taken for %s", q.ID, got.ID)
		}
	}
}
