package tagged

import (
	"context"
	"fmt"
	"iter"
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/memory/index"
	"rrbench/internal/memory/method"
	"rrbench/internal/model"
	"rrbench/internal/sys/lists"
)

// book is all the entries up to a question, corrected and indexed. An entry's number is its id less one.
type book struct {
	entries []*entry
	index   *index.Index
	tallies
}

// Prepare makes the book.
func (m Household) Prepare(states []method.State) method.State {
	b := &book{}
	for _, s := range method.States[*sheet](states) {
		for _, c := range s.Corrections {
			b.entries[c.ID-1] = c.of(b.entries[c.ID-1])
		}
		b.entries = append(b.entries, s.Entries...)
	}
	b.index = index.New(m.Vocab, lists.Map(b.entries, func(e *entry) index.Note { return index.Note{T: e.At.T, Text: e.words} }))
	b.tallies = tally(b.entries)
	return b
}

// room gives the bytes and the pictures that a recollection may have.
func (m Household) room() (bytes, pictures int) {
	const usualEntry = 200 // bytes
	if m.Budget == 0 {
		return m.Entries * usualEntry, m.Pictures
	}
	return m.Budget * model.BytesPerToken, m.Pictures / pictureShare
}

// Recall fills its room with the best entries, then those beside them, then more hits, then the latest of the rest.
func (m Household) Recall(_ context.Context, states []method.State, q method.Query) (method.Recollection, error) {
	b, topic := method.Last[*book](states), method.TopicOf(m.Vocab, journal.Question{Text: q.Text})
	room, pictures := m.room()
	query := b.index.Query(q.Question)
	for _, container := range b.containersOf(topic) {
		query.Terms[container] = max(query.Terms[container], 1)
	}
	hits := b.index.Search(query)
	r := method.Recollection{Guide: m.Prompts.Text(guide), Pictures: b.pictures(hits, pictures)}
	size := room
	if m.Budget > 0 {
		size -= r.Tokens() * model.BytesPerToken
	}
	tables := method.Section("Places of the things named", upTo(size/8, b.timelines(topic)))
	if m.Ledger {
		tables = method.Sections(tables, method.Section("Ledger, latest command first", upTo(size/8, b.ledger(m.Vocab, q.Commands))))
	}
	const title = "Entries found (%d of %d)"
	size -= len(fmt.Sprintf(title+":\n\n", len(b.entries), len(b.entries))) + len(tables)
	found := index.Selection{Line: func(number int) string { return b.entries[number].line() }}
	found.Take(hits, size*3/5)
	found.Take(b.beside(slices.Clone(found.Numbers)), size*4/5)
	found.Take(hits, size)
	found.Take(b.index.Latest(), size)
	r.Text = method.Sections(method.Section(fmt.Sprintf(title, len(found.Numbers), len(b.entries)), found.Lines()), tables)
	return r, nil
}

// upTo takes lines while they fit in some bytes.
func upTo(size int, lines iter.Seq[string]) []string {
	const more = "(more are left out)"
	var taken []string
	for line := range lines {
		size -= len(line) + 1
		if size < len(more) {
			return append(taken, more)
		}
		taken = append(taken, line)
	}
	return taken
}

// containersOf lists the trays, boxes and bags that were noted with a thing that the question names.
func (b *book) containersOf(topic method.Topic) []string {
	return lists.Where(vocab.Containers, func(container string) bool {
		for name, relevance := range topic.Objects {
			if relevance == method.Named && b.together[[2]string{name, container}] {
				return true
			}
		}
		return false
	})
}

// pictures picks the best hits that have pictures, one for each place and day, and puts them in time order.
func (b *book) pictures(hits iter.Seq[int], limit int) []method.CaptionedPicture {
	var picked []*entry
	for number := range hits {
		if len(picked) == limit {
			break
		}
		e := b.entries[number]
		repeats := func(p *entry) bool {
			return p.At == e.At || p.Surf == e.Surf && p.Room == e.Room && p.Act == e.Act && index.Midnight(p.At.T) == index.Midnight(e.At.T)
		}
		if e.Image && !slices.ContainsFunc(picked, repeats) {
			picked = append(picked, e)
		}
	}
	slices.SortFunc(picked, func(a, b *entry) int { return a.ID - b.ID })
	return lists.Map(picked, func(e *entry) method.CaptionedPicture {
		return method.CaptionedPicture{Picture: e.At, Caption: fmt.Sprintf("e%d", e.ID)}
	})
}

// beside gives, for each hit in turn, the other entries on its surface in its picture, and the actions next to it.
func (b *book) beside(hits []int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, hit := range hits {
			at := b.entries[hit]
			first, last := hit, hit
			for first > 0 && b.entries[first].At == at.At {
				first--
			}
			for last < len(b.entries)-1 && b.entries[last].At == at.At {
				last++
			}
			for number := first; number <= last; number++ {
				e := b.entries[number]
				near := e.At == at.At && e.Surf == at.Surf || e.Act != look && e.Act != navigate
				if near && !yield(number) {
					return
				}
			}
		}
	}
}
