package hometracker

import (
	"slices"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/model"
	"rrbench/internal/sys/lists"
)

// frame is a report in the vocabulary's words. Any of its names may be wrong.
type frame struct {
	At model.Picture `json:"at"`
	// Facing is where the camera looks, by odometry. It is zero without poses.
	Facing    cell       `json:"facing,omitzero"`
	Views     []view     `json:"views,omitempty"`
	Sightings []sighting `json:"sightings,omitempty"`
}

// view is a piece of furniture, or the floor, in one picture.
type view struct {
	Place journal.Spot `json:"place"`
	Whole bool         `json:"whole,omitempty"`
}

// nowhere is the view of a thing that is carried.
const nowhere = -1

// sighting is a thing in one picture: at rest, held or pressed.
type sighting struct {
	Thing journal.Thing `json:"thing"`
	Verb  fact.Verb     `json:"verb"`
	// View is the number of the view that it is on, in or held over.
	View   int    `json:"view"`
	Inside bool   `json:"inside,omitempty"`
	Who    string `json:"who,omitempty"`
	// Within and Beside are numbers of other sightings in the picture.
	Within []int `json:"within,omitempty"`
	Beside []int `json:"beside,omitempty"`
	// Outvoted says that the report had another name for it.
	Outvoted bool `json:"-"`
}

func (f frame) clone() frame {
	f.Views, f.Sightings = slices.Clone(f.Views), slices.Clone(f.Sightings)
	return f
}

func (f *frame) fact(s *sighting) fact.Fact {
	stated := fact.Fact{T: f.At.T, Verb: s.Verb, Thing: s.Thing, Who: s.Who}
	if s.View != nowhere {
		stated.Where = f.Views[s.View].Place
		stated.Where.Inside = s.Inside
	}
	return stated
}

// pairs states that a thing is within or beside each of some others.
func (f *frame) pairs(s *sighting, verb fact.Verb, others []int) (facts []fact.Fact) {
	for _, other := range others {
		facts = append(facts, fact.Fact{T: f.At.T, Verb: verb, Thing: s.Thing, Other: f.Sightings[other].Thing})
	}
	return facts
}

// neighbours states what a thing is beside, whichever of a pair the report named first.
func (f *frame) neighbours(s *sighting) []fact.Fact {
	others := slices.Clone(s.Beside)
	for i, other := range f.Sightings {
		if slices.ContainsFunc(other.Beside, func(n int) bool { return &f.Sightings[n] == s }) {
			others = append(others, i)
		}
	}
	return f.pairs(s, fact.Beside, others)
}

// company pairs a thing with all else that lies at its place.
func (f *frame) company(s *sighting) []fact.Fact {
	return f.pairs(s, fact.Beside, lists.Where(lists.Indices(len(f.Sightings)), func(i int) bool {
		other := &f.Sightings[i]
		return other != s && other.Verb == fact.See && other.View == s.View && other.Inside == s.Inside
	}))
}

func (f *frame) facts() (facts []fact.Fact) {
	for _, v := range f.Views {
		if v.Whole {
			facts = append(facts, fact.Fact{T: f.At.T, Verb: fact.SeeAll, Where: v.Place})
		}
	}
	for i := range f.Sightings {
		s := &f.Sightings[i]
		facts = append(facts, f.fact(s))
		facts = append(facts, f.pairs(s, fact.Within, s.Within)...)
		facts = append(facts, f.pairs(s, fact.Beside, s.Beside)...)
	}
	return facts
}
