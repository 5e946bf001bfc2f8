package observer

import (
	"hash/fnv"
	"math/rand/v2"
	"slices"
	"strconv"

	"rrbench/internal/core/fact"
	"rrbench/internal/core/journal"
	"rrbench/internal/core/vocab"
	"rrbench/internal/model"
	"rrbench/internal/sys/lists"
)

// The noisy observer's error rates, near those measured for a strong model.
const (
	missed      = 0.15
	stickyShare = 0.25 // of each naming error
)

// Its further errors in a recording with a clock, where looks matter. These rates are guesses.
const (
	miscoloured    = 0.05
	patternMissed  = 0.10
	inventedThings = 0.02 // of surfaces
)

var misnamed = map[vocab.Kind]float64{vocab.Object: 0.25, vocab.Surface: 0.28, vocab.Room: 0.14}

// blur adds errors that depend on the picture alone, so every method meets the same ones.
func blur(v *vocab.Vocabulary, eyes Eyes) Eyes {
	wrong, objects := confusions(v), v.Names(vocab.Object)
	return func(p model.Picture) (fact.Sight, error) {
		sight, err := eyes(p)
		return noise{wrong, objects, p}.sight(sight), err
	}
}

type term struct {
	kind vocab.Kind
	name string
}

// confusions lists what each name can be mistaken for: its look-alikes if it has any,
// and otherwise every other name of its kind. Nothing is taken for the floor, or it for furniture.
func confusions(v *vocab.Vocabulary) map[term][]string {
	wrong := map[term][]string{}
	for kind := range misnamed {
		names := slices.DeleteFunc(v.Names(kind), func(name string) bool { return name == vocab.Floor })
		for i, name := range names {
			wrong[term{kind, name}] = slices.Concat(names[:i], names[i+1:])
			if alike := v.LookAlikes(name); kind == vocab.Object && len(alike) > 0 {
				wrong[term{kind, name}] = alike
			}
		}
	}
	return wrong
}

type noise struct {
	wrong   map[term][]string
	objects []string
	picture model.Picture
}

func (n noise) livedIn() bool { return n.picture.T >= journal.Monday }

func (n noise) sight(s fact.Sight) fact.Sight {
	s.Room = n.name(vocab.Room, s.Room, s.Room)
	s.Holding, s.Touching = n.thing(s.Holding), n.thing(s.Touching)
	s.People = slices.Clone(s.People)
	for i := range s.People {
		p := &s.People[i]
		p.Holding, p.Pushing = n.thing(p.Holding), n.thing(p.Pushing)
		p.Over = n.spot(s, p.Over)
	}
	s.Surfaces = slices.Clone(s.Surfaces)
	for i := range s.Surfaces {
		surface := &s.Surfaces[i]
		surface.Name = n.name(vocab.Surface, surface.Name, strconv.Itoa(surface.Instance))
		surface.Room = n.name(vocab.Room, surface.Room, surface.Room)
		surface.On, surface.Inside = append(n.things(surface.On), n.invented(surface.Instance)...), n.things(surface.Inside)
	}
	// The floor is listed only for what lies on it, so a bare one would give a miss away.
	s.Surfaces = slices.DeleteFunc(s.Surfaces, func(s fact.Surface) bool { return s.Name == vocab.Floor && len(s.On) == 0 })
	return s
}

// spot misnames a piece just as the picture's list of surfaces does.
func (n noise) spot(s fact.Sight, spot journal.Spot) journal.Spot {
	for _, surface := range s.Surfaces {
		if surface.Name == spot.Surface && surface.Room == spot.Room {
			return journal.Spot{Room: n.name(vocab.Room, spot.Room, spot.Room), Surface: n.name(vocab.Surface, spot.Surface, strconv.Itoa(surface.Instance))}
		}
	}
	return spot
}

func (n noise) things(all []fact.Seen) []fact.Seen {
	var noticed []fact.Seen
	for _, seen := range all {
		if s := n.thing(&seen); s != nil {
			noticed = append(noticed, *s)
		}
	}
	return noticed
}

func (n noise) thing(seen *fact.Seen) *fact.Seen {
	if seen == nil {
		return nil
	}
	instance := strconv.Itoa(seen.Instance)
	if n.inPicture("missed", instance).Float64() < missed {
		return nil
	}
	named := *seen
	named.Category = n.name(vocab.Object, seen.Category, instance)
	if n.livedIn() {
		rng := n.inPicture("look", instance)
		if rng.Float64() < miscoloured {
			named.Colour = lists.OneOf(rng, lists.Where(journal.Colours, func(colour string) bool { return colour != seen.Colour }))
		}
		if rng.Float64() < patternMissed {
			named.Pattern = ""
		}
	}
	return &named
}

// invented gives a surface a thing that is not there, now and then.
func (n noise) invented(surface int) []fact.Seen {
	rng := n.inPicture("invented", strconv.Itoa(surface))
	if !n.livedIn() || rng.Float64() >= inventedThings {
		return nil
	}
	return []fact.Seen{{Thing: journal.Thing{Category: lists.OneOf(rng, n.objects), Colour: lists.OneOf(rng, journal.Colours)}, Instance: -1}}
}

func (n noise) name(kind vocab.Kind, name, instance string) string {
	wrong := n.wrong[term{kind, name}]
	if alike := vocab.Aliases(name, nil); kind == vocab.Surface && len(alike) > 0 && n.livedIn() {
		wrong = alike
	}
	if len(wrong) == 0 {
		return name
	}
	sticky := misnamed[kind] * stickyShare
	if rng := seeded(n.picture.Context, string(kind), instance); rng.Float64() < sticky {
		return wrong[rng.IntN(len(wrong))]
	}
	// Only instances that escaped the sticky error draw again, so the two add up to the rate.
	if rng := n.inPicture(string(kind), instance); rng.Float64() < (misnamed[kind]-sticky)/(1-sticky) {
		return wrong[rng.IntN(len(wrong))]
	}
	return name
}

func (n noise) inPicture(what, instance string) *rand.Rand {
	return seeded(n.picture.Context, n.picture.Camera, strconv.Itoa(n.picture.Frame), what, instance)
}

func seeded(words ...string) *rand.Rand {
	hash := fnv.New64a()
	for _, word := range words {
		hash.Write(append([]byte(word), 0))
	}
	return rand.New(rand.NewPCG(hash.Sum64(), 0))
}
