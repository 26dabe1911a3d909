package liveview

import (
	"fmt"
	"time"

	"fyne.io/fyne/v2"

	"deskstudio/vmctl"
)

// clipboardGrace is how long the UI thread waits for the guest to take text. It is one small write, unless the guest hangs.
const clipboardGrace = 100 * time.Millisecond

// clipboard shares text between host and guest, and only while the view has the keyboard: a guest is
// untrusted, and must neither read nor replace what the author copies in other programs.
type clipboard struct {
	known   string // the host's text when we last looked; until it changes, the guest keeps its own, with its formats
	sending bool
	waiting []vmctl.Event // input that must not overtake the text, such as the paste itself
}

// offerClipboard hands the host's text to the guest if it is new.
func (v *View) offerClipboard() {
	if !v.HasKeyboard() || v.clipboard.sending {
		return
	}
	text := fyne.CurrentApp().Clipboard().Content()
	if text == "" || text == v.clipboard.known {
		return
	}
	v.clipboard.known, v.clipboard.sending = text, true
	screen, sent := v.screen, make(chan error, 1)
	go func() { sent <- screen.SetClipboard(text) }()
	select {
	case err := <-sent:
		v.clipboardSent(screen, err)
	case <-time.After(clipboardGrace):
		go func() {
			err := <-sent
			fyne.Do(func() { v.clipboardSent(screen, err) })
		}()
	}
}

func (v *View) clipboardSent(screen vmctl.Screen, err error) {
	if screen != v.screen {
		return
	}
	waiting := v.clipboard.waiting
	v.clipboard.sending, v.clipboard.waiting = false, nil
	for _, e := range waiting {
		if v.OnInput != nil {
			v.OnInput(e)
		}
	}
	if err != nil && v.OnError != nil {
		v.OnError(fmt.Errorf("handing the clipboard to the desktop: %w", err))
	}
}

// holdBack keeps an event for later if text is on its way.
func (c *clipboard) holdBack(e vmctl.Event) bool {
	if c.sending {
		c.waiting = append(c.waiting, e)
	}
	return c.sending
}

func (v *View) guestCopied(screen vmctl.Screen, text string) {
	if screen != v.screen {
		return
	}
	host := fyne.CurrentApp().Clipboard()
	if v.HasKeyboard() {
		host.SetContent(text)
	} else {
		text = host.Content() // a replay's copy is newer than this, and a click on the view must not undo it
	}
	v.clipboard.known = text
}
