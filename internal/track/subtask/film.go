package subtask

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"
	"strings"

	"golang.org/x/image/draw"
	"golang.org/x/image/font"
	"golang.org/x/image/font/inconsolata"
	"golang.org/x/image/math/fixed"

	"rrbench/internal/core/journal"
	"rrbench/internal/data/dataset"
	"rrbench/internal/data/recording"
	"rrbench/internal/data/video"
)

// The layout of a film, in pixels: the cameras, three texts of two lines each, and the kept frames.
const (
	margin      = 8
	lineHeight  = 18
	letterWidth = 8
	labelWidth  = 11 * letterWidth
	textHeight  = 7*lineHeight + margin
	leastWidth  = 640
	// recallSeconds is how long the last step stays on screen.
	recallSeconds = 4
)

var (
	backdrop  = image.NewUniform(color.RGBA{20, 22, 26, 255})
	faint     = image.NewUniform(color.RGBA{155, 163, 175, 255})
	emptySlot = image.NewUniform(color.RGBA{33, 37, 43, 255})
	recallRed = image.NewUniform(color.RGBA{240, 70, 60, 255})
)

// Film shows a cell from its trace. By default the wrist camera stands beside the main one.
func Film(ctx context.Context, d *dataset.Dataset, trace []byte, camera string, stride int) (*video.Film, error) {
	t, err := ReadTrace(trace)
	if err != nil {
		return nil, err
	}
	rec, err := d.Recording(t.Context)
	if err != nil {
		return nil, err
	}
	usual := t.Camera
	if usual == journal.Exo1 && slices.Contains(rec.Journal().Cameras, journal.Wrist) {
		usual += "+" + journal.Wrist
	}
	return t.Film(ctx, rec, cmp.Or(camera, usual), stride)
}

// Film plays every stride-th frame of a sample's recording, over the step that is made on those frames.
// It ends by holding the last step, which is framed in red if it is the recall step.
func (t Trace) Film(ctx context.Context, rec recording.Recording, camera string, stride int) (*video.Film, error) {
	if len(t.Steps) == 0 {
		return nil, errors.New("the sample has no steps; run the same command again to finish it")
	}
	last := len(t.Steps) - 1
	film := recording.Play(ctx, rec, camera, stride)
	play, played := film.Frame, t.Steps[last].Frame/stride
	film.Frames = played + int(recallSeconds*film.FPS)
	p := projector{Trace: t, rec: rec, shown: -1}
	film.Frame = func(n int) (_ image.Image, err error) {
		if n > played {
			return p.canvas, nil
		}
		var picture image.Image
		step := slices.IndexFunc(t.Steps, func(s Step) bool { return s.Frame >= n*stride })
		if n < played {
			picture, err = play(n)
		} else { // the stride must not skip the frame that the question is asked on
			step = last
			picture, err = recording.DecodeFirst(recording.Pictures(ctx, rec, camera, t.Steps[last].Frame))
		}
		if err != nil {
			return nil, err
		}
		return p.show(ctx, picture, step)
	}
	return &film, nil
}

// projector draws on one canvas, whose panel changes only from step to step.
type projector struct {
	Trace
	rec    recording.Recording
	canvas *image.RGBA
	shown  int
}

func (p *projector) show(ctx context.Context, picture image.Image, step int) (image.Image, error) {
	screen := image.Rectangle{Max: picture.Bounds().Size()}
	if p.canvas == nil {
		width := max(screen.Dx(), leastWidth)
		p.canvas = image.NewRGBA(image.Rect(0, 0, width, screen.Dy()+textHeight+slotSize(width).Y+margin))
	}
	if step != p.shown {
		p.shown = step
		draw.Draw(p.canvas, p.canvas.Rect, backdrop, image.Point{}, draw.Src)
		p.caption(step, screen.Dy())
		if err := p.filmstrip(ctx, p.Steps[step].Kept, screen.Dy()+textHeight); err != nil {
			return nil, err
		}
	}
	inner := screen
	if p.Steps[step].Recall {
		inner = screen.Inset(margin)
		draw.Draw(p.canvas, screen, recallRed, image.Point{}, draw.Src)
	}
	draw.Draw(p.canvas, inner, picture, picture.Bounds().Min.Add(inner.Min), draw.Src)
	return p.canvas, nil
}

func (p *projector) caption(i, top int) {
	step, y := p.Steps[i], top+lineHeight
	heading, ink := fmt.Sprintf("Step %d of %d", i+1, len(p.Steps)), faint
	if step.Recall {
		heading, ink = heading+": RECALL", recallRed
	}
	p.write(margin, y, ink, heading)
	if step.Blocked {
		step.Predicted = "(blocked by a content filter)"
	}
	for _, row := range [][2]string{{"Task", step.Task}, {"True", step.True}, {"Predicted", step.Predicted}} {
		p.write(margin, y+lineHeight, faint, row[0])
		for _, line := range twoLines(cmp.Or(row[1], "-"), (p.canvas.Rect.Dx()-labelWidth-2*margin)/letterWidth) {
			y += lineHeight
			p.write(margin+labelWidth, y, image.White, line)
		}
	}
}

// twoLines breaks a text at a space, and cuts off what does not fit.
func twoLines(text string, width int) (lines [2]string) {
	letters := []rune(strings.Join(strings.Fields(text), " "))
	cut := min(width, len(letters))
	if space := strings.LastIndex(string(letters[:cut]), " "); cut < len(letters) && space > 0 {
		cut = len([]rune(string(letters[:cut])[:space])) + 1
	}
	if rest := letters[cut:]; len(rest) > width {
		return [2]string{string(letters[:cut]), string(rest[:width-3]) + "..."}
	}
	return [2]string{string(letters[:cut]), string(letters[cut:])}
}

func (p *projector) write(x, y int, ink image.Image, text string) {
	pen := font.Drawer{Dst: p.canvas, Src: ink, Face: inconsolata.Regular8x16, Dot: fixed.P(x, y)}
	pen.DrawString(text)
}

func slotSize(width int) image.Point {
	slot := (width - margin) / mostKept
	return image.Pt(slot-margin, (slot-margin)*3/4)
}

func (p *projector) filmstrip(ctx context.Context, kept []int, top int) error {
	size := slotSize(p.canvas.Rect.Dx())
	camera, _, _ := strings.Cut(p.Camera, "+")
	for i := range mostKept {
		slot := image.Rectangle{Max: size}.Add(image.Pt(margin+i*(size.X+margin), top))
		if draw.Draw(p.canvas, slot, emptySlot, image.Point{}, draw.Src); i >= len(kept) {
			continue
		}
		picture, err := p.rec.Image(ctx, camera, kept[i])
		if err != nil {
			return err
		}
		draw.ApproxBiLinear.Scale(p.canvas, slot, picture, picture.Bounds(), draw.Src, nil)
		stamp := fmt.Sprintf("%.0fs", p.rec.Journal().Time(kept[i]))
		draw.Draw(p.canvas, image.Rect(0, -lineHeight, len(stamp)*letterWidth+4, 0).Add(image.Pt(slot.Min.X, slot.Max.Y)), backdrop, image.Point{}, draw.Src)
		p.write(slot.Min.X, slot.Max.Y-4, image.White, stamp)
	}
	return nil
}
