package video

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"time"
)

// Recorded tells when a video says that it was recorded, or gives the zero time.
func Recorded(ctx context.Context, path string) (time.Time, error) {
	var report struct {
		Format struct {
			Tags struct {
				// Apple's own tag survives an export, which resets the other.
				Shot    string `json:"com.apple.quicktime.creationdate"`
				Created string `json:"creation_time"`
			}
		}
	}
	read := func(r io.Reader) error { return json.NewDecoder(r).Decode(&report) }
	if err := ffprobe(path, read, "-show_entries", "format_tags", "-of", "json").runAsReader(ctx); err != nil {
		return time.Time{}, fmt.Errorf("%s: %w", path, err)
	}
	if shot, err := time.Parse("2006-01-02T15:04:05Z0700", report.Format.Tags.Shot); err == nil {
		return shot, nil
	}
	created, _ := time.Parse(time.RFC3339, report.Format.Tags.Created)
	return created, nil
}
