package sidebyside

import (
	"context"
	"image"
	"image/color"
	"math"
	"slices"

	"golang.org/x/image/draw"

	"deskstudio/evaldsl/documents/picture"
	"deskstudio/evaldsl/documents/sound"
	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/readers/audio"
	"deskstudio/evaldsl/readers/aup3"
	"deskstudio/evaldsl/readers/raster"
	"deskstudio/evaldsl/readers/video"
	"deskstudio/evaldsl/readers/xcf"
)

const (
	longestSide = 1200 // of a picture that is shown
	noticeable  = 8    // levels of 255, in a channel
	waveSlices  = 400
)

// Pictures is two pictures at one scale on one canvas, with their top left corners together.
type Pictures struct {
	Before, After         *image.NRGBA
	BeforeSize, AfterSize image.Point  // in their own pixels; zero for a side that has none
	Difference            *image.NRGBA // clear, but for the pixels that differ noticeably
	Share                 float64      // of those, from 0 to 1
}

func (c *Comparison) pictureOf(ctx context.Context, document any) image.Image {
	switch d := document.(type) {
	case *raster.Image:
		return picture.NRGBA(&d.Picture)
	case *xcf.Canvas:
		value, err := facts.Member(ctx, d, "flattened")
		if flat, ok := value.(*picture.Picture); ok && err == nil {
			return picture.NRGBA(flat)
		} else if err != nil {
			c.Notes = append(c.Notes, "The layers cannot be shown merged: "+err.Error())
		}
	}
	return nil
}

func pictures(before, after image.Image) *Pictures {
	if before == nil && after == nil {
		return nil
	}
	p := &Pictures{}
	if before != nil {
		p.BeforeSize = before.Bounds().Size()
	}
	if after != nil {
		p.AfterSize = after.Bounds().Size()
	}
	whole := image.Pt(max(p.BeforeSize.X, p.AfterSize.X, 1), max(p.BeforeSize.Y, p.AfterSize.Y, 1))
	scale := min(1, longestSide/float64(max(whole.X, whole.Y)))
	scaled := func(size image.Point) image.Rectangle {
		return image.Rect(0, 0, int(math.Ceil(float64(size.X)*scale)), int(math.Ceil(float64(size.Y)*scale)))
	}
	place := func(m image.Image) *image.NRGBA {
		canvas := image.NewNRGBA(scaled(whole))
		if m != nil {
			draw.ApproxBiLinear.Scale(canvas, scaled(m.Bounds().Size()), m, m.Bounds(), draw.Src, nil)
		}
		return canvas
	}
	p.Before, p.After, p.Difference = place(before), place(after), place(nil)
	differing, width := 0, p.Before.Rect.Dx()
	for i, was := range p.Before.Pix {
		if is := p.After.Pix[i]; max(was, is)-min(was, is) > noticeable && p.Difference.Pix[i|3] == 0 {
			p.Difference.SetNRGBA(i/4%width, i/4/width, color.NRGBA{R: 0xff, G: 0x20, B: 0x90, A: 0xd0})
			differing++
		}
	}
	p.Share = float64(differing) / float64(len(p.Before.Pix)/4)
	return p
}

// Wave is a sound's RMS level over time, from 0 to 1 of full scale. It is zero for a side that has none.
type Wave struct {
	Levels  []float64
	Seconds float64
	name    string
}

// Sounds is a sound, or a track, before and after.
type Sounds struct {
	Name          string
	Before, After Wave
}

func (c *Comparison) wavesOf(document any) (waves []Wave) {
	add := func(name string, get func() (*sound.Sound, error)) {
		s, err := get()
		if err != nil {
			c.Notes = append(c.Notes, name+" cannot be heard: "+err.Error())
		}
		if s == nil {
			return
		}
		levels, _ := s.Levels(waveSlices) // the number is in range
		for i, decibels := range levels {
			levels[i] = min(math.Pow(10, decibels/20), 1)
		}
		waves = append(waves, Wave{levels, s.Duration, name})
	}
	switch d := document.(type) {
	case *audio.Audio:
		add("Sound", func() (*sound.Sound, error) { return &d.Sound, nil })
	case *video.Video:
		add("Sound", d.Sound.Get)
	case *aup3.Project:
		for _, track := range d.Tracks {
			add(track.Name, track.Sound.Get)
		}
	}
	return waves
}

func pairSounds(before, after []Wave) (all []Sounds) {
	for _, is := range after {
		pair := Sounds{Name: is.name, After: is}
		if i := slices.IndexFunc(before, func(w Wave) bool { return w.name == is.name }); i >= 0 {
			pair.Before = before[i]
			before = slices.Delete(before, i, i+1)
		}
		all = append(all, pair)
	}
	for _, gone := range before {
		all = append(all, Sounds{Name: gone.name, Before: gone})
	}
	return all
}
