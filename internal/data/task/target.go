package task

import (
	"errors"
	"slices"

	"rrbench/internal/core/vocab"
)

// Target is a thing of the truth and its one place.
type Target struct {
	Category string `json:"category"`
	Place
	// Alts are other fully right answers for it.
	Alts []Target `json:"alts,omitempty"`
	// Hidden says that it is shut in a drawer or the fridge.
	Hidden bool `json:"hidden,omitempty"`
	// Gone says that the place is only where it was last seen, and that it has been seen to have left. If nil, that is not graded.
	Gone *bool `json:"gone,omitempty"`
	// Instances lists every piece of its surface's kind in the house.
	Instances []Place `json:"instances,omitempty"`
}

// Standardise puts the words in standard form, and fails if one is missing.
func (t *Target) Standardise(v *vocab.Vocabulary) error {
	t.Category = Category(v, t.Category)
	if t.Category == "" {
		return errors.New(`an item has no "category"`)
	}
	errs := []error{t.Place.Standardise(v)}
	for i := range t.Alts {
		if t.Alts[i].Category == "" {
			t.Alts[i].Category = t.Category
		}
		errs = append(errs, t.Alts[i].Standardise(v))
	}
	for i := range t.Instances {
		errs = append(errs, t.Instances[i].Standardise(v))
	}
	return errors.Join(errs...)
}

// Selection is the right answer for it.
func (t Target) Selection() Selection {
	return Selection{t.Category, t.Room, t.Surface, Flag(t.Gone != nil && *t.Gone)}
}

// Fits makes the test by which Match pairs targets with selections. The category counts only if mixed.
func Fits(test Test, mixed bool, r Rules) func(Target, Selection) bool {
	return func(t Target, s Selection) bool {
		fits := func(t Target) bool {
			return (!mixed || SameCategory(t.Category, s.Category)) && test(t.Place, s.Place(), r) &&
				(t.Gone == nil || Flag(*t.Gone) == s.Gone)
		}
		anyInstance := r.AnyInstance && slices.ContainsFunc(t.Instances, func(p Place) bool {
			return fits(Target{Category: t.Category, Place: p})
		})
		return fits(t) || anyInstance || slices.ContainsFunc(t.Alts, fits)
	}
}
