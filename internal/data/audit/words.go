package audit

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/family/resume"
	"rrbench/internal/family/routine"
)

func queryWords(in *inquiry) {
	v := in.set.vocab
	if err := task.CheckWords(v, task.Selections{Selections: in.accepted()}); err != nil {
		fault, _, _ := strings.Cut(err.Error(), ": the allowed")
		in.found(none, none, "the truth has an %s", fault)
	}
	named := v.Mentioned(vocab.Object, in.Text)
	for _, category := range in.categories() {
		if _, known := v.Lookup(vocab.Object, category); !known {
			in.found(none, none, "the truth has an unknown object %q", category)
		} else if !slices.Contains(named, category) {
			in.found(none, none, "the query does not name the %s in words that the parser knows", category)
		}
	}
	in.checkText(in.Text)
	for _, command := range in.Commands {
		in.checkText(command.Text)
	}
}

// accepted lists every place that the truth takes for right, its alts and aliases included.
func (a *asked) accepted() []task.Selection {
	var places []task.Place
	for _, it := range a.items() {
		for _, d := range append(slices.Clip(it.Alts), it.Displaced) {
			places = append(places, d.Now, d.Original)
		}
	}
	truth, _ := a.truth.(routine.Truth)
	for _, target := range truth.Store {
		for _, t := range append(slices.Clip(target.Alts), target) {
			places = append(places, t.Place)
		}
	}
	var selections []task.Selection
	for _, place := range places {
		for _, surface := range append(slices.Clip(place.Aliases), place.Surface) {
			selections = append(selections, task.Selection{Room: place.Room, Surface: surface})
		}
	}
	return selections
}

func recordingWords(in *inquiry) {
	if in.broken != nil {
		in.failed = errUnopened
		return
	}
	j := in.rec.Journal()
	for _, u := range j.Utterances {
		in.checkText(u.Text)
	}
	reported := map[string]bool{"": true}
	for _, e := range j.Events {
		for _, word := range []vocab.Term{
			{Kind: vocab.Object, Name: e.Thing.Category}, {Kind: vocab.Room, Name: e.Where.Room}, {Kind: vocab.Surface, Name: e.Where.Surface},
		} {
			if _, known := in.set.vocab.Lookup(word.Kind, word.Name); !known && !reported[word.Name] {
				reported[word.Name] = true
				in.found(none, none, "the log has an unknown %s %q", word.Kind, word.Name)
			}
		}
	}
}

var (
	// namePhrase is where a sentence must name a thing or a place.
	namePhrase = regexp.MustCompile(`\b(?:on|onto|in|into|inside|from|off|to|up|all|open|close|shut) the ([\pL' -]+)`)
	// ordinary words may stand there without being in the vocabulary.
	ordinary = strings.Fields(`house home room rooms place places spot spots thing things item items object objects
		task tasks job work command commands list rest way middle end start beginning first last previous same right usual
		other earlier unfinished remaining button drawer door top front back side time meantime`)
	severalOf = regexp.MustCompile(`\b(?:all(?: of)? the|both|two|three|four|five|six|[2-9]) ([\pL' -]+)`)
)

func (in *inquiry) checkText(text string) {
	if fault := textFault(in.set.vocab, strings.ToLower(text)); fault != "" {
		in.found(none, none, "%q %s", text, fault)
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

func (in *inquiry) namesInPlural(category string) bool {
	return slices.ContainsFunc(in.set.vocab.Mentions(in.Text), func(m vocab.Mention) bool {
		return m.Name == category && strings.EqualFold(m.Words, m.Plural)
	})
}

var countsTasks = regexp.MustCompile(`(?i)\b(both|(one|two|three|single|only|\d) (\w+ )?(task|job|command|thing)s?)\b`)

func wordingLeak(in *inquiry) {
	if truth, ok := in.truth.(resume.Truth); ok {
		if count := countsTasks.FindString(in.Text); count != "" {
			in.found(none, none, "%q tells how many tasks are pending", count)
		} else if in.set.predicts(in.Text, len(truth.Pending)) {
			in.found(none, none, "this wording is used only with %d pending", len(truth.Pending))
		}
		return
	}
	surfaces := in.set.vocab.Mentioned(vocab.Surface, in.Text)
	rooms := in.set.vocab.Mentioned(vocab.Room, in.Text)
	if _, ok := in.truth.(routine.Truth); ok { // the first place named is where the items wait
		surfaces, rooms = surfaces[min(1, len(surfaces)):], rooms[min(1, len(rooms)):]
	}
	for _, claim := range in.truth.Answer().Claims() {
		if slices.Contains(surfaces, claim.Place.Surface) {
			in.found(none, none, "the query names the %s, which is the answer", claim.Place.Surface)
			return
		}
		if slices.Contains(rooms, claim.Place.Room) {
			in.found(none, none, "the query names the %s, which is the answer's room", claim.Place.Room)
			return
		}
	}
}

// predicts tells whether a wording goes with one number of pending tasks too often for chance.
func (s *querySet) predicts(wording string, pending int) bool {
	const chance = 1e-4
	total := 0
	for _, n := range s.shapes[""] {
		total += n
	}
	share := float64(s.shapes[""][pending]) / float64(total)
	// Twins repeat a wording, so only every second use is a new draw.
	return len(s.shapes[wording]) == 1 && math.Pow(share, float64(s.shapes[wording][pending])/2) < chance
}

func instruction(in *inquiry) {
	for _, segment := range in.rec.Journal().Segments {
		named := in.set.vocab.Mentioned(vocab.Object, segment.Text)
		for thing, handled := range in.scene.Things {
			pressed := slices.ContainsFunc(in.past.presses, func(p change) bool {
				return p.to == thing && segment.Start <= p.frame && p.frame <= segment.End
			})
			if len(named) > 0 && !slices.Contains(named, handled.Category) && (pressed || in.past.carried(thing, segment.Start, segment.End)) {
				in.found(segment.Start, thing, "the segment at frame %d says %q, but the robot handles the %s", segment.Start, segment.Text, handled.Category)
			}
		}
	}
}
