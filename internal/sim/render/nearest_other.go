//go:build !amd64

package render

const hasWide = true

// nearestWide is nearest for a long span. Out of line, its loop has the registers to itself.
//
//go:noinline
func nearestWide(span []sample, s, step sample) { nearest(span, s, step) }
