package guard

import "sync"

// ceiling corrects an endpoint's estimate of the most that a call can cost. Some servers think past
// the output cap, and some models charge far more for a picture than is assumed.
type ceiling struct {
	mu sync.Mutex
	// factor is 0 until a call has been billed.
	factor float64
}

// of gives the most that a call is taken to cost, and whether a bill has borne that out.
func (c *ceiling) of(estimate float64) (amount float64, tried bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return estimate * max(1, c.factor), c.factor > 0
}

// learn allows twice the worst excess so far, as nothing is known to bound it.
func (c *ceiling) learn(estimate, cost float64) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.factor = max(1, c.factor)
	if estimate > 0 && cost > estimate {
		c.factor = max(c.factor, 2*cost/estimate)
	}
}
