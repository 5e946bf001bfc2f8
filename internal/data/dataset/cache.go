package dataset

import (
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"
)

// cache keeps recent values, and computes each once however many ask for it together.
type cache[K comparable, V any] struct {
	recent *lru.Cache[K, func() (V, error)]
}

func newCache[K comparable, V any](size int) *cache[K, V] {
	recent, _ := lru.New[K, func() (V, error)](size) // fails only for a size below 1
	return &cache[K, V]{recent}
}

func (c *cache[K, V]) get(key K, compute func() (V, error)) (V, error) {
	once, found := c.recent.Get(key)
	if !found {
		once = sync.OnceValues(compute)
		if sooner, found, _ := c.recent.PeekOrAdd(key, once); found {
			once = sooner
		}
	}
	value, err := once()
	if err != nil {
		c.recent.Remove(key)
	}
	return value, err
}
