package tagged

import (
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/memory/method"
)

// ledger counts actions and rooms over the whole index, and since each command.
func (m Method) ledger(all page) string {
	if !m.Ledger || len(all.Entries) == 0 {
		return ""
	}
	var lines []string
	for _, said := range all.Heard {
		lines = append(lines, fmt.Sprintf("Since the command at %.0f s: %s", said.T, m.counts(all.Entries, said.T)))
	}
	if total := m.counts(all.Entries, 0); len(lines) == 0 || !strings.HasSuffix(lines[0], ": "+total) {
		lines = slices.Insert(lines, 0, "In all: "+total)
	}
	return method.Section("Ledger", lines)
}

func (m Method) counts(entries []entry, since float64) string {
	var actions, rooms []string
	for _, e := range entries {
		switch {
		case e.Room == "":
		case e.At.T < since:
			rooms = append(rooms[:0], e.Room) // where the command was heard
		case !slices.Contains(rooms, e.Room):
			rooms = append(rooms, e.Room)
		}
		if e.At.T >= since && e.Act != look && e.Act != navigate {
			actions = append(actions, m.action(e))
		}
	}
	return strings.Join(append(method.Counted(actions), "rooms: "+strings.Join(rooms, ", ")), "; ")
}

// action names an action, its object with its look-alikes, and its destination.
func (m Method) action(e entry) string {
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
