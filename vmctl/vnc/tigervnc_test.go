//go:build linux

package vnc

import (
	"encoding/binary"
	"image"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/jezek/xgb/randr"
	"github.com/jezek/xgb/xproto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/vmctl"
)

func TestXvncShowsWhatIsDrawnAndMoved(t *testing.T) {
	s := startXvnc(t)
	c := s.connect()
	assert.Equal(t, image.Pt(640, 480), c.Size())

	before, area := c.Version(), image.Rect(11, 20, 112, 70)
	window := s.window(area, 0x123456)
	awaitPixel(t, c, area.Min, 0x123456)
	_, changed, err := c.Changed(t.Context(), before)
	require.NoError(t, err)
	assert.Equal(t, area, changed)

	xproto.ConfigureWindow(s.x, window, xproto.ConfigWindowX, []uint32{60})
	awaitPixel(t, c, image.Pt(160, 69), 0x123456)
	awaitPixel(t, c, image.Pt(59, 20), 0)
}

func TestXvncHasTakenInputAfterFlush(t *testing.T) {
	for name, fences := range map[string]bool{"fence": true, "probe": false} {
		t.Run(name, func(t *testing.T) {
			s := startXvnc(t)
			c := s.connect()
			require.True(t, c.hasFence.Load())
			roundTrip := c.Flush
			if !fences {
				roundTrip = c.probeTwice
			}
			for x := range 20 {
				require.NoError(t, c.Pointer(image.Pt(x, 7), 0))
				require.NoError(t, roundTrip(t.Context()))
				pointer, err := xproto.QueryPointer(s.x, s.root).Reply()
				require.NoError(t, err)
				require.EqualValues(t, x, pointer.RootX)
			}
		})
	}
}

func TestXvncLeavesThePointerOutOfThePicture(t *testing.T) {
	s := startXvnc(t, "-retro") // which shows a pointer from the start
	s.window(image.Rect(0, 0, 640, 480), 0x808080)
	c := s.connect()
	plain := func(marker uint32) {
		s.window(image.Rect(0, 0, 1, 1), marker)
		awaitPixel(t, c, image.Point{}, marker)
		frame, _ := c.Frame(nil)
		for i, value := range frame.Pix[4:] {
			if i%4 != 3 && value != 0x80 {
				require.Failf(t, "the picture is not plain", "at pixel %d", i/4+1)
			}
		}
	}
	plain(1)
	require.NoError(t, c.Pointer(image.Pt(100, 100), 0))
	require.NoError(t, c.Flush(t.Context()))
	plain(2)
}

func TestXvncCarriesOnAfterACopyAndAResize(t *testing.T) {
	const text = "a<b 你好 é ж\nsecond line"
	s := startXvnc(t)
	c := s.connect()
	copied := make(chan string, 1)
	c.OnClipboard(func(text string) { copied <- text })

	owner, utf8 := s.window(image.Rect(0, 0, 10, 10), 0xff0000), s.atom("UTF8_STRING")
	xproto.SetSelectionOwner(s.x, owner, s.atom("CLIPBOARD"), xproto.TimeCurrentTime)
	for served := false; !served; {
		ask := nextEvent[xproto.SelectionRequestEvent](s)
		if served = ask.Target == utf8; served {
			xproto.ChangeProperty(s.x, xproto.PropModeReplace, ask.Requestor, ask.Property, utf8, 8, uint32(len(text)), []byte(text))
		} else {
			targets := binary.LittleEndian.AppendUint32(nil, uint32(utf8))
			xproto.ChangeProperty(s.x, xproto.PropModeReplace, ask.Requestor, ask.Property, xproto.AtomAtom, 32, 1, targets)
		}
		xproto.SendEvent(s.x, false, ask.Requestor, 0, string(xproto.SelectionNotifyEvent{
			Time: ask.Time, Requestor: ask.Requestor, Selection: ask.Selection, Target: ask.Target, Property: ask.Property,
		}.Bytes()))
	}
	eventually(t, "the copied text", func() bool { return len(copied) > 0 })
	assert.Equal(t, text, <-copied)

	require.NoError(t, randr.Init(s.x))
	require.NoError(t, randr.SetScreenSizeChecked(s.x, s.root, 800, 600, 200, 150).Check())
	s.window(image.Rect(700, 500, 800, 600), 0x00ff00)
	awaitPixel(t, c, image.Pt(799, 599), 0x00ff00)
	awaitPixel(t, c, image.Pt(5, 5), 0xff0000)
	assert.Equal(t, image.Pt(800, 600), c.Size())
	require.NoError(t, c.Flush(t.Context()))
}

func TestXvncPastesUnicode(t *testing.T) {
	s := startXvnc(t)
	c := s.connect()
	window, property := s.window(image.Rect(0, 0, 10, 10), 0), s.atom("PASTED")
	for _, text := range []string{"你好 é ж\nsecond line", "and another"} {
		require.NoError(t, c.SetClipboard(text))
		require.NoError(t, c.Flush(t.Context()))
		xproto.ConvertSelection(s.x, window, s.atom("CLIPBOARD"), s.atom("UTF8_STRING"), property, xproto.TimeCurrentTime)
		nextEvent[xproto.SelectionNotifyEvent](s)
		pasted, err := xproto.GetProperty(s.x, true, window, property, xproto.AtomAny, 0, 1000).Reply()
		require.NoError(t, err)
		assert.Equal(t, text, string(pasted.Value))
	}
}

func TestXvncChecksThePassword(t *testing.T) {
	file := filepath.Join(t.TempDir(), "passwd")
	// The word "password", as VNC stores it.
	require.NoError(t, os.WriteFile(file, []byte("\xdb\xd8\x3c\xfd\x72\x7a\x14\x58"), 0o600))
	s := startXvnc(t, "-SecurityTypes", "VncAuth", "-PasswordFile", file)
	_, err := s.dial(Options{Password: "wrong"})
	require.ErrorContains(t, err, "refused")
	c, err := s.dial(Options{Password: "password"})
	require.NoError(t, err)
	require.NoError(t, c.Close())
}

func TestXvncEndIsNoticed(t *testing.T) {
	s := startXvnc(t)
	c := s.connect()
	require.NoError(t, s.process.Signal(syscall.SIGTERM))
	<-c.Done()
	require.ErrorIs(t, c.Err(), vmctl.ErrLost)
	require.ErrorIs(t, c.Flush(t.Context()), vmctl.ErrLost)
	require.ErrorIs(t, c.Key('a', true), vmctl.ErrLost)
	_, _, err := c.Changed(t.Context(), c.Version())
	require.ErrorIs(t, err, vmctl.ErrLost)
}
