package audit

import (
	"regexp"
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/task"
	"rrbench/internal/family/resume"
	"rrbench/internal/sys/lists"
)

// order is a counted task that the robot was given.
type order struct {
	resume.Command
	text  string
	frame int
	// claimed is what the truth says remains.
	claimed int
}

// heard lists the commands before the cut, from the recording if it has them.
func (in *inquiry) heard() []journal.Utterance {
	j := in.rec.Journal()
	if len(j.Utterances) == 0 {
		return in.Commands
	}
	return lists.Where(j.Utterances, func(u journal.Utterance) bool { return j.Frame(u.T) <= in.Frame })
}

func (in *inquiry) orders() []order {
	truth, ok := in.truth.(resume.Truth)
	if !ok {
		return nil
	}
	var orders []order
	for _, u := range in.heard() {
		command, counted := resume.ReadCommand(in.set.vocab, u.Text)
		if !counted {
			continue
		}
		o := order{Command: command, text: u.Text, frame: in.rec.Journal().Frame(u.T)}
		for _, p := range truth.Pending {
			if resume.Key(p.Utterance) == resume.Key(u.Text) {
				o.claimed = p.Remaining
			}
		}
		orders = append(orders, o)
	}
	return orders
}

func truthProgress(in *inquiry) {
	truth, ok := in.truth.(resume.Truth)
	if !ok {
		return
	}
	for _, o := range in.orders() {
		if left := max(in.remaining(o), 0); left != o.claimed {
			in.found(in.Frame, none, "the truth leaves %d of %q, but the state leaves %d", o.claimed, o.text, left)
		}
	}
	heard := in.heard()
	for _, p := range truth.Pending {
		if !said(heard, p.Utterance) {
			in.found(none, none, "%q is pending, but was not said before the cut", p.Utterance)
		}
	}
	in.checkErrands(truth, heard)
}

func said(commands []journal.Utterance, text string) bool {
	return slices.ContainsFunc(commands, func(u journal.Utterance) bool { return resume.Key(u.Text) == resume.Key(text) })
}

func (in *inquiry) remaining(o order) int {
	done := 0
	switch o.Kind {
	case resume.Visit:
		visited := map[int]bool{}
		for i, entry := range in.past.rooms {
			if entry.frame <= in.Frame && (i == len(in.past.rooms)-1 || in.past.rooms[i+1].frame > o.frame) {
				visited[entry.to] = true
			}
		}
		return len(in.scene.House.Rooms) - len(visited)
	case resume.Press:
		for _, press := range in.past.presses {
			if o.frame <= press.frame && press.frame <= in.Frame && in.scene.Things[press.to].Category == o.Category {
				done++
			}
		}
	default:
		for _, thing := range in.things(func(category string) bool { return category == o.Category }) {
			if s := in.past.at(thing, in.Frame); s.from >= o.frame && s.from > 0 && in.is(task.PlaceOf(o.To), s.Rest) {
				done++
			}
		}
	}
	return o.Count - done
}

var saysOpenOrClose = regexp.MustCompile(`(?i)\b(open)\b|\b(close|shut)\b`)

// checkErrands holds each drawer or door to the last finished errand about it.
func (in *inquiry) checkErrands(truth resume.Truth, heard []journal.Utterance) {
	settled := map[string]bool{}
	for _, u := range slices.Backward(heard) {
		verbs := saysOpenOrClose.FindAllStringSubmatch(u.Text, -1)
		surfaces := in.set.vocab.Mentioned(vocab.Surface, u.Text)
		if len(verbs) == 0 || len(surfaces) == 0 || settled[surfaces[0]] {
			continue
		}
		settled[surfaces[0]] = true
		if !slices.ContainsFunc(truth.Finished, func(text string) bool { return resume.Key(text) == resume.Key(u.Text) }) {
			continue
		}
		spot := journal.Spot{Surface: surfaces[0]}
		if rooms := in.set.vocab.Mentioned(vocab.Room, u.Text); len(rooms) > 0 {
			spot.Room = rooms[0]
		}
		open := slices.ContainsFunc(in.pieces(spot), func(piece int) bool { return in.isOpen(piece, in.Frame) })
		if wantOpen := verbs[len(verbs)-1][1] != ""; open != wantOpen {
			in.found(in.Frame, none, "%q is marked finished, but the %s is %s", u.Text, spot.Surface, map[bool]string{true: "open", false: "shut"}[open])
		}
	}
}
