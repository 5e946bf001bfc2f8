package recording

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"rrbench/internal/data/video"
)

// DefaultMaxSide makes real pictures cost about as many tokens as drawn ones.
const DefaultMaxSide = 640

// Footage says where a filmed context's pictures are.
type Footage struct {
	// Videos holds each camera's clips. Those of exo1 set the context's length and clock.
	Videos map[string]Clips `json:"videos,omitempty"`
	// MaxSide is the longest side of a picture, in pixels; 0 means DefaultMaxSide.
	MaxSide int `json:"max_side,omitempty"`
}

// Clips play one after another.
type Clips []Clip

// Frames is the length of the clips, or 0 if one does not state its own.
func (c Clips) Frames() (sum int) {
	for _, clip := range c {
		if clip.Frames <= 0 {
			return 0
		}
		sum += clip.Frames
	}
	return sum
}

// Clip is a video file, or a run of its frames.
type Clip struct {
	// Path is absolute, or relative to the context's folder.
	Path string `json:"path"`
	From int    `json:"from,omitempty"`
	// Frames is 0 for all that remain.
	Frames int `json:"frames,omitempty"`
	// SHA256, if given, must be that of the whole file.
	SHA256 string `json:"sha256,omitempty"`
}

// UnmarshalJSON also takes one clip for a list.
func (c *Clips) UnmarshalJSON(text []byte) error {
	if !bytes.HasPrefix(text, []byte("[")) {
		*c = make(Clips, 1)
		return json.Unmarshal(text, &(*c)[0])
	}
	return json.Unmarshal(text, (*[]Clip)(c))
}

// UnmarshalJSON also takes a path for a clip.
func (c *Clip) UnmarshalJSON(text []byte) error {
	if bytes.HasPrefix(text, []byte(`"`)) {
		return json.Unmarshal(text, &c.Path)
	}
	type plain Clip
	strict := json.NewDecoder(bytes.NewReader(text))
	strict.DisallowUnknownFields() // a misspelt "from" would show other frames
	return strict.Decode((*plain)(c))
}

// File is the clip's file as seen from a context's folder.
func (c Clip) File(dir string) string {
	if filepath.IsAbs(c.Path) {
		return c.Path
	}
	if actual, err := filepath.EvalSymlinks(dir); err == nil {
		dir = actual
	}
	return filepath.Join(dir, filepath.FromSlash(c.Path))
}

// Hash gives the SHA-256 of the clip's file, and fails if the file has moved or changed.
func (c Clip) Hash(dir string) (string, error) {
	sum, err := video.Hash(c.File(dir))
	if err == nil && c.SHA256 != "" && !strings.EqualFold(sum, c.SHA256) {
		err = fmt.Errorf(`the video %s has changed since this context was made: restore it, import it again, or remove its "sha256"`, c.File(dir))
	}
	return sum, explainMissing(err, c.File(dir))
}

// ErrNoVideo is wrapped where a clip's file is missing.
var ErrNoVideo = errors.New("there is no video")

func explainMissing(err error, path string) error {
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%w at %s: put it there, or correct the path", ErrNoVideo, path)
	}
	return err
}
