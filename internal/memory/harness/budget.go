package harness

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"rrbench/internal/memory/method"
	"rrbench/internal/memory/summary"
	"rrbench/internal/model"
)

// Budget is the most tokens of memory that a reader gets for one query, as model.Tokens counts them.
// It also serves as a flag.
type Budget int

// NoBudget leaves the caps on pictures, words and entries in force.
const NoBudget Budget = 0

const (
	// byDataset stands for the default until the dataset is known.
	byDataset       Budget = -1
	householdBudget Budget = 16_000
	leastBudget     Budget = 100
	largestBudget   Budget = 10_000_000
)

// String gives a number, "off", or "" for the default.
func (b Budget) String() string {
	switch b {
	case byDataset:
		return ""
	case NoBudget:
		return "off"
	}
	return strconv.Itoa(int(b))
}

// Set reads a number of tokens, or off.
func (b *Budget) Set(word string) error {
	tokens, err := strconv.Atoi(word)
	switch {
	case strings.EqualFold(word, "off") || err == nil && tokens == 0:
		*b = NoBudget
	case err == nil && leastBudget <= Budget(tokens) && Budget(tokens) <= largestBudget:
		*b = Budget(tokens)
	default:
		return fmt.Errorf("%q is no budget: give from %d to %d tokens, or off", word, leastBudget, largestBudget)
	}
	return nil
}

// Type names the values in a flag's help.
func (Budget) Type() string { return "N" }

// UnmarshalYAML reads what Set reads.
func (b *Budget) UnmarshalYAML(decode func(any) error) error { return setFromYAML(b.Set, decode) }

// checkCaps refuses a cap that a budget would overrule.
func (s Settings) checkCaps() error {
	usual := Defaults()
	if s.Budget > 0 && (s.Pictures != usual.Pictures || s.Summary.Words != usual.Summary.Words || s.Tagged.Entries != usual.Tagged.Entries) {
		return errors.New("pictures, summary.words and tagged.entries follow from the budget; change --budget, or turn it off to set them")
	}
	return nil
}

// Budgeted gives, by name, the values that the budget puts in the place of those caps.
func (s Settings) Budgeted(writer model.Limits) map[string]string {
	if s.Budget <= 0 {
		return nil
	}
	return map[string]string{
		"pictures":       strconv.Itoa(s.pictures()),
		"summary.words":  strconv.Itoa(summary.BudgetWords(int(s.Budget), writer)),
		"tagged.entries": "as many as fit",
	}
}

// pictures is the most that a reader may be given.
func (s Settings) pictures() int {
	if s.Budget <= 0 {
		return s.Pictures
	}
	cameras := s.Cameras
	if len(cameras) == 0 && s.preset().wrist {
		cameras = []string{"main", "wrist"}
	}
	return int(s.Budget) / model.Picture{Camera: strings.Join(cameras, "+")}.Tokens()
}

const cutMark = "\n(The rest was cut to fit the budget.)"

// fit cuts a recollection to some tokens: first its pictures, thinned evenly, and then the last lines of its text.
func fit(r method.Recollection, tokens int) method.Recollection {
	all := r.Pictures
	for n := min(len(all), tokens/model.TokensPerPicture); n >= 0 && r.Tokens() > tokens; n-- {
		r.Pictures = method.Spread(all, n)
	}
	if r.Tokens() <= tokens {
		return r
	}
	size := tokens*model.BytesPerToken - len(cutMark)
	if size <= 0 {
		r.Text = ""
		return r
	}
	kept := r.Text[:size]
	if end := strings.LastIndexByte(kept, '\n'); end > size/2 {
		kept = kept[:end]
	}
	r.Text = strings.ToValidUTF8(kept, "") + cutMark
	return r
}
