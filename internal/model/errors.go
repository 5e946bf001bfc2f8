package model

import (
	"errors"
	"fmt"
	"time"
)

// Fault says what a failed call means for the work around it.
type Fault int

// The faults. All but the first two may pass if the call is made again.
const (
	// Permanent: this request will never succeed, but others may.
	Permanent Fault = iota
	// Fatal: no request will succeed until the user acts (a bad key, no quota, the cost cap).
	Fatal
	// Transient: a server error, a cut connection or a broken body.
	Transient
	// Throttled: the server asks for fewer calls.
	Throttled
	// Hung: no reply came in time.
	Hung
	// Unreachable: no connection could be made.
	Unreachable
	// Empty: the model ended normally and said nothing.
	Empty
)

// Error is a failed call. It wraps no other error, so that its message is all that can leak.
type Error struct {
	Fault   Fault
	Message string
	// Wait is how long the server asked us to stay away, if it did.
	Wait time.Duration
	// Lost says that the model may have worked on the call, and that its reply did not arrive whole.
	Lost bool
}

func (e *Error) Error() string { return e.Message }

// Errorf makes an Error.
func Errorf(fault Fault, format string, args ...any) *Error {
	return &Error{Fault: fault, Message: fmt.Sprintf(format, args...)}
}

// FaultOf classes a non-nil error. One that is not an Error is Permanent.
func FaultOf(err error) Fault {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Fault
	}
	return Permanent
}

// IsFatal reports whether err must stop the whole run.
func IsFatal(err error) bool { return FaultOf(err) == Fatal }
