package render

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"

	"rrbench/internal/sim/mesh"
	"rrbench/internal/sim/world"
)

// rgb holds red, blue and green with a spare byte above each, so one product scales all three.
type rgb uint64

const (
	channels rgb = 0xff_00ff_00ff
	white        = channels
)

func newRGB(r, g, b uint8) rgb { return rgb(r) | rgb(b)<<16 | rgb(g)<<32 }

// dim and mix take levels from 0 to 256.
func (c rgb) dim(level int64) rgb       { return c * rgb(level) >> 8 & channels }
func (c rgb) mix(to rgb, level rgb) rgb { return (c<<8 + (to-c)*level) >> 8 & channels }

// times filters one colour through another.
func (c rgb) times(by rgb) rgb {
	return (c&0xff*(by&0xff+1) | c&0xff_0000*(by>>16&0xff+1) | c&0xff_0000_0000*(by>>32+1)) >> 8 & channels
}

// pixel gives opaque RGBA in little-endian order.
func (c rgb) pixel() uint32 { return uint32(c) | uint32(c>>24) | 0xff<<24 }

func parseRGB(hex string) (rgb, bool) {
	n, err := strconv.ParseUint(hex, 16, 24)
	return newRGB(uint8(n>>16), uint8(n>>8), uint8(n)), err == nil && len(hex) == 6
}

//go:embed palette.txt
var paletteTable string

// swatches gives, for each name, the shades of the dev palette and those of the test palette.
var swatches = sync.OnceValue(func() map[string][2][]rgb {
	swatches := map[string][2][]rgb{}
	for line := range strings.Lines(paletteTable) {
		words := strings.Fields(line)
		if len(words) == 0 || words[0] == "#" {
			continue
		}
		var shades [2][]rgb
		split := 0
		for _, word := range words[1:] {
			if shade, ok := parseRGB(word); ok {
				shades[split] = append(shades[split], shade)
			} else {
				split = 1
			}
		}
		swatches[words[0]] = shades
	}
	return swatches
})

// palette gives the names in paints their colours in one house.
type palette struct {
	split  string
	style  uint32
	people []world.Person
	light  light
}

// colour reads a name or six hex digits, then a + for each step lighter and a - for each darker.
func (p palette) colour(word string, in *instance) rgb {
	name, steps := splitSteps(word)
	c := p.named(name, in)
	for _, step := range steps {
		if step == '+' {
			c = c.mix(white, 70)
		} else {
			c = c.dim(200)
		}
	}
	return c
}

func splitSteps(word string) (name, steps string) {
	name = strings.TrimRight(word, "+-")
	return name, word[len(name):]
}

func (p palette) named(name string, in *instance) rgb {
	if name == mesh.OwnColour {
		name = in.colour
	}
	if c, ok := p.light.colours[name]; ok {
		return c
	}
	both, ok := swatches()[name]
	if !ok {
		c, _ := parseRGB(name)
		return c
	}
	shades := both[0]
	if p.split == "test" {
		shades = both[1]
	}
	seed := p.style
	switch in.role {
	case ofThing: // its index differs between twins, so its look must not depend on it
	case ofPerson:
		seed = p.people[in.index].Style
	default:
		seed += 7919 * uint32(in.index+1)
	}
	return shades[scramble(seed+uint32(name[0])<<20)%uint32(len(shades))]
}

// scramble is a hash of one number.
func scramble(n uint32) uint32 {
	n = (n ^ n>>16) * 0x7feb352d
	n = (n ^ n>>15) * 0x846ca68b
	return n ^ n>>16
}
