package explain

import (
	"strings"

	"rrbench/internal/core/fact"
	"rrbench/internal/data/recording"
	"rrbench/internal/model"
	"rrbench/internal/sim/world"
)

// shot is what a camera showed of a state.
type shot struct {
	camera string
	state  world.State
	sight  fact.Sight
}

// seen gives the notes that perfect sight would make of pictures.
func (e *inspection) seen(pictures []model.Picture) []note {
	var notes []note
	for _, p := range pictures {
		if _, known := e.sights[p]; !known && e.pixelsLack == nil {
			e.sights[p], e.pixelsLack = e.sight(p)
		}
		if e.pixelsLack != nil {
			return nil
		}
		for _, f := range e.sights[p].Facts(p.T) {
			notes = append(notes, note{Fact: f})
		}
	}
	return notes
}

// sight is most of an audit's work, so the equal frames of a dwell are drawn once.
func (e *inspection) sight(p model.Picture) (fact.Sight, error) {
	state, err := e.rec.State(p.Frame)
	if err != nil {
		return fact.Sight{}, err
	}
	_, drawn := e.rec.(*recording.Drawn)
	for _, l := range e.shots {
		if drawn && l.camera == p.Camera && l.state.Equal(state) {
			return l.sight, nil
		}
	}
	cameras := strings.Split(p.Camera, "+")
	sight, err := recording.Sight(e.rec, cameras[0], p.Frame, cameras[1:]...)
	if len(e.journal.Days) == 0 { // a clock makes every state new
		e.shots = append(e.shots, shot{p.Camera, state, sight})
	}
	return sight, err
}
