package model

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
)

// PrefixKey is equal for requests that can read each other's entry in a provider's prompt cache.
func (r Request) PrefixKey() string {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode(Request{Parts: r.Parts[:min(r.Shared, len(r.Parts))], Schema: r.Schema})
	return hex.EncodeToString(hash.Sum(nil)[:16])
}
