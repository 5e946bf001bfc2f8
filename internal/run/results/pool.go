package results

import (
	"hash/maphash"
	"maps"
	"sync"

	"rrbench/internal/data/task"
)

// scorePool keeps one map for all rows with equal scores, of which a large run has few kinds.
// It is safe for concurrent use.
type scorePool struct{ byHash sync.Map }

var seed = maphash.MakeSeed()

func (p *scorePool) share(scores task.Scores) task.Scores {
	type score struct {
		name  string
		value float64
	}
	var hash uint64
	for name, value := range scores {
		hash += maphash.Comparable(seed, score{name, value})
	}
	if known, _ := p.byHash.LoadOrStore(hash, scores); maps.Equal(known.(task.Scores), scores) {
		return known.(task.Scores)
	}
	return scores
}
