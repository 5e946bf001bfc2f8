package generate

import (
	"encoding/json"
	"fmt"
	"slices"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/data/reference"
	"rrbench/internal/data/task"
	"rrbench/internal/sys/lists"
)

// Miner is a family whose queries can be found in a household's life.
// Its methods give a query up by Require.
type Miner interface {
	task.Family
	Kinds() []Kind
	// Word says a meaning.
	Word(*Moment, task.Meaning) string
	// Measure finds the truth from the world, by ids.
	Measure(*Moment, task.Meaning) Measured
	// Prove answers from facts, by looks, and cites those that it uses.
	Prove(*fact.Proof, task.Meaning) task.Answer
}

// Kind is a way of drawing queries of one kind. A kind may have several.
type Kind struct {
	Name string
	// Share is its part of a hundred queries.
	Share float64
	Draw  func(*Moment) task.Meaning
}

// The tags that say why a query is hard.
const (
	// Joined: its answer joins moments through a thing that its words do not name.
	Joined = "joined"
	// Chained: it does so through two such things.
	Chained = "chained"
	// Detail: it rests on which side of another a thing lay.
	Detail = "detail"
)

// TagsOf gives those that a way of pointing brings.
func TagsOf(r reference.Ref) (tags []string) {
	c := r.Clue
	if c == nil {
		return nil
	}
	if c.First() != c {
		tags = append(tags, Chained)
	}
	if c.How == reference.Left || c.How == reference.Right {
		tags = append(tags, Detail)
	}
	return append(tags, Joined)
}

// Measured is what the world says of a meaning.
type Measured struct {
	Kind  string
	Tags  []string
	Truth task.Truth
	// Subject is what it is about. No subject is asked about twice at one moment, or often.
	Subject string
}

// mine finds the queries of a recording, or of a pair of twins.
type mine struct {
	miners []Miner
	// wanted is how many queries a recording gets, of all families.
	wanted  float64
	moments []*Moment
	// counts holds how many each recording has of each Kind.
	counts map[slot]int
	// rounding is drawn once, or a small share would get the best of many draws.
	rounding map[slot]float64
	// subjects gives the rounds in which each was asked about, and answered each meaning with its answer.
	subjects map[string][]int
	answered map[string]bool
	round    int
}

type slot struct {
	moment       *Moment
	miner, index int
}

func newMine(o Options) *mine {
	m := &mine{wanted: 44 + 13*o.Dials.Hours(), counts: map[slot]int{}, rounding: map[slot]float64{}, subjects: map[string][]int{}, answered: map[string]bool{}}
	if o.Dials.Days == 1 {
		m.wanted *= 1.8 // too little moves in a day for most chains, whose share stays unfilled
	}
	for _, f := range o.Families {
		m.miners = append(m.miners, f.(Miner))
	}
	return m
}

// ask brings each kind up to some part of its share, as far as the recording allows. What it does not is made up later.
func (m *mine) ask(part float64) {
	m.round++
	for i, miner := range m.miners {
		for index, kind := range miner.Kinds() {
			for _, moment := range m.moments {
				s := slot{moment, i, index}
				if m.round == 1 {
					m.rounding[s] = moment.Rand.Float64()
				}
				m.fill(s, kind, part*m.wanted*kind.Share/100)
			}
		}
	}
}

// fill first looks for queries that both twins can be asked. A twin gets fewer of the others, so that a third are such.
func (m *mine) fill(s slot, kind Kind, wanted float64) {
	const tries, unpaired = 600, 0.75
	draw := func(find func(slot, Kind), share float64) {
		wanted := int(share*wanted + m.rounding[s])
		for left := tries * (wanted - m.counts[s]); left > 0 && m.counts[s] < wanted; left-- {
			_ = attempt(func() { find(s, kind) }) // most draws are given up
		}
	}
	if len(m.moments) == 1 {
		draw(m.findOne, 1)
		return
	}
	draw(m.findPair, 1)
	draw(m.findOne, unpaired)
}

func (m *mine) findOne(s slot, kind Kind) {
	miner, meaning := m.miners[s.miner], kind.Draw(s.moment)
	m.keep(s, m.certify(s.moment, miner, meaning, miner.Word(s.moment, meaning), kind.Name))
}

func (m *mine) findPair(s slot, kind Kind) {
	other := slot{m.moments[1-slices.Index(m.moments, s.moment)], s.miner, s.index}
	miner, meaning := m.miners[s.miner], kind.Draw(s.moment)
	// Measuring is cheap, and certifying draws pictures.
	Require(differ(miner.Measure(other.moment, meaning).Truth, miner.Measure(s.moment, meaning).Truth), "the twins share an answer")
	own := m.certify(s.moment, miner, meaning, miner.Word(s.moment, meaning), kind.Name)
	twin := m.certify(other.moment, miner, meaning, own.Text, "")
	if twin.Kind != own.Kind {
		other.index = -1 // over and above its shares
	}
	m.keep(s, own)
	m.keep(other, twin)
	own.Twin, twin.Twin = twin.ID, own.ID
}

// found is a certified query that is not yet kept.
type found struct {
	*task.Query
	truth   task.Truth
	subject string
}

func (q *found) key() string { return q.Context + string(q.Meaning) + q.truth.Answer().String() }

func (m *mine) isFresh(q *found) bool {
	const mostAsked = 3
	rounds := m.subjects[q.subject]
	return !m.answered[q.key()] && len(rounds) < mostAsked+int(m.wanted)/200 && !slices.Contains(rounds, m.round)
}

func (m *mine) keep(s slot, q *found) {
	m.counts[s]++
	m.subjects[q.subject], m.answered[q.key()] = append(m.subjects[q.subject], m.round), true
	n := len(lists.Where(s.moment.queries, func(other *task.Query) bool { return other.Family == q.Family }))
	q.ID = queryID(q.Query, n+1)
	s.moment.queries = append(s.moment.queries, q.Query)
}

// certify gives the query up unless the ideal observer derives its truth beyond doubt from all the
// sampled frames, and again from its evidence alone.
func (m *mine) certify(at *Moment, miner Miner, meaning task.Meaning, text, kind string) *found {
	measured := miner.Measure(at, meaning)
	Require(kind == "" || kind == measured.Kind, "it is of another kind")
	q := &found{truth: measured.Truth, subject: at.journal.Context + " " + measured.Subject, Query: &task.Query{
		Family: miner.Name(), Context: at.journal.Context, Kind: measured.Kind, Text: text, Frame: at.Frame,
		Tags: lists.Distinct(measured.Tags), Rooms: at.Scene.House.RoomNames(),
	}}
	if _, briefed := miner.(task.Briefer); briefed {
		q.Commands = lists.Where(at.journal.Utterances, func(u journal.Utterance) bool { return at.journal.Frame(u.T) <= at.Frame })
	}
	must(q.SetMeaning(meaning))
	Require(m.isFresh(q), "it has just been asked")

	proof := &fact.Proof{Log: at.log}
	Require(satisfies(miner.Prove(proof, meaning), q.truth), "the sampled frames give another answer")
	Require(proof.Doubt == "", proof.Doubt)
	evidence, facts := at.evidenceFor(proof.Cited)
	Require(satisfies(miner.Prove(fact.NewProof(facts), meaning), q.truth), "the evidence gives another answer")

	q.Evidence, q.EvidenceAge = evidence, at.Clock(at.Frame)-at.Clock(evidence[0].Frame)
	var err error
	q.Truth, err = json.Marshal(q.truth)
	must(err)
	return q
}

func queryID(q *task.Query, n int) string { return fmt.Sprintf("%s:%s:q%02d", q.Family, q.Context, n) }
