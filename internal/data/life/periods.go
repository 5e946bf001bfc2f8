package life

import (
	"fmt"
	"time"

	"rrbench/internal/core/journal"
	"rrbench/internal/sim/world"
	"rrbench/internal/sys/lists"
)

// Period is a day's recording, or a sixth of a recording that has only one day.
type Period struct {
	journal.Period
	// First and Last are its frames.
	First, Last int
	// Words name it in a sentence, such as "on Tuesday evening".
	Words string
	// Docked says that it ends at the dock, where queries can be asked.
	Docked bool
}

const minute = 60 * world.FPS

func (h *household) planPeriods() {
	const slots, lastHour = 6, 23
	j := &h.Journal
	j.FPS, j.Cameras = world.FPS, []string{journal.Wrist, journal.Exo1, journal.Exo2}
	for day := range h.Days {
		start := min(lists.OneOf(h.rng, []int{7, 8, 9, 10, 13, 14, 15, 18, 19, 20})*60+10*h.rng.IntN(4), lastHour*60-h.Minutes)
		j.Days = append(j.Days, journal.Day{Frame: day * h.Minutes * minute, Start: float64(day*journal.FullDay + start*60)})
	}
	add := func(from, to int, docked bool) {
		p := Period{First: from * minute, Last: to*minute - 1, Docked: docked}
		p.From, p.To = j.Clock(p.First), j.Clock(p.Last)
		p.Words = h.name(p.Period)
		h.Periods = append(h.Periods, p)
	}
	if h.Days == 1 {
		for slot := range slots {
			add(slot*h.Minutes/slots, (slot+1)*h.Minutes/slots, slot%2 == 1)
		}
		return
	}
	for day := range h.Days {
		add(day*h.Minutes, (day+1)*h.Minutes, true)
	}
}

func (h *household) name(p journal.Period) string {
	const week = 7
	from, to := time.Unix(int64(p.From), 0).UTC(), time.Unix(int64(p.To)+1, 0).UTC()
	switch {
	case h.Days == 1:
		return "between " + from.Format("15:04") + " and " + to.Format("15:04")
	case h.Days > week:
		return fmt.Sprintf("on %s of week %d", from.Weekday(), int(p.From-journal.Monday)/journal.FullDay/week+1)
	case partOfDay(from) == partOfDay(to):
		return fmt.Sprintf("on %s %s", from.Weekday(), partOfDay(from))
	}
	return "on " + from.Weekday().String()
}

func partOfDay(t time.Time) string {
	switch {
	case t.Hour() < 12:
		return "morning"
	case t.Hour() < 18:
		return "afternoon"
	}
	return "evening"
}

// frames is the length of the whole recording.
func (h *household) frames() int { return h.Days * h.Minutes * minute }
