package prior

import (
	"cmp"
	"slices"
	"strconv"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/data/reference"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// Householder is a family whose answers can be guessed in a lived-in home, from the words of the
// query, the list of rooms and all that was said.
type Householder interface {
	// HouseholdSlots is Slots, with options for each. It gives none for a query of another sort.
	HouseholdSlots(h *Hearsay, truth task.Truth) ([]Slot, func(guesses []any) task.Answer)
}

// Hearsay is all that a guesser knows.
type Hearsay struct {
	Vocab *vocab.Vocabulary
	Query *task.Query
	Heard []journal.Utterance
}

// spoken gives, for each piece that was spoken of, the things that were to go there.
func (h *Hearsay) spoken() map[journal.Spot][]string {
	pieces := map[journal.Spot][]string{}
	for _, u := range h.Heard {
		named := map[vocab.Kind]string{}
		for _, m := range h.Vocab.Mentions(u.Text) {
			named[m.Kind] = m.Name
		}
		spot := journal.Spot{Room: named[vocab.Room], Surface: named[vocab.Surface]}
		pieces[spot] = append(pieces[spot], named[vocab.Object])
	}
	return pieces
}

// PlaceSlot offers every surface in every room as the place that a thing has in some role.
func (h *Hearsay) PlaceSlot(role string, ref reference.Ref, truth task.Place) Slot {
	typeOf := func(room string) string { return journal.ParseThing(room).Category }
	last := cmp.Or(ref.Clue, new(reference.Clue))
	clue, spoken := last.First(), h.spoken()
	how, neighbour := string(last.How), cmp.Or(last.Neighbour, new(reference.Ref)).Category
	rooms := h.Query.Rooms
	if len(rooms) == 0 {
		rooms = []string{""}
	}
	slot := Slot{Outcome: truth.Spot()}
	for _, room := range rooms {
		kind := typeOf(room)
		alike := strconv.Itoa(len(lists.Where(rooms, func(r string) bool { return typeOf(r) == kind })))
		for _, surface := range h.Vocab.Names(vocab.Surface) {
			spot := journal.Spot{Room: room, Surface: surface}
			o := Option{Outcome: spot}
			o.Note(kind, surface)
			o.Note("rooms", kind, alike)
			o.Note(role, surface)
			o.Note("thing", cmp.Or(ref.Category, neighbour), surface)
			o.Note("thing", cmp.Or(ref.Category, neighbour), kind)
			o.Note("clue", clue.Where.Surface, surface)
			o.Note("clue", typeOf(clue.Where.Room), surface)
			o.Note("clue", typeOf(clue.Where.Room), kind)
			if room == clue.Where.Room {
				o.Note("clue's room", role, how, strconv.FormatBool(clue.Where.Surface == ""))
			}
			if spot == clue.Where {
				o.Note("clue's piece")
				o.Note("clue's piece", role)
				o.Note("clue's piece", how)
			}
			if things, ok := spoken[spot]; ok {
				o.Note("spoken of")
				if ref.Category != "" && slices.Contains(things, ref.Category) {
					o.Note("its job's place", role)
				}
			}
			slot.Options = append(slot.Options, o)
		}
	}
	return slot
}

// Select makes a selection of a guess for a PlaceSlot.
func Select(category string, guess any) task.Selection {
	spot, _ := guess.(journal.Spot)
	return task.Selection{Category: category, Room: spot.Room, Surface: spot.Surface}
}
