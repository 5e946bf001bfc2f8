package locate

import (
	_ "embed"
	"encoding/json"
	"errors"
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/prompt"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/model"
)

// Restore asks where things are now, and where they go back to.
type Restore struct{ common }

//go:embed restore.txt
var restoreFile string

//go:embed restore-household.txt
var restoreHouseholdFile string

var (
	restorePrompt = prompt.Define("restore", restoreFile)
	restoreSchema = model.SchemaFor[RestoreAnswer]("restore")

	restoreHousehold = task.Form{Prompt: task.DefineHouseholdPrompt("restore", restoreHouseholdFile), Schema: restoreSchema}
)

func (Restore) Name() string          { return "restore" }
func (Restore) Title() string         { return "Restore" }
func (Restore) Prompt() string        { return restorePrompt }
func (Restore) Schema() *model.Schema { return restoreSchema }

// HouseholdForm implements task.Householder.
func (Restore) HouseholdForm() task.Form { return restoreHousehold }

// RestoreTruth lists the things asked about.
type RestoreTruth []Displaced

// Displaced is a thing of the truth with its two places.
type Displaced struct {
	Category string     `json:"category"`
	Now      task.Place `json:"now"`
	Original task.Place `json:"original"`
	// Alts are other fully right answers for it.
	Alts []Displaced `json:"alts,omitempty"`
	// Hidden says that it is now shut in a drawer or the fridge.
	Hidden bool `json:"hidden,omitempty"`
}

// RestoreAnswer is what a reader says to Restore.
type RestoreAnswer struct {
	Explanation string   `json:"explanation"`
	Selections  []Return `json:"selections"`
	Abstain     bool     `json:"abstain"`
}

// Return names one thing and its two places.
type Return struct {
	Category string `json:"category"`
	Now      Where  `json:"now"`
	Original Where  `json:"original"`
}

// Where is a place in an answer.
type Where struct {
	Room    string `json:"room"`
	Surface string `json:"surface"`
}

// Place is the place that it names.
func (w Where) Place() task.Place { return task.Place{Room: w.Room, Surface: w.Surface} }

func (Restore) ReadTruth(v *vocab.Vocabulary, q *task.Query) (task.Truth, error) {
	return readItems[RestoreTruth](v, q.Truth)
}

// Standardise puts the words in standard form, and fails if one is missing.
func (d *Displaced) Standardise(v *vocab.Vocabulary) error {
	d.Category = task.Category(v, d.Category)
	if d.Category == "" {
		return errors.New(`an item has no "category"`)
	}
	if d.Now.Standardise(v) != nil || d.Original.Standardise(v) != nil {
		return errors.New(`an item needs "now" and "original", each with a "surface"`)
	}
	for i := range d.Alts {
		if d.Alts[i].Category == "" {
			d.Alts[i].Category = d.Category
		}
		if err := d.Alts[i].Standardise(v); err != nil {
			return err
		}
	}
	return nil
}

func (Restore) ReadAnswer(v *vocab.Vocabulary, _ journal.Question, object json.RawMessage) (task.Answer, error) {
	list, err := task.ReadList[Return](object, "selections")
	if err != nil {
		return nil, err
	}
	standard := func(w Where) Where { return Where{v.Name(vocab.Room, w.Room), v.Name(vocab.Surface, w.Surface)} }
	for i, s := range list.Items {
		list.Items[i] = Return{task.Category(v, s.Category), standard(s.Now), standard(s.Original)}
	}
	return RestoreAnswer{list.Explanation, list.Items, list.Abstain}, nil
}

func (t RestoreTruth) Answer() task.Answer {
	var answer RestoreAnswer
	for _, d := range t {
		answer.Selections = append(answer.Selections,
			Return{d.Category, Where{d.Now.Room, d.Now.Surface}, Where{d.Original.Room, d.Original.Surface}})
	}
	return answer
}

func (t RestoreTruth) Grade(a task.Answer, r task.Rules) task.Scores {
	var categories []string
	for _, d := range t {
		categories = append(categories, d.Category)
	}
	mixed := task.Mixed(categories)
	match := func(now, original task.Test) task.Matching {
		return task.Match(t, a.(RestoreAnswer).Selections, func(d Displaced, s Return) bool {
			fits := func(d Displaced) bool {
				return (!mixed || task.SameCategory(d.Category, s.Category)) &&
					now(d.Now, s.Now.Place(), r) && original(d.Original, s.Original.Place(), r)
			}
			return fits(d) || slices.ContainsFunc(d.Alts, fits)
		})
	}
	place, room := task.Place.Accepts, task.Place.AcceptsRoom
	anywhere := func(_, _ task.Place, _ task.Rules) bool { return true }
	scores := task.SetScores(match(place, place), match(room, room))
	scores["now_ok"], scores["original_ok"] = match(place, anywhere).Exact(), match(anywhere, place).Exact()
	return scores
}

func (a RestoreAnswer) Abstained() bool { return a.Abstain }

func (a RestoreAnswer) Claims() []task.Claim {
	var claims []task.Claim
	for _, s := range a.Selections {
		claims = append(claims,
			task.Claim{Category: s.Category, Role: task.Now, Place: s.Now.Place()},
			task.Claim{Category: s.Category, Role: task.Original, Place: s.Original.Place()})
	}
	return claims
}

func (a RestoreAnswer) String() string {
	return task.Describe(a.Selections, func(s Return) string {
		return s.Category + ": " + s.Now.Place().String() + " back to " + s.Original.Place().String()
	})
}
