package ask

import (
	"slices"
	"testing"

	"rrbench/internal/model"
)

func TestOnlyShownFramesAreCited(t *testing.T) {
	shown := []model.Picture{{Frame: 0, T: 0}, {Frame: 187, T: 7.48}, {Frame: 375, T: 15}, {Frame: 400, T: 16}}
	said, err := readReply(`Sure: {"answer": "On the desk.", "times": [16.4, "[t=7.5s]", 9, 600, -3, "soon"]}`)
	if err != nil {
		t.Fatal(err)
	}
	if got := said.cited(shown); !slices.Equal(got, []model.Picture{shown[1], shown[3]}) {
		t.Errorf("cited %v", got)
	}
	if _, err := readReply(`{"explanation": "Hm.", "times": []}`); err == nil {
		t.Error("a reply without an answer was taken")
	}
}
