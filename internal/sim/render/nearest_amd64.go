package render

import "golang.org/x/sys/cpu"

var hasWide = cpu.X86.HasAVX2

// nearestWide is nearest, four samples at a time, for a span of four or more.
//
//go:noescape
func nearestWide(span []sample, s, step sample)
