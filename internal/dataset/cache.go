package dataset

import (
	"sync"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// cache keeps recent values, and computes each once however many ask for it together.
type cache[K comparable, V any] struct {
	mu     sync.Mutex
	recent *simplelru.LRU[K, func() (V, error)]
}

func newCache[K comparable, V any](size int) *cache[K, V] {
	recent, err := simplelru.NewLRU[K, func() (V, error)](size, nil)
	if err != nil {
		panic(err)
	}
	return &cache[K, V]{recent: recent}
}

func (c *cache[K, V]) get(key K, compute func() (V, error)) (V, error) {
	c.mu.Lock()
	once, ok := c.recent.Get(key)
	if !ok {
		once = sync.OnceValues(compute)
		c.recent.Add(key, once)
	}
	c.mu.Unlock()

	value, err := once()
	if err != nil {
		c.mu.Lock()
		c.recent.Remove(key)
		c.mu.Unlock()
	}
	return value, err
}
