package harness

import "rrbench/internal/journal"

// Camera is what the settings show of a recording, for a track that keeps its own memory.
func (h *Harness) Camera(j *journal.Journal) (string, error) { return h.settings.camera(j) }
