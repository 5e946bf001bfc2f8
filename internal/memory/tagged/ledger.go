package tagged

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"rrbench/internal/memory/method"
	"rrbench/internal/sys/lists"
)

// ledger counts actions and rooms over the whole index, and since each command.
func (m Method) ledger(d *digest) string {
	if !m.Ledger || d.entries == 0 {
		return ""
	}
	var lines []string
	for _, c := range d.counts[1:] {
		lines = append(lines, fmt.Sprintf("Since the command at %.0f s: %s", c.since, c))
	}
	if total := d.counts[0].String(); len(lines) == 0 || !strings.HasSuffix(lines[0], ": "+total) {
		lines = slices.Insert(lines, 0, "In all: "+total)
	}
	return method.Section("Ledger", lines)
}

// withoutGlimpses takes the room from each entry that only sees something, which may be through a doorway.
// The first entry keeps its own, since the robot did not enter the room that it began in.
func withoutGlimpses(states []method.State) []method.State {
	return lists.Map(method.States[page](states), func(p page) method.State {
		entries := slices.Clone(p.Entries)
		for i, e := range entries {
			if e.Act == look && e.ID > 1 {
				entries[i].Room = ""
			}
		}
		return page{Entries: entries, Heard: p.Heard}
	})
}

// counts are the actions and rooms since a time, in the order in which each first came.
type counts struct {
	since   float64
	actions []repeated
	rooms   []string
}

type repeated struct {
	action string
	times  int
}

func newCounts(since float64, room string) counts {
	if room == "" {
		return counts{since: since}
	}
	return counts{since: since, rooms: []string{room}}
}

func (c *counts) add(e entry, action string) {
	switch {
	case e.Room == "":
	case e.At.T < c.since:
		c.rooms = []string{e.Room} // where the command was heard
	case !slices.Contains(c.rooms, e.Room):
		c.rooms = append(c.rooms, e.Room)
	}
	if action == "" || e.At.T < c.since {
		return
	}
	if i := slices.IndexFunc(c.actions, func(r repeated) bool { return r.action == action }); i >= 0 {
		c.actions[i].times++
	} else {
		c.actions = append(c.actions, repeated{action, 1})
	}
}

func (c counts) String() string {
	var text strings.Builder
	for _, r := range c.actions {
		text.WriteString(r.action + " x" + strconv.Itoa(r.times) + "; ")
	}
	return text.String() + "rooms: " + strings.Join(c.rooms, ", ")
}

// action names an action, its object with its look-alikes, and its destination. Looking and moving have no name.
func (m Method) action(e entry) string {
	if e.Act == look || e.Act == navigate {
		return ""
	}
	what := e.Surf
	if len(e.Obj) > 0 && (e.Surf == "" || e.Act != "open" && e.Act != "close") {
		names := append(m.Vocab.LookAlikes(e.Obj[0]), e.Obj[0])
		slices.Sort(names)
		what = strings.Join(names, "/")
	}
	if (e.Act == place || e.Act == drop) && e.Surf != "" {
		what += " -> " + e.Surf
	}
	return e.Act + " " + what
}
