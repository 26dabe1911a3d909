package runview

import (
	"context"
	"image"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"deskstudio/model"
	"deskstudio/ui/kit"
	"deskstudio/ui/runview/pictures"
	"deskstudio/ui/theme"
)

// The caches are apart, so that the screenshot that was asked for never queues behind thumbnails.
var (
	thumbnails  = sync.OnceValue(func() *pictures.Cache { return pictures.NewCache(24 << 20) })
	screenshots = sync.OnceValue(func() *pictures.Cache { return pictures.NewCache(40 << 20) })
)

// subject is what a picture is to show.
type subject struct {
	runs   *model.Runs
	shot   model.Hash
	crop   image.Rectangle
	unlike model.Hash   // as in pictures.Request
	target model.Target // shown where the screenshot is absent
}

// found says what a picture could show of its subject.
type found int

const (
	foundPending found = iota
	foundShot
	foundTarget
	foundNothing
)

type loaded struct {
	pictures.Picture // Shows is in the screen's pixels
	found            found
}

// picture draws a screenshot as large as fits, with an action marked on it. It loads in the background.
type picture struct {
	widget.BaseWidget
	cache    *pictures.Cache
	onLoaded func()

	subject subject
	fit     image.Point // that the subject was asked for at
	loading kit.Latest[loaded]
	loaded  loaded
	image   *canvas.Image
	edge    *canvas.Rectangle // keeps a white screen apart from a light theme
	mark    *mark
	action  model.Action // marked once the subject has loaded
}

func newPicture(cache *pictures.Cache, markRadius float32) *picture {
	p := &picture{cache: cache, image: &canvas.Image{ScaleMode: canvas.ImageScaleFastest}, mark: newMark(markRadius)}
	p.image.Hidden, p.edge = true, &canvas.Rectangle{}
	p.ExtendBaseWidget(p)
	return p
}

// show changes the subject. The old one stays until the new one has loaded, unless the picture is cleared first.
func (p *picture) show(s subject, action model.Action) {
	p.action = action
	if s != p.subject {
		p.subject, p.fit = s, image.Point{}
		p.load()
	}
	p.place()
}

func (p *picture) clear() {
	p.loading.Cancel()
	p.subject, p.loaded = subject{}, loaded{}
	p.image.Image, p.image.Hidden = nil, true
	p.place()
}

func (p *picture) scale() float32 {
	if c := fyne.CurrentApp().Driver().CanvasForObject(p); c != nil {
		return c.Scale()
	}
	return 1
}

// pixels is the picture's size on the host's screen.
func (p *picture) pixels() image.Point {
	return image.Pt(int(p.Size().Width*p.scale()), int(p.Size().Height*p.scale()))
}

func (p *picture) load() {
	s, fit := p.subject, p.pixels()
	if s.runs == nil || fit == p.fit || fit.X < 1 || fit.Y < 1 {
		return
	}
	p.fit = fit
	request := pictures.Request{Hash: s.shot, Crop: s.crop, Unlike: s.unlike, Fit: fit}
	if cached, ok := p.cache.Peek(request); ok {
		p.loading.Cancel()
		p.arrive(loaded{cached, foundShot}, nil)
		return
	}
	p.loading.Load(func(ctx context.Context) (loaded, error) {
		if shot, err := p.cache.Load(ctx, s.runs.Shots(), request); err == nil {
			return loaded{shot, foundShot}, nil
		}
		if target, err := p.cache.Load(ctx, s.runs.Store(), pictures.Request{Hash: s.target.Image, Fit: fit}); err == nil {
			target.Shows = target.Shows.Add(rectOf(s.target.Rect).Min)
			return loaded{target, foundTarget}, nil
		}
		return loaded{found: foundNothing}, nil
	}, p.arrive)
}

func (p *picture) arrive(l loaded, _ error) {
	p.loaded, p.image.Image, p.image.Hidden = l, nil, l.Pixels == nil
	if l.Pixels != nil {
		p.image.Image = l.Pixels
	}
	p.place()
	p.image.Refresh()
	canvas.Refresh(p)
	if p.onLoaded != nil {
		p.onLoaded()
	}
}

func (p *picture) place() {
	const mostZoom = 2
	shows, size := p.loaded.Shows, p.Size()
	kit.Paint(p.edge, theme.Border, "", 0)
	if p.edge.Hidden = p.loaded.Pixels == nil; p.edge.Hidden {
		p.mark.place(model.Action{}, nil)
		return
	}
	zoom := min(size.Width/float32(shows.Dx()), size.Height/float32(shows.Dy()), mostZoom)
	drawn := fyne.NewSize(round(float32(shows.Dx())*zoom), round(float32(shows.Dy())*zoom))
	corner := fyne.NewPos(round((size.Width-drawn.Width)/2), round((size.Height-drawn.Height)/2))
	p.image.Move(corner)
	p.image.Resize(drawn)
	p.edge.Move(corner.SubtractXY(1, 1))
	p.edge.Resize(drawn.AddWidthHeight(2, 2))
	if !p.loading.Loading() {
		p.mark.place(p.action, func(at image.Point) (fyne.Position, bool) {
			x, y := min(max(at.X, shows.Min.X), shows.Max.X), min(max(at.Y, shows.Min.Y), shows.Max.Y)
			return corner.AddXY(float32(x-shows.Min.X)*zoom, float32(y-shows.Min.Y)*zoom), at.In(shows)
		})
	}
}

// pointAt is the point of the guest's screen that is drawn at a position.
func (p *picture) pointAt(at fyne.Position) image.Point {
	zoom := float32(p.loaded.Shows.Dx()) / max(p.image.Size().Width, 1)
	at = at.Subtract(p.image.Position())
	return p.loaded.Shows.Min.Add(image.Pt(int(at.X*zoom), int(at.Y*zoom)))
}

func round(v float32) float32 { return float32(int(v + 0.5)) }

func (p *picture) CreateRenderer() fyne.WidgetRenderer {
	return &arranged{objects: []fyne.CanvasObject{p.edge, p.image, p.mark.layer}, arrange: func() {
		p.load()
		p.place()
	}}
}

// arranged is the renderer of a widget that places its own parts, on a resize and on a refresh.
type arranged struct {
	objects []fyne.CanvasObject
	least   fyne.Size
	arrange func()
}

func (*arranged) Destroy()                       {}
func (r *arranged) Layout(fyne.Size)             { r.arrange() }
func (r *arranged) MinSize() fyne.Size           { return r.least }
func (r *arranged) Objects() []fyne.CanvasObject { return r.objects }
func (r *arranged) Refresh()                     { r.arrange() }
