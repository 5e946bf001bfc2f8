package wire

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"

	"golang.org/x/sync/errgroup"

	"rrbench/internal/model"
)

type picture struct {
	jpeg []byte
	hash string
}

// fetch gets a request's pictures, all at once so that a video can decode them in one pass.
// It refuses a request over the model's limits, since no picture may be left out.
func (c *client) fetch(ctx context.Context, req model.Request) ([]picture, error) {
	var wanted []model.Picture
	size := 0
	for _, part := range req.Parts {
		size += len(part.Text)
		if part.Picture != nil {
			wanted = append(wanted, *part.Picture)
		}
	}
	profile := c.endpoint.Profile
	if profile.MaxPictures > 0 && len(wanted) > profile.MaxPictures {
		return nil, model.Errorf(model.Permanent, "the request holds %d pictures, and %s takes %d (profile.max_pictures)",
			len(wanted), c.endpoint.Spec(), profile.MaxPictures)
	}
	pictures := make([]picture, len(wanted))
	var group errgroup.Group
	for i, p := range wanted {
		group.Go(func() error {
			jpeg, err := c.gallery.JPEG(ctx, p)
			if err != nil {
				return fmt.Errorf("frame %d of %s: %w", p.Frame, p.Context, err)
			}
			sum := sha256.Sum256(jpeg)
			pictures[i] = picture{jpeg, hex.EncodeToString(sum[:])}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, p := range pictures {
		size += base64.StdEncoding.EncodedLen(len(p.jpeg))
	}
	if profile.MaxMegabytes > 0 && size > profile.MaxMegabytes*1e6 {
		return nil, model.Errorf(model.Permanent, "the request is %.1f MB, and %s takes %d (profile.max_megabytes)",
			float64(size)/1e6, c.endpoint.Spec(), profile.MaxMegabytes)
	}
	return pictures, nil
}
