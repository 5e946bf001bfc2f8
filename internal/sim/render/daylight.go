package render

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"rrbench/internal/sim/mesh"
)

// light is how a time of day changes colours. The zero value changes none.
type light struct {
	// loss is the share of red, green and blue that rooms and furniture lose.
	loss mgl64.Vec3
	// colours stand in for the palette's.
	colours map[string]rgb
}

type timeOfDay struct {
	hour              float64
	loss              mgl64.Vec3
	sky, garden, lamp rgb
}

var (
	lampOn, lampOff = newRGB(255, 240, 176), newRGB(196, 194, 186)
	lamplight       = mgl64.Vec3{0.11, 0.16, 0.23}
	nightSky        = newRGB(18, 24, 56)
	nightGarden     = newRGB(12, 20, 24)
)

var day = []timeOfDay{
	{0, lamplight, nightSky, nightGarden, lampOn},
	{5, lamplight, nightSky, nightGarden, lampOn},
	{6.5, mgl64.Vec3{0.13, 0.125, 0.1}, newRGB(248, 208, 184), newRGB(112, 144, 120), lampOff},
	{9, mgl64.Vec3{0.05, 0.04, 0.02}, newRGB(216, 230, 244), newRGB(144, 188, 140), lampOff},
	{12, mgl64.Vec3{}, newRGB(150, 206, 252), newRGB(150, 204, 124), lampOff},
	{16, mgl64.Vec3{0, 0.02, 0.06}, newRGB(176, 212, 240), newRGB(156, 196, 116), lampOff},
	{18, mgl64.Vec3{0.05, 0.1, 0.17}, newRGB(244, 150, 88), newRGB(72, 84, 56), lampOn},
	{19.5, lamplight, newRGB(52, 52, 108), newRGB(24, 36, 40), lampOn},
	{21, lamplight, nightSky, nightGarden, lampOn},
	{24, lamplight, nightSky, nightGarden, lampOn},
}

// lightAt takes an hour of 0 for no clock.
func lightAt(hour float64) light {
	next := slices.IndexFunc(day, func(t timeOfDay) bool { return t.hour >= hour })
	if next < 1 {
		return light{}
	}
	from, to := day[next-1], day[next]
	part := (hour - from.hour) / (to.hour - from.hour)
	level := rgb(256 * part)
	return light{
		loss:    from.loss.Add(to.loss.Sub(from.loss).Mul(part)),
		colours: map[string]rgb{"outside": from.sky.mix(to.sky, level), "garden": from.garden.mix(to.garden, level), "lamp": from.lamp.mix(to.lamp, level)},
	}
}

// on gives what one surface loses. Things and people lose little, so that their colours keep their names.
func (l light) on(in *instance, finish mesh.Finish) mgl64.Vec3 {
	switch {
	case finish == mesh.Glow:
		return mgl64.Vec3{}
	case in.role == ofThing || in.role == ofPerson:
		return l.loss.Mul(0.3)
	}
	return l.loss
}

func (c rgb) tinted(loss mgl64.Vec3) rgb {
	keep := func(channel rgb, loss float64) uint8 { return uint8(float64(uint8(channel)) * (1 - loss)) }
	return newRGB(keep(c, loss[0]), keep(c>>32, loss[1]), keep(c>>16, loss[2]))
}
