package audit

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
)

func queryWords(c *Case) {
	// In a lived-in home a query may point at a thing without its name, and its commands are the recording's.
	v, livedIn := c.Vocab, c.set.data.Manifest.LivedIn
	var accepted task.Selections
	_, places := c.terms()
	for _, place := range places {
		for _, surface := range append(slices.Clip(place.Aliases), place.Surface) {
			accepted.Selections = append(accepted.Selections, task.Selection{Room: place.Room, Surface: surface})
		}
	}
	if err := task.CheckWords(v, accepted); err != nil {
		fault, _, _ := strings.Cut(err.Error(), ": the allowed")
		c.Report(None, None, "the truth has an %s", fault)
	}
	named := v.Mentioned(vocab.Object, c.Text)
	for _, category := range c.Categories() {
		if _, known := v.Lookup(vocab.Object, category); !known {
			c.Report(None, None, "the truth has an unknown object %q", category)
		} else if !slices.Contains(named, category) && !livedIn {
			c.Report(None, None, "the query does not name the %s in words that the parser knows", category)
		}
	}
	c.checkText(c.Text)
	if livedIn {
		return
	}
	for _, command := range c.Commands {
		c.checkText(command.Text)
	}
}

func recordingWords(c *Case) {
	if c.broken != nil {
		c.failed = errUnopened
		return
	}
	j := c.Recording.Journal()
	for _, u := range j.Utterances {
		c.checkText(u.Text)
	}
	reported := map[string]bool{"": true}
	for _, e := range j.Events {
		for _, word := range []vocab.Term{
			{Kind: vocab.Object, Name: e.Thing.Category}, {Kind: vocab.Room, Name: e.Where.Room}, {Kind: vocab.Surface, Name: e.Where.Surface},
		} {
			if _, known := c.Vocab.Lookup(word.Kind, word.Name); !known && !reported[word.Name] {
				reported[word.Name] = true
				c.Report(None, None, "the log has an unknown %s %q", word.Kind, word.Name)
			}
		}
	}
}

var (
	// namePhrase is where a sentence must name a thing or a place.
	namePhrase = regexp.MustCompile(`\b(?:on|onto|in|into|inside|from|off|to|up|all|open|close|shut) the ([\pL' -]+)`)
	// ordinary words may stand there without being in the vocabulary.
	ordinary = strings.Fields(`house home room rooms place places spot spots thing things item items object objects
		task tasks job work command commands list rest way middle end start beginning first last previous same left right usual
		other earlier unfinished remaining button drawer door top front back side time meantime person jobs plain`)
	severalOf = regexp.MustCompile(`\b(?:all(?: of)? the|both|two|three|four|five|six|[2-9]) ([\pL' -]+)`)
)

func (c *Case) checkText(text string) {
	if fault := textFault(c.Vocab, strings.ToLower(text)); fault != "" {
		c.Report(None, None, "%q %s", text, fault)
	}
}

func textFault(v *vocab.Vocabulary, text string) string {
	words := " " + strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r < 'a' }), " ") + " "
	for _, t := range v.Terms(vocab.Object) {
		for _, ending := range []string{"s", "es"} {
			wrong := strings.ToLower(t.Name) + ending
			// "clothes" is a class, not a plural of cloth.
			if !strings.EqualFold(wrong, t.Plural) && strings.Contains(words, " "+wrong+" ") && v.Members(wrong) == nil {
				return fmt.Sprintf("has %q for %q", wrong, t.Plural)
			}
		}
	}
	for _, phrase := range phrases(severalOf, text) {
		m, ok := opening(v, phrase)
		if ok && m.Kind == vocab.Object && strings.EqualFold(m.Words, m.Name) && v.Plural(m.Name) != m.Name && !strings.Contains(m.Plural, " of ") {
			return fmt.Sprintf("has %q for %q", m.Words, m.Plural)
		}
	}
	for _, phrase := range phrases(namePhrase, text) {
		first, _, _ := strings.Cut(phrase, " ")
		if _, ok := opening(v, phrase); !ok && !slices.Contains(ordinary, first) && v.Members(first) == nil {
			return fmt.Sprintf("has %q, which is not in the vocabulary", first)
		}
	}
	return ""
}

// phrases gives what follows each match, without a colour before it. They may overlap.
func phrases(pattern *regexp.Regexp, text string) []string {
	var found []string
	for {
		at := pattern.FindStringSubmatchIndex(text)
		if at == nil {
			return found
		}
		found = append(found, journal.ParseThing(strings.TrimSpace(text[at[2]:at[3]])).Category)
		text = text[at[2]:]
	}
}

// opening is the term with which a phrase begins.
func opening(v *vocab.Vocabulary, phrase string) (vocab.Mention, bool) {
	if mentions := v.Mentions(phrase); len(mentions) > 0 && mentions[0].At == 0 {
		return mentions[0], true
	}
	return vocab.Mention{}, false
}

// CheckUnnamed reports a query that names its answer's place. Its first few surfaces and rooms may be exempt.
func (c *Case) CheckUnnamed(exempt int) {
	surfaces := c.Vocab.Mentioned(vocab.Surface, c.Text)
	rooms := c.Vocab.Mentioned(vocab.Room, c.Text)
	surfaces, rooms = surfaces[min(exempt, len(surfaces)):], rooms[min(exempt, len(rooms)):]
	for _, claim := range c.Expected.Answer().Claims() {
		if slices.Contains(surfaces, claim.Place.Surface) {
			c.Report(None, None, "the query names the %s, which is the answer", claim.Place.Surface)
			return
		}
		if slices.Contains(rooms, claim.Place.Room) {
			c.Report(None, None, "the query names the %s, which is the answer's room", claim.Place.Room)
			return
		}
	}
}

// omitted finds an object that the query lists with those of the truth, and the truth lacks.
func omitted(c *Case) {
	listed := c.Categories()
	isListed := func(category string) bool { return slices.Contains(listed, category) }
	for _, list := range c.Vocab.Lists(c.Text) {
		if !slices.ContainsFunc(list, isListed) {
			continue
		}
		for _, category := range slices.DeleteFunc(list, isListed) {
			c.Report(None, None, "the words also ask for the %s, which the truth leaves out", category)
		}
	}
}

// storedMeaning holds a stored meaning to what the family's parser makes of the words.
func storedMeaning(c *Case) {
	if !c.HasMeaning() {
		return
	}
	solver, ok := c.family.(task.Solver)
	if !ok {
		c.failed = fmt.Errorf("the %s family has no parser", c.Family)
		return
	}
	read := func(meaning json.RawMessage) string {
		q := *c.Query
		q.Meaning, q.WordsHash = meaning, ""
		_ = c.set.data.CheckQuery(&q) // for commands left to the recording; integrity reports the rest
		m, err := solver.ReadMeaning(c.Vocab, &q)
		if err != nil {
			return err.Error()
		}
		text, _ := json.Marshal(m) // plain data
		return string(text)
	}
	if stored, said := read(c.Meaning), read(nil); stored != said {
		c.Report(None, None, `its "meaning" is %s, but the words say %s`, stored, said)
	}
}

func instruction(c *Case) {
	for _, segment := range c.Recording.Journal().Segments {
		named := c.Vocab.Mentioned(vocab.Object, segment.Text)
		for thing, handled := range c.Scene.Things {
			span := Span{segment.Start, segment.End}
			pressed := slices.ContainsFunc(c.History.Presses, func(p Press) bool { return p.Thing == thing && span.Has(p.From) })
			if len(named) > 0 && !slices.Contains(named, handled.Category) && (pressed || c.History.carried(thing, span)) {
				c.Report(segment.Start, thing, "the segment at frame %d says %q, but the robot handles the %s", segment.Start, segment.Text, handled.Category)
			}
		}
	}
}

// CheckAliases reports an alias that is the name of another piece.
func (c *Case) CheckAliases(place task.Place) {
	for _, alias := range place.Aliases {
		if alias != place.Surface && len(c.Pieces(journal.Spot{Room: place.Room, Surface: alias})) > 0 {
			c.Report(None, None, "the alias %q of %s names another piece there", alias, place)
		}
	}
}
