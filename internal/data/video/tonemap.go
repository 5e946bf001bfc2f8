package video

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/jpeg"
	"math"
	"sync"

	"github.com/go-gl/mathgl/mgl64"
)

// The transfer functions of HDR (ITU-R BT.2100).
const (
	pq  = "smpte2084"
	hlg = "arib-std-b67"
)

// referenceWhite is the brightness of white paper in an HDR picture, in cd/m² (ITU-R BT.2408).
const referenceWhite = 203

// toSRGB turns light of wider primaries into that of sRGB's.
var toSRGB = map[string]mgl64.Mat3{
	"bt2020":   mgl64.Mat3FromRows(mgl64.Vec3{1.6605, -0.5876, -0.0728}, mgl64.Vec3{-0.1246, 1.1329, -0.0083}, mgl64.Vec3{-0.0182, -0.1006, 1.1187}),
	"smpte431": fromP3,
	"smpte432": fromP3,
}

var fromP3 = mgl64.Mat3FromRows(mgl64.Vec3{1.2249, -0.2249, 0}, mgl64.Vec3{-0.0421, 1.0421, 0}, mgl64.Vec3{-0.0196, -0.0786, 1.0983})

func (l Look) hdr() bool { return l.Transfer == pq || l.Transfer == hlg }

// beyondSRGB tells whether the samples would look dull or dark in a JPEG as they are.
func (l Look) beyondSRGB() bool {
	_, wide := toSRGB[l.Primaries]
	return wide || l.hdr()
}

// toneMap brings pictures of one look and size into sRGB.
type toneMap struct {
	hdr       bool
	size      image.Point
	primaries mgl64.Mat3
	// light is that of each 12-bit signal.
	light [1 << 12]float64
	// gain turns HLG's scene light into that of a screen, by the square root of its luminance. It is nil for others.
	gain []float64
}

func newToneMap(look Look, size image.Point) *toneMap {
	m := &toneMap{hdr: look.hdr(), size: size, primaries: mgl64.Ident3()}
	if matrix, wide := toSRGB[look.Primaries]; wide {
		m.primaries = matrix
	} else if look.Primaries == "" || look.Primaries == "unknown" {
		m.primaries = toSRGB["bt2020"] // HDR's own
	}
	toLight := srgbLight
	switch look.Transfer {
	case pq:
		toLight = pqLight
	case hlg:
		toLight, m.gain = hlgSceneLight, hlgGains()
	}
	for i := range m.light {
		m.light[i] = toLight(float64(i) / float64(len(m.light)-1))
	}
	return m
}

// jpeg takes 16-bit RGB, with the low byte first.
func (m *toneMap) jpeg(raw []byte) ([]byte, error) {
	if len(raw) != 6*m.size.X*m.size.Y {
		return nil, fmt.Errorf("ffmpeg gave %d bytes for a picture of %v", len(raw), m.size)
	}
	picture, shades := image.NewRGBA(image.Rectangle{Max: m.size}), srgbShades()
	for i := range m.size.X * m.size.Y {
		var light mgl64.Vec3
		for c := range light {
			light[c] = m.light[binary.LittleEndian.Uint16(raw[6*i+2*c:])>>4]
		}
		for c, value := range m.show(light) {
			picture.Pix[4*i+c] = shades[int(mgl64.Clamp(value, 0, 1)*float64(len(shades)-1)+0.5)]
		}
	}
	var out bytes.Buffer
	err := jpeg.Encode(&out, picture, &jpeg.Options{Quality: 88})
	return out.Bytes(), err
}

// show gives the light of an sRGB screen, whose white is 1.
func (m *toneMap) show(light mgl64.Vec3) mgl64.Vec3 {
	if m.gain != nil {
		luminance := min(1, light.Dot(mgl64.Vec3{0.2627, 0.6780, 0.0593}))
		light = light.Mul(m.gain[int(math.Sqrt(luminance)*float64(len(m.gain)-1)+0.5)])
	}
	light = m.primaries.Mul3x1(light)
	// Highlights are rolled off, all three colours alike so that they keep their hue.
	const knee = 0.6
	if brightest := max(light[0], light[1], light[2]); brightest > knee && m.hdr {
		over := (brightest - knee) / (1 - knee)
		return light.Mul((knee + (1-knee)*over/(1+over)) / brightest)
	}
	return light
}

func pqLight(signal float64) float64 {
	const m1, m2, c1, c2, c3, peak = 0.1593017578125, 78.84375, 0.8359375, 18.8515625, 18.6875, 10000.0
	p := math.Pow(signal, 1/m2)
	return peak / referenceWhite * math.Pow(max(p-c1, 0)/(c2-c3*p), 1/m1)
}

func hlgSceneLight(signal float64) float64 {
	const a, b, c = 0.17883277, 0.28466892, 0.55991073
	if signal <= 0.5 {
		return signal * signal / 3
	}
	return (math.Exp((signal-c)/a) + b) / 12
}

func hlgGains() []float64 {
	const peak, gamma = 1000.0, 1.2 // the reference display
	gains := make([]float64, 1<<12)
	for i := range gains {
		root := float64(i) / float64(len(gains)-1)
		gains[i] = peak / referenceWhite * math.Pow(root*root, gamma-1)
	}
	return gains
}

func srgbLight(signal float64) float64 {
	if signal <= 0.04045 {
		return signal / 12.92
	}
	return math.Pow((signal+0.055)/1.055, 2.4)
}

// srgbShades gives the nearest shade to each of evenly spaced amounts of light.
var srgbShades = sync.OnceValue(func() []uint8 {
	shades, shade := make([]uint8, 1<<14), uint8(0)
	for i := range shades {
		for shade < 255 && srgbLight((float64(shade)+0.5)/255) < float64(i)/float64(len(shades)-1) {
			shade++
		}
		shades[i] = shade
	}
	return shades
})
