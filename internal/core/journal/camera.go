package journal

import (
	"slices"
	"strings"
)

// The cameras of a generated recording. Real recordings may add others.
const (
	Wrist = "wrist"
	Exo1  = "exo1"
	Exo2  = "exo2"
)

// MainCamera is the one that models get: exo1, or else the first that is not on the wrist.
func (j *Journal) MainCamera() string {
	if len(j.Cameras) == 0 || slices.Contains(j.Cameras, Exo1) {
		return Exo1
	}
	return j.Cameras[max(0, slices.IndexFunc(j.Cameras, func(c string) bool { return !OnWrist(c) }))]
}

// OnWrist goes by a camera's name.
func OnWrist(camera string) bool { return strings.Contains(strings.ToLower(camera), Wrist) }
