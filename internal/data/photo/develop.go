package photo

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"slices"
)

// headroom is how many stops darker Cycles saves a picture, so that highlights survive.
const headroom = 3

// What the camera does to the light.
const (
	gamma = 2.2
	// midGrey is where the exposure puts a picture's mean, and adaptation how fully.
	midGrey, adaptation = 0.27, 0.8
	saturation          = 0.9
	// vignette is the share of light that the corners lose.
	vignette = 0.22
	// shotNoise is the standard deviation of white, and readNoise that of black.
	shotNoise, readNoise = 0.009, 0.0005
)

// develop does what a small camera does: it exposes, adds noise, rounds off highlights, and encodes.
func develop(path string, seed uint32) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	traced, err := png.Decode(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	size := traced.Bounds().Size()
	light := linear(traced)
	bloom(light, size.X)
	gain := math.Pow(midGrey/logMean(light), adaptation)
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	picture := image.NewRGBA(traced.Bounds())
	for i, pixel := range light {
		x, y := float64(i%size.X)/float64(size.X)-0.5, float64(i/size.X)/float64(size.Y)-0.5
		exposure := gain * (1 - 2*vignette*(x*x+y*y))
		peak := exposure * max(pixel[0], pixel[1], pixel[2])
		// Scaling all channels alike keeps a colour's name. Only what is far too bright turns white.
		exposure *= shoulder(peak)
		vivid := saturation / max(1, peak/2)
		grain := random.NormFloat64()
		grey := luminance(pixel)
		for channel, level := range pixel {
			level = exposure * (grey + vivid*(level-grey))
			level += (grain + random.NormFloat64()/2) * (shotNoise*math.Sqrt(level) + readNoise)
			picture.Pix[4*i+channel] = uint8(255*math.Pow(min(max(level, 0), 1), 1/gamma) + 0.5)
		}
	}
	var out bytes.Buffer
	err = jpeg.Encode(&out, picture, &jpeg.Options{Quality: 85})
	return out.Bytes(), err
}

func linear(picture image.Image) (light [][3]float64) {
	level := func(v uint32) float64 { return math.Pow(float64(v)/0xffff, gamma) * (1 << headroom) }
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			r, g, b, _ := picture.At(x, y).RGBA()
			light = append(light, [3]float64{level(r), level(g), level(b)})
		}
	}
	return light
}

// bloom spreads a little of the light over nearby pixels, as a lens does.
func bloom(light [][3]float64, width int) {
	const share, carried = 0.07, 0.88
	glow := slices.Clone(light)
	smear := func(first, step, count int) {
		for i := first + step; count > 1; i, count = i+step, count-1 {
			for channel := range glow[i] {
				glow[i][channel] += carried * (glow[i-step][channel] - glow[i][channel])
			}
		}
	}
	height := len(light) / width
	for y := range height {
		smear(y*width, 1, width)
		smear((y+1)*width-1, -1, width)
	}
	for x := range width {
		smear(x, width, height)
		smear(len(light)-1-x, -width, height)
	}
	for i := range light {
		for channel := range light[i] {
			light[i][channel] += share * (glow[i][channel] - light[i][channel])
		}
	}
}

func luminance(p [3]float64) float64 { return (p[0] + 2*p[1] + p[2]) / 4 }

func logMean(light [][3]float64) float64 {
	const black = 0.01
	sum := 0.0
	for _, p := range light {
		sum += math.Log(black + luminance(p))
	}
	return math.Exp(sum / float64(len(light)))
}

// shoulder is the share that a level keeps, so that bright ones near white and do not clip.
func shoulder(level float64) float64 {
	const knee = 0.55
	if level <= knee {
		return 1
	}
	return (knee + (1-knee)*math.Tanh((level-knee)/(1-knee))) / level
}
