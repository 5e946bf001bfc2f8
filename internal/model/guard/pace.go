package guard

import "time"

const (
	// maxConcurrency is as far as the limit climbs by itself.
	maxConcurrency   = 128
	startConcurrency = 8
	// After a raise that gained nothing, the next is judged on rounds so many times as long: one
	// at rest, and one on trial. A raise is never undone later, so chance must not pass one.
	restLength, trialLength = 12, 4
)

// pace finds how many calls a server takes at once. Some servers refuse the excess, and each
// refusal lowers the limit by one. Others queue it, so a raise is kept only if it raises
// throughput. A round is as many replies as the limit, times its length, to calls admitted under that limit.
type pace struct {
	limit, ceiling int
	chosen         bool // the user chose the ceiling, so only refusals keep the limit under it
	careful        bool // the server has pushed back, so raises are small

	round, length, replies int
	load                   int // the sum of the replies' tickets' loads
	took                   time.Duration

	// The limit and the replies a second before the raise that is on trial, if any.
	before     int
	throughput float64
}

// ticket is what a call is admitted with. Its load is the calls then in flight, itself included.
type ticket struct{ round, load int }

func newPace(concurrency int) pace {
	if concurrency > 0 {
		return pace{limit: concurrency, ceiling: concurrency, chosen: true, length: 1}
	}
	return pace{limit: startConcurrency, ceiling: maxConcurrency, length: 1}
}

func (p *pace) succeeded(t ticket, took time.Duration, othersWait bool) {
	if t.round != p.round || !othersWait {
		return
	}
	p.replies, p.load, p.took = p.replies+1, p.load+t.load, p.took+took
	// Just after a raise, calls meet a shorter queue than the limit, which would pass for a gain.
	throughput := float64(p.load) / max(p.took.Seconds(), 1e-9)
	if p.replies < p.limit*p.length && !p.plain(throughput) {
		return
	}
	if p.before > 0 && !p.chosen && p.gain(throughput) < leastGain {
		p.lower(p.before)
		p.length = restLength
		return
	}
	rested := p.length == restLength
	p.throughput = throughput
	p.raise()
	if rested {
		p.length = trialLength
	}
}

// leastGain is the gain for which a raise is kept.
const leastGain = 0.25

// gain is the share that a raise brought of what it could have.
func (p *pace) gain(throughput float64) float64 {
	return (throughput/p.throughput - 1) / (float64(p.limit)/float64(p.before) - 1)
}

// plain tells whether half a round has shown a doubling to bring nothing, or all that it could.
func (p *pace) plain(throughput float64) bool {
	if p.careful || p.before == 0 || p.replies < p.limit/2 {
		return false
	}
	gain := p.gain(throughput)
	return gain < 0.1 || gain > 0.75
}

func (p *pace) raise() {
	step := p.limit
	if p.careful {
		step = 1 + p.limit/4
	}
	if p.limit == p.ceiling {
		p.begin(p.limit, 0)
		return
	}
	p.begin(min(p.limit+step, p.ceiling), p.limit)
}

func (p *pace) throttled() { p.lower(p.limit - 1) }

// hung lowers the limit once for all the calls that hung together.
func (p *pace) hung(round int) {
	if round == p.round {
		p.lower(p.limit * 3 / 4)
	}
}

func (p *pace) lower(limit int) {
	p.careful = true
	p.begin(max(1, limit), 0)
}

func (p *pace) begin(limit, before int) {
	p.limit, p.before = limit, before
	p.round, p.length, p.replies, p.load, p.took = p.round+1, 1, 0, 0, 0
}
