package tracker

import (
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/memory/method"
	"rrbench/internal/sys/lists"
)

// maxListed bounds each list of things, so that a long recording does not swamp the reader.
const maxListed = 40

// text tells in full of the things that bear on the question, and of the others in a line each.
func (f *focus) text() string {
	sections := []string{
		method.Section("Things that the question may mean", describeEach(f.meant, f.story)),
		method.Section("Related things", describeEach(f.related, f.story)),
		method.Section("Things of one class that lie together", f.classGroups()),
		method.Section("Other things, with their places in order", describeEach(f.others, f.outline)),
	}
	if f.topic.Progress || len(f.topic.Objects) == 0 {
		sections = append(sections,
			method.Section("Rooms", method.Strings(f.route())),
			method.Section("Drawers and doors", method.Strings(f.doors())),
			method.Section("Counts since each command", f.counts()))
	}
	return method.Sections(sections...)
}

// describeEach tells of the things seen most often.
func describeEach(things []*history, tell func(*history) string) []string {
	things = slices.Clone(things)
	slices.SortStableFunc(things, func(a, b *history) int { return len(b.track) - len(a.track) })
	lines := lists.Map(things[:min(len(things), maxListed)], tell)
	if len(things) > maxListed {
		lines = append(lines, fmt.Sprintf("- %d more, seen less often, are left out", len(things)-maxListed))
	}
	return lines
}

// heading gives "- red mug (reported as mug x5, cup x1)".
func (a *account) heading(h *history) string {
	votes := slices.Clone(h.names)
	slices.SortStableFunc(votes, func(a, b vote) int { return int(b.count - a.count) })
	var names []string
	for _, v := range votes[:min(len(votes), 3)] {
		names = append(names, fmt.Sprintf("%s x%.0f", a.objectNames.word(v.word), v.count))
	}
	return fmt.Sprintf("- %s (reported as %s)", h.thing(), strings.Join(names, ", "))
}

func (f *focus) story(h *history) string {
	return strings.Join(slices.Concat([]string{f.heading(h)}, method.Strings(f.facts(h)), f.watched(h)), "\n  ")
}

func (a *account) outline(h *history) string {
	var places []string
	for _, p := range h.intervals {
		if p.piece == inHand {
			places = append(places, "my gripper")
		} else {
			places = append(places, a.place(p.piece))
		}
	}
	return a.heading(h) + ": " + strings.Join(places, " -> ")
}

func (a *account) place(piece int) string {
	return a.spots[piece].Surface + " in the " + a.spots[piece].Room
}

// classGroups lists where two or more things of a class that bears on the question ended up.
func (f *focus) classGroups() []string {
	var heads []string
	things := map[string][]string{}
	for _, h := range f.related {
		if class, stays := f.vocab.Class(h.name), h.stays(); class != "" && len(stays) > 0 {
			head := fmt.Sprintf("- %s, at the %s: ", class, f.place(stays[len(stays)-1].piece))
			things[head] = append(things[head], h.thing().String())
			if len(things[head]) == 2 {
				heads = append(heads, head)
			}
		}
	}
	for i, head := range heads {
		heads[i] += strings.Join(things[head], ", ")
	}
	return heads
}

// counts tells what has come of each command. A thing counts once, and only where it lies now.
func (a *account) counts() []string {
	var lines []string
	for _, c := range a.commands {
		var done []string
		for _, h := range a.histories {
			if !slices.Contains(c.objects, h.name) && !slices.Contains(c.members, h.name) {
				continue
			}
			if last := h.intervals[len(h.intervals)-1]; last.piece != inHand && len(h.intervals) > 1 && a.time(last.first) > c.T {
				done = append(done, h.name+" moved to the "+a.place(last.piece))
			}
			for _, frame := range h.presses {
				if a.time(frame) > c.T {
					done = append(done, h.name+" pressed")
				}
			}
		}
		lines = append(lines, fmt.Sprintf("- Since %s: %s", fact.Stamp(c.T), strings.Join(append(method.Counted(done), "been in: "+a.roomsSince(c.T)), "; ")))
	}
	return lines
}

// roomsSince includes the room that the robot was in at that time.
func (a *account) roomsSince(t float64) string {
	var rooms []string
	for frame := range a.frames {
		if a.time(frame) <= t {
			rooms = rooms[:0]
		}
		if room := a.roomAt(frame); !slices.Contains(rooms, room) {
			rooms = append(rooms, room)
		}
	}
	return strings.Join(rooms, ", ")
}
