package tagged

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/reply"
	"rrbench/internal/core/vocab"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
)

// Limits on what one reply can add.
const (
	maxPerPicture = 200
	maxText       = 400
	maxTag        = 40
)

// drafts is the writer's reply.
type drafts struct {
	Entries reply.List[draft] `json:"entries"`
}

type draft struct {
	Picture reply.Int    `json:"picture" jsonschema:"number of the picture that shows it"`
	Text    reply.Text   `json:"text"`
	Obj     method.Words `json:"obj"`
	Act     reply.Text   `json:"act" jsonschema:"pick, place, drop, open, close, press, navigate or look"`
	Room    reply.Text   `json:"room"`
	Surf    reply.Text   `json:"surf"`
	N       reply.Int    `json:"n" jsonschema:"running count of a repeated action, otherwise 0"`
	Image   reply.Bool   `json:"image" jsonschema:"whether to store the picture too"`
}

var schema = model.SchemaFor[drafts]("tagged")

func (d *drafts) check() error {
	if d.Entries == nil {
		return errors.New(`it has no list named "entries"`)
	}
	return nil
}

// entry is a draft whose tags were checked.
type entry struct {
	ID    int           `json:"id"`
	At    model.Picture `json:"at"`
	Image bool          `json:"image,omitempty"`
	Text  string        `json:"text"`
	Obj   []string      `json:"obj,omitempty"`
	Act   string        `json:"act"`
	Room  string        `json:"room,omitempty"`
	Surf  string        `json:"surf,omitempty"`
	N     int           `json:"n,omitempty"`
	Who   string        `json:"who,omitempty"`
	// words are what a search finds it by, in a lived-in home.
	words string
}

const (
	pick     = "pick"
	place    = "place"
	drop     = "drop"
	navigate = "navigate"
	look     = "look"
	gone     = "gone"
	carry    = "carry"
)

var acts = map[string]string{
	pick: pick, "picked": pick, "grab": pick, "grasp": pick, "take": pick,
	place: place, "placed": place, "put": place, drop: drop, "dropped": drop, "knock": drop,
	"open": "open", "opened": "open", "close": "close", "closed": "close", "shut": "close",
	"press": "press", "pressed": "press", "push": "press", navigate: navigate, "enter": navigate, "go": navigate,
}

// entry puts the tags in the vocabulary's words. A tag that it does not know is dropped,
// but for an object's: the question may be about something outside the vocabulary.
func (d draft) entry(v *vocab.Vocabulary, shown []model.Picture) (entry, bool) {
	verb, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(string(d.Act))), " ")
	e := entry{
		At: shown[min(max(int(d.Picture), 1), len(shown))-1], Image: bool(d.Image),
		Text: method.OneLine(string(d.Text), maxText), Act: cmp.Or(acts[verb], look), N: max(0, int(d.N)),
	}
	tag := func(kind vocab.Kind, texts ...reply.Text) string {
		for _, text := range texts {
			if names := v.Mentioned(kind, string(text)); len(names) > 0 {
				return names[0]
			}
		}
		return ""
	}
	e.Room, e.Surf = tag(vocab.Room, d.Room, d.Surf), tag(vocab.Surface, d.Surf, d.Room)
	for _, word := range d.Obj {
		name := cmp.Or(tag(vocab.Object, reply.Text(word)), strings.ToLower(method.OneLine(word, maxTag)))
		if name != "" && name != "null" && !slices.Contains(e.Obj, name) {
			e.Obj = append(e.Obj, name)
		}
	}
	if len(e.Obj) == 0 {
		e.Obj = slices.Compact(v.Mentioned(vocab.Object, e.Text))
	}
	return e, e.Text != "" || len(e.Obj) > 0
}

func (e entry) String() string {
	tags := "act=" + e.Act
	for _, tag := range [][2]string{{"obj", strings.Join(e.Obj, "/")}, {"surf", e.Surf}, {"room", e.Room}} {
		if tag[1] != "" {
			tags += ", " + tag[0] + "=" + tag[1]
		}
	}
	if e.N > 0 {
		tags += fmt.Sprintf(", n=%d", e.N)
	}
	return fmt.Sprintf("e%d %s %s (%s)", e.ID, fact.Stamp(e.At.T), e.Text, tags)
}

// where gives "desk in the bedroom", or as much of it as is known.
func (e entry) where() string {
	if e.Surf == "" || e.Room == "" {
		return e.Surf + e.Room
	}
	return e.Surf + " in the " + e.Room
}
