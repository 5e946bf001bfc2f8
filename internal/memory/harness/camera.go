package harness

import (
	"fmt"
	"slices"
	"strings"

	"rrbench/internal/core/journal"
)

// Camera is what the settings show of a recording, for a track that keeps its own memory.
func (h *Harness) Camera(j *journal.Journal) (string, error) { return h.settings.camera(j) }

// camera is what a memory's pictures show.
func (s Settings) camera(j *journal.Journal) (string, error) {
	cameras := s.Cameras
	if len(cameras) == 0 {
		cameras = []string{j.MainCamera()}
		if s.preset().wrist {
			wrist := journal.Wrist
			if i := slices.IndexFunc(j.Cameras, journal.OnWrist); i >= 0 {
				wrist = j.Cameras[i]
			}
			cameras = slices.Compact(append(cameras, wrist))
		}
	}
	for _, camera := range cameras {
		if !slices.Contains(j.Cameras, camera) {
			return "", fmt.Errorf("%s has no camera %q, only %s; choose another input, or set cameras", j.Context, camera, strings.Join(j.Cameras, ", "))
		}
	}
	return strings.Join(cameras, "+"), nil
}
