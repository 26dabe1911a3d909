//go:build linux

package vnc

import (
	"bytes"
	"context"
	"image"
	"math/rand/v2"
	"net"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jezek/xgb/xproto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/vmctl"
)

func TestZRLEFromXvncIsThePictureThatRawGives(t *testing.T) {
	s := startXvnc(t, "-AlwaysShared")
	plain := s.connect()
	packed, err := s.dial(Options{Compress: true})
	require.NoError(t, err)
	defer packed.Close()
	window := s.window(image.Rect(3, 5, 203, 205), 0)
	brush, err := xproto.NewGcontextId(s.x)
	require.NoError(t, err)
	xproto.CreateGC(s.x, brush, xproto.Drawable(window), 0, nil)
	random := rand.New(rand.NewPCG(1, 2))
	for _, colours := range []int{1, 2, 4, 16, 100, 1 << 20} {
		for _, run := range []int{1, 30} {
			var pixels []byte
			for len(pixels) < 4*200*200 {
				pixels = append(pixels, bytes.Repeat(u32(uint32(random.IntN(colours)+run)*0x01030700), 1+random.IntN(run))...)
			}
			require.NoError(t, xproto.PutImageChecked(s.x, xproto.ImageFormatZPixmap, xproto.Drawable(window), brush,
				200, 200, 0, 0, 0, 24, pixels[:4*200*200]).Check())
			awaitPixel(t, plain, image.Pt(3, 5), uint32(pixels[2])<<16|uint32(pixels[1])<<8|uint32(pixels[0]))
			eventually(t, "the same picture", func() bool {
				require.NoError(t, packed.Err())
				want, _ := plain.Frame(nil)
				got, _ := packed.Frame(nil)
				return bytes.Equal(want.Pix, got.Pix)
			})
		}
	}
	assert.NotNil(t, packed.decoders[encodingZRLE].(*zrleDecoder).in, "the server used ZRLE")
}

// cable is a link to an Xvnc whose connection a test can cut.
type cable struct {
	*Link
	conn    atomic.Pointer[net.Conn]
	cut     atomic.Bool
	changes chan vmctl.LinkStatus
}

func openCable(t *testing.T, s *xvnc, patience time.Duration) *cable {
	c := &cable{changes: make(chan vmctl.LinkStatus, 8)}
	var err error
	c.Link, err = Open(t.Context(), LinkOptions{
		Options: Options{Compress: true}, Patience: patience, OnChange: func(status vmctl.LinkStatus) { c.changes <- status },
		Dial: func(context.Context) (net.Conn, error) {
			if c.cut.Load() {
				return net.Dial("unix", s.socket+"-gone")
			}
			conn, err := net.Dial("unix", s.socket)
			c.conn.Store(&conn)
			return conn, err
		},
	})
	require.NoError(t, err)
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func (c *cable) pull() vmctl.LinkStatus {
	c.cut.Store(true)
	_ = (*c.conn.Load()).Close()
	return <-c.changes
}

func TestInputAndTheViewCarryOnAfterADrop(t *testing.T) {
	s := startXvnc(t)
	c := openCable(t, s, time.Minute)
	_, seen := c.Frame(nil)
	assert.Equal(t, vmctl.LinkStatus{Down: true}, c.pull())
	s.window(image.Rect(0, 0, 50, 50), 0xff0000)
	pressed := make(chan error)
	go func() { pressed <- c.Pointer(image.Pt(7, 9), vmctl.ButtonLeft) }()
	c.cut.Store(false)

	_, area, err := c.Changed(t.Context(), seen)
	require.NoError(t, err)
	assert.True(t, image.Pt(40, 40).In(area))
	require.NoError(t, <-pressed)
	assert.EqualValues(t, 7, nextEvent[xproto.ButtonPressEvent](s).RootX)
	assert.Equal(t, vmctl.LinkStatus{}, <-c.changes)
	assert.Equal(t, vmctl.LinkStatus{Down: true, Doubts: 1}, c.pull(), "the button was held")
}

func TestALongDropLosesTheScreenWithoutItsAddress(t *testing.T) {
	s := startXvnc(t)
	c := openCable(t, s, 20*time.Millisecond)
	c.pull()
	err := c.Key('a', true)
	assert.ErrorIs(t, err, vmctl.ErrLost)
	assert.NotContains(t, err.Error(), s.socket)
}
