package wire

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"image/jpeg"

	"github.com/segmentio/asm/base64"
	"golang.org/x/sync/errgroup"

	"rrbench/internal/model"
)

// A recording's methods and queries send the same frames, so the latest are kept ready to send.
const (
	keptPictures = 256
	largestKept  = 256 << 10
)

type picture struct {
	base64 []byte
	hash   string
	// frames is its area over 640x480, and at most 1, as some models shrink larger pictures.
	frames float64
}

func newPicture(data []byte) picture {
	sum := sha256.Sum256(data)
	size, _ := jpeg.DecodeConfig(bytes.NewReader(data)) // the server judges a broken one
	encoded := make([]byte, base64.StdEncoding.EncodedLen(len(data)))
	base64.StdEncoding.Encode(encoded, data)
	return picture{encoded, hex.EncodeToString(sum[:]), min(1, float64(size.Width*size.Height)/(640*480))}
}

// fetch gets a request's pictures. It refuses a request over the model's limits, since no picture
// may be left out.
func (c *client) fetch(ctx context.Context, req model.Request) ([]picture, error) {
	wanted, size := req.Pictures(), req.TextBytes()
	profile := c.endpoint.Profile
	if profile.MaxPictures > 0 && len(wanted) > profile.MaxPictures {
		return nil, model.Errorf(model.Permanent, "the request holds %d pictures, and %s takes %d (profile.max_pictures)",
			len(wanted), c.endpoint.Spec(), profile.MaxPictures)
	}
	pictures, err := c.load(ctx, wanted)
	for _, p := range pictures {
		size += len(p.base64)
	}
	if profile.MaxMegabytes > 0 && size > profile.MaxMegabytes*1e6 {
		return nil, model.Errorf(model.Permanent, "the request is %.1f MB, and %s takes %d (profile.max_megabytes)",
			float64(size)/1e6, c.endpoint.Spec(), profile.MaxMegabytes)
	}
	return pictures, err
}

// load asks the source for all at once, so that a video can decode them in one pass.
func (c *client) load(ctx context.Context, wanted []model.Picture) ([]picture, error) {
	pictures := make([]picture, len(wanted))
	var group errgroup.Group
	for i, p := range wanted {
		var kept bool
		pictures[i], kept = c.kept.Get(p)
		if kept {
			continue
		}
		group.Go(func() error {
			data, err := c.source.JPEG(ctx, p)
			if err != nil {
				return fmt.Errorf("frame %d of %s: %w", p.Frame, p.Context, err)
			}
			pictures[i] = newPicture(data)
			if len(pictures[i].base64) <= largestKept {
				c.kept.Add(p, pictures[i])
			}
			return nil
		})
	}
	return pictures, group.Wait()
}
