package harness

import (
	"errors"
	"fmt"
	"strings"
)

// outageWindows is how many windows in a row that get only prose are an outage. Faulty JSON is the mark of a weak writer.
const outageWindows = 3

// outage follows the windows of a memory in order. One that asks the writer nothing does not count.
type outage struct {
	inARow   int
	answered bool
}

// after takes a written window, and tells whether the memory is lost with it.
func (o *outage) after(s *step, last bool) bool {
	switch {
	case s.refused():
		o.inARow++
	case s.read || s.unread:
		o.inARow, o.answered = 0, true
	}
	return o.inARow == outageWindows || last && o.inARow > 0 && !o.answered
}

func (s *step) refused() bool { return s.unread && !s.read && !strings.Contains(s.unusable, "{") }

// lose fails a memory, so that nothing is scored on it, and has its unusable replies forgotten.
func (m *Memory) lose(steps []*step) error {
	var said string
	var errs []error
	for _, s := range steps {
		select {
		case <-s.written:
		default:
			continue
		}
		if s.refused() {
			said = s.unusable
			errs = append(errs, m.forget(s.Stretch))
		}
	}
	lost := fmt.Errorf("%s memory of %s: window after window, the writer gave no usable reply, only such as %.120q", m.method.Name, m.journal.Context, said)
	return errors.Join(append(errs, lost)...)
}

func (m *Memory) forget(s Stretch) error {
	if m.hooks.Forget == nil {
		return nil
	}
	return m.hooks.Forget(s)
}
