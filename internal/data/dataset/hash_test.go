package dataset

import (
	"bytes"
	"os"
	"testing"

	"rrbench/internal/data/video/videotest"
	"rrbench/internal/sys/expect"
)

func TestOnlyVideosWhosePicturesWereCorrectedGetAnotherHash(t *testing.T) {
	videotest.Need(t)
	for transfer, corrected := range map[string]bool{"bt709": false, "arib-std-b67": true} {
		d, notes := newDataset(t.TempDir()), []byte(`{"videos": {"exo1": "clip.mp4"}}`)
		expect.NoError(t, os.MkdirAll(d.contextPath("c"), 0o755), os.WriteFile(d.contextPath("c", contextFile), notes, 0o644))
		videotest.Clip(t, d.contextPath("c", "clip.mp4"), 0, 2, "-color_trc", transfer)
		if hashed := expect.Value(d.withVideos("c", notes)); bytes.Contains(hashed, []byte("corrected")) != corrected {
			t.Errorf("with the transfer %s, the hash is of %s", transfer, hashed)
		}
	}
}
