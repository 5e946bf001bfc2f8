package model

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
)

// TextBytes is the length of all the parts' texts.
func (r Request) TextBytes() (n int) {
	for _, part := range r.Parts {
		n += len(part.Text)
	}
	return n
}

// Pictures lists the parts' pictures, in order.
func (r Request) Pictures() (pictures []Picture) {
	for _, part := range r.Parts {
		if part.Picture != nil {
			pictures = append(pictures, *part.Picture)
		}
	}
	return pictures
}

// PrefixKey is equal for requests that can read each other's entry in a provider's prompt cache.
func (r Request) PrefixKey() string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(Request{Parts: r.Parts[:min(r.Shared, len(r.Parts))], Schema: r.Schema})
	return hex.EncodeToString(hash.Sum(nil)[:16])
}
