package tracker

import (
	"math"
	"slices"

	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/memory/method"
)

// focus is an account sorted by what bears on one question.
type focus struct {
	*account
	topic method.Topic
	// meant are the things that the question names, related those like them, and others the rest.
	meant, related, others []*history
}

func (a *account) focus(q journal.Question) *focus {
	f := &focus{account: a, topic: method.TopicOf(a.vocab, q)}
	for _, name := range f.topic.Single {
		f.choose(name)
	}
	for _, h := range a.histories {
		relevance := f.topic.Objects[h.name]
		switch {
		case slices.Contains(f.meant, h):
		case relevance == method.Named && !slices.Contains(f.topic.Single, h.name), relevance == method.Unrelated && f.isOwnWord(h.name):
			f.meant = append(f.meant, h)
		case relevance == method.Named:
			f.others = append(f.others, h)
		case relevance > method.Unrelated, f.topic.Progress && h.handledAt() >= 0, !f.topic.Progress && len(f.topic.Objects) == 0:
			f.related = append(f.related, h)
		default:
			f.others = append(f.others, h)
		}
	}
	return f
}

// isOwnWord tells whether the question uses a name that the writer made up.
func (f *focus) isOwnWord(name string) bool {
	_, listed := f.vocab.Lookup(vocab.Object, name)
	return !listed && f.topic.Shares(name) > 0
}

// choose finds the one thing that a name in the question means, and calls it so.
func (f *focus) choose(name string) {
	var chosen *history
	most := math.Inf(-1)
	for _, h := range f.histories {
		chance := h.odds[f.objectNames.numbers[name]]
		if chance < leastClaim || slices.Contains(f.meant, h) {
			continue
		}
		claim := math.Log(chance) + math.Log(float64(len(h.track))) + colourAsSaid*float64(f.topic.Shares(h.colour))
		if f.topic.Moved && len(h.stays()) > 1 {
			claim += movedAsSaid
		}
		if claim > most {
			chosen, most = h, claim
		}
	}
	if chosen != nil {
		chosen.name, f.meant = name, append(f.meant, chosen)
	}
}

// lacksAMove tells whether the question speaks of a move that the account does not have.
func (f *focus) lacksAMove() bool {
	return f.topic.Moved && slices.ContainsFunc(f.meant, func(h *history) bool { return len(h.intervals) < 2 })
}

// proofs picks a frame for each stay of the things that matter, the last and the first stays
// before the others. A frame proves nothing if its report is at odds with the account.
func (f *focus) proofs(limit int) []method.CaptionedPicture {
	var frames []int
	prove := func(p interval) {
		if frame, ok := f.proof(p); ok && len(frames) < limit && !slices.Contains(frames, frame) {
			frames = append(frames, frame)
		}
	}
	for _, things := range [][]*history{f.meant, f.related} {
		for _, pick := range []func(n int) int{func(n int) int { return n - 1 }, func(int) int { return 0 }, func(n int) int { return max(0, n-2) }} {
			for _, h := range things {
				if stays := h.stays(); len(stays) > 0 {
					prove(stays[pick(len(stays))])
				}
			}
		}
		limit = min(limit, max(len(frames), relatedProofs))
	}
	slices.Sort(frames)
	exhibits := make([]method.CaptionedPicture, len(frames))
	for i, frame := range frames {
		exhibits[i].Picture = f.frames[frame].At
	}
	return exhibits
}

// proof is the latest frame that bears a stay out, if possible with nothing in the gripper
// to block the view.
func (f *focus) proof(p interval) (proof int, ok bool) {
	for _, i := range slices.Backward(p.sightings) {
		frame := f.sightings[i].frame
		if frame == len(f.frames)-1 || !f.agrees(frame) {
			continue
		}
		if f.frames[frame].Holding.Category == "" {
			return frame, true
		}
		proof, ok = frame, true
	}
	return proof, ok
}

// relatedProofs is the number of pictures up to which things that were not asked about get any.
const relatedProofs = 3

// agrees tells whether a frame's report has the account's words for the room, and for every
// thing that bears on the question and its place.
func (f *focus) agrees(frame int) bool {
	if f.frames[frame].Room != f.roomAt(frame) {
		return false
	}
	for _, h := range f.histories {
		n, found := slices.BinarySearchFunc(h.track, frame, func(i, frame int) int { return f.sightings[i].frame - frame })
		if !found {
			continue
		}
		seen := f.sightings[h.track[n]]
		called := f.objectNames.word(seen.name)
		if f.topic.Objects[called] == method.Unrelated && f.topic.Objects[h.name] == method.Unrelated {
			continue
		}
		if called != h.name || slices.Contains(f.others, h) {
			return false
		}
		if seen.view != inHand {
			v := f.views[seen.view]
			if f.spots[v.piece] != (journal.Spot{Room: f.roomNames.word(v.room), Surface: f.surfaceNames.word(v.name)}) {
				return false
			}
		}
	}
	return true
}
