package tracker

// A writer that slips on one kind of word tends to slip on the others, and one recording has few
// chances to tell. So each estimate is drawn towards the overall one, which counts for this many chances.
const priorWeight = 60

// calibrate finds how far the writer can be trusted, from how often it contradicts itself.
// A faultless writer is then taken at its word, and a careless one is outvoted.
func (s *scene) calibrate() {
	ofView := func(word func(*view) int) func(*sighting) int {
		return func(seen *sighting) int {
			if seen.view == inHand {
				return missing
			}
			return word(&s.views[seen.view])
		}
	}
	objects := s.contradictions(func(seen *sighting) int { return seen.name })
	colours := s.contradictions(func(seen *sighting) int { return seen.colour })
	surfaces := s.contradictions(ofView(func(v *view) int { return v.name }))
	rooms := s.contradictions(ofView(func(v *view) int { return v.room }))
	// The small terms are the guess for a recording that is too short to tell.
	overall := (objects.slips + surfaces.slips + rooms.slips + 0.01) / (objects.chances + surfaces.chances + rooms.chances + 0.1)
	s.objectNames.assume(objects.rate(overall))
	s.surfaceNames.assume(surfaces.rate(overall))
	s.roomNames.assume(rooms.rate(overall))
	s.colours.assume(colours.rate(overall))
}

type errorCount struct{ slips, chances float64 }

func (t errorCount) rate(expected float64) float64 {
	return min((t.slips+priorWeight*expected)/(t.chances+priorWeight), 0.4)
}

// contradictions looks along each track: where a word and the next but one agree, the word
// between them should too.
func (s *scene) contradictions(word func(*sighting) int) (t errorCount) {
	for _, track := range s.tracks {
		for i := 2; i < len(track); i++ {
			a, b, c := word(&s.sightings[track[i-2]]), word(&s.sightings[track[i-1]]), word(&s.sightings[track[i]])
			if a == c && a != missing && b != missing {
				t.chances++
				if a != b {
					t.slips++
				}
			}
		}
	}
	return t
}
