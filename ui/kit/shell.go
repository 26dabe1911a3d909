package kit

import (
	"context"
	"errors"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"deskstudio/ui/theme"
)

// Shell is what the window does for a view.
type Shell interface {
	Window() fyne.Window
	// Toast gives routine feedback, which goes away by itself.
	Toast(text string)
	// ToastAction is a toast with a button, such as Undo.
	ToastAction(text, action string, do func())
	// Fail shows an error until it is dismissed. It ignores nil and a cancellation.
	Fail(err error)
	// Go runs work in the background. Then, on the UI thread, it shows the error or, if there was none, calls then,
	// which may be nil. Closing the window cancels the context.
	Go(work func(context.Context) error, then func())
	// OnDrop sets what happens to files dropped on the window; nil is nothing.
	OnDrop(func(paths []string))
	// Bind makes keys, such as "ctrl+shift+n" or "f5", call do while on is showing; a nil on is always.
	// Keys never fire under a dialog, or while a widget that takes shortcuts, such as the live desktop, has the keyboard.
	Bind(keys string, on fyne.CanvasObject, do func()) (unbind func())
}

// Host is the Shell of a window, and the root of its content. Toasts and tooltips are drawn in the content,
// because one of Fyne's overlays would take the keyboard and every click.
type Host struct {
	widget.BaseWidget
	window   fyne.Window
	content  *fyne.Container
	toasts   *fyne.Container
	floats   *fyne.Container
	tips     *tips
	bindings []*binding
	onDrop   func([]string)

	ctx     context.Context
	cancel  context.CancelFunc
	working sync.WaitGroup
}

// NewHost takes over the content and the keys of window.
func NewHost(window fyne.Window) *Host {
	h := &Host{window: window, content: container.NewStack(), toasts: container.New(toastLayout{}), floats: container.New(loose{}), tips: newTips()}
	h.ctx, h.cancel = context.WithCancel(context.Background())
	h.ExtendBaseWidget(h)
	window.SetPadded(false)
	window.SetContent(h)
	window.Canvas().SetOnTypedKey(func(e *fyne.KeyEvent) { h.typedKey(e.Name) })
	window.SetOnDropped(func(_ fyne.Position, uris []fyne.URI) {
		paths := make([]string, len(uris))
		for i, uri := range uris {
			paths[i] = uri.Path()
		}
		h.Drop(paths)
	})
	return h
}

// SetContent sets what the window shows.
func (h *Host) SetContent(content fyne.CanvasObject) { SetObjects(h.content, content) }

// CreateRenderer implements fyne.Widget.
func (h *Host) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(h.content, h.toasts, h.floats, h.tips.layer))
}

// Window implements Shell.
func (h *Host) Window() fyne.Window { return h.window }

// OnDrop implements Shell.
func (h *Host) OnDrop(do func(paths []string)) { h.onDrop = do }

// Drop hands files to the view that asked for them.
func (h *Host) Drop(paths []string) {
	if h.onDrop == nil {
		h.Toast("To add files to a task, drop them on its Setup stage.")
		return
	}
	h.onDrop(paths)
}

// Toast implements Shell.
func (h *Host) Toast(text string) { h.ToastAction(text, "", nil) }

// Fail implements Shell.
func (h *Host) Fail(err error) {
	if err == nil || errors.Is(err, context.Canceled) {
		return
	}
	text := err.Error()
	h.toast(NewGlyph(theme.IconFail, theme.Danger), text, 0,
		IconButton(theme.IconCopy, "Copy the message", func() { fyne.CurrentApp().Clipboard().SetContent(text) }))
}

// Go implements Shell.
func (h *Host) Go(work func(context.Context) error, then func()) {
	h.working.Go(func() {
		err := work(h.ctx)
		h.later(func() {
			if h.Fail(err); err == nil && then != nil {
				then()
			}
		})
	})
}

// Close cancels the work started with Go, and waits for it. Any goroutine may call it.
func (h *Host) Close() {
	h.cancel()
	h.working.Wait()
}

func canvasOf(object fyne.CanvasObject) fyne.Canvas {
	return fyne.CurrentApp().Driver().CanvasForObject(object)
}

// hostOf is the host of the window that object is in, or nil.
func hostOf(object fyne.CanvasObject) *Host {
	c := canvasOf(object)
	if c == nil {
		return nil
	}
	host, _ := c.Content().(*Host)
	return host
}
