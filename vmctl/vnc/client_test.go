package vnc

import (
	"context"
	"image"
	"slices"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/vmctl"
)

func TestBadHandshakesAreRefusedWithTheirCause(t *testing.T) {
	hello := []byte(greeting)
	for want, said := range map[string][][]byte{
		"less than 8":          {[]byte("RFB 003.003\n")},
		`refused: "busy"`:      {[]byte("RFB 003.008\n\x00"), u32(4), []byte("busy")},
		`refused: "too many"`:  {hello, u32(2), u32(8), []byte("too many")},
		"gave no reason":       {hello, u32(1), u32(1<<32 - 1)},
		"name has 4294967295":  {hello, u32(0), serverInit(image.Pt(8, 8), 1<<32-1)},
		"screen of 65535x6553": {hello, u32(0), serverInit(image.Pt(65535, 65535), 0)},
	} {
		s, conn := newScript(t)
		go s.say(said...)
		_, err := Connect(t.Context(), conn, Options{})
		assert.ErrorContains(t, err, want)
	}
}

func TestASilentServerIsGivenUpOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, conn := newScript(t)
		_, err := Connect(t.Context(), conn, Options{})
		require.ErrorContains(t, err, "waiting for the VNC server's first picture")

		_, c := connectScript(t)
		require.ErrorIs(t, c.Flush(t.Context()), vmctl.ErrLost)
	})
}

func TestBadMessagesEndTheClientWithTheirCause(t *testing.T) {
	for want, said := range map[string][]byte{
		"unknown type 77":   {77},
		"encoding 7":        update(rectangle(scriptScreen, 7)),
		"drew (199,0)":      update(raw(image.Rect(199, 0, 201, 1), 0)),
		"copied from (0,1)": update(rectangle(scriptScreen, encodingCopyRect, 0, 0, 0, 1)),
		"screen of 0x0":     update(rectangle(image.Rectangle{}, pseudoDesktopSize)),
		"fence of 65":       fenceMessage(0, make([]byte, 65)),
		"message of 1 byte": cutText(-1, 0),
		"hung up":           update(raw(scriptScreen, 0))[:40],
	} {
		s, c := connectScript(t)
		s.hear(t, clientUpdateRequest, 1)
		s.say(said)
		_ = s.conn.Close()
		<-c.Done()
		assert.ErrorIs(t, c.Err(), vmctl.ErrLost)
		assert.ErrorContains(t, c.Err(), want)
	}
}

func TestTheStreamSurvivesWhatIsSkipped(t *testing.T) {
	s, c := connectScript(t)
	s.say(
		[]byte{2}, // the bell
		[]byte{serverColourMap, 0, 0xff, 0xff, 0, 1, 1, 2, 3, 4, 5, 6},
		cutText(maxClipboard+1, make([]byte, maxClipboard+1)...),
		cutText(-6, append(u32(clipProvide|clipText), 1, 2)...),
		update(rectangle(image.Rect(0, 0, 9, 2), pseudoCursor, make([]byte, 9*2*4+2*2)...), raw(image.Rect(0, 0, 3, 1), 0x010203)),
	)
	awaitPixel(t, c, image.Pt(2, 0), 0x010203)
}

func TestAnUpdateIsSeenWholeAndOnlyWhereItDiffers(t *testing.T) {
	s, c := connectScript(t)
	before, caret := c.Version(), image.Rect(50, 2, 52, 7)
	message := update(raw(scriptScreen, 0xffffff), raw(scriptScreen, 0), raw(caret, 0xffffff))
	s.say(message[:len(message)-1])
	assert.Equal(t, before, c.Version())
	s.say(message[len(message)-1:])
	version, changed, err := c.Changed(t.Context(), before)
	require.NoError(t, err)
	assert.Equal(t, caret, changed)

	s.say(update(rectangle(caret.Add(image.Pt(1, 1)), encodingCopyRect, 0, 50, 0, 2)))
	_, changed, err = c.Changed(t.Context(), version)
	require.NoError(t, err)
	assert.Equal(t, image.Rect(51, 3, 53, 8), changed)

	for i := range uint32(history) {
		s.say(update(raw(caret, i+1)))
	}
	awaitPixel(t, c, caret.Min, history)
	_, changed, err = c.Changed(t.Context(), before)
	require.NoError(t, err)
	assert.Equal(t, scriptScreen, changed)
}

func TestAPlainServerExchangesLatin1(t *testing.T) {
	s, c := connectScript(t)
	copied := make(chan string, 1)
	c.OnClipboard(func(text string) { copied <- text })
	s.say(cutText(2, 'a', 0xe9))
	assert.Equal(t, "aé", <-copied)
	require.NoError(t, c.SetClipboard("é\r\n"))
	assert.Equal(t, []byte{0xe9, '\n'}, s.hear(t, clientCutText)[8:])
	require.ErrorContains(t, c.SetClipboard("你好"), "Latin-1")
}

func TestFlushIsNotAnsweredByAnUpdateAlreadyUnderWay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, c := connectScript(t)
		flushed := make(chan error, 1)
		go func() { flushed <- c.Flush(t.Context()) }()
		synctest.Wait()
		s.say(update(raw(scriptScreen, 1)))
		synctest.Wait()
		require.Empty(t, flushed)
		s.say(update(raw(scriptScreen, 1)))
		require.NoError(t, <-flushed)
	})
}

func TestFlushIsNotAnsweredByTheFenceOfACancelledOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, c := connectScript(t)
		s.say(fenceMessage(fenceRequest, nil))
		s.hear(t, eitherFence)
		ctx, cancel := context.WithCancel(t.Context())
		flushed := make(chan error, 1)
		go func() { flushed <- c.Flush(ctx) }()
		late := s.hear(t, eitherFence)
		cancel()
		require.ErrorIs(t, <-flushed, context.Canceled)

		go func() { flushed <- c.Flush(t.Context()) }()
		current := s.hear(t, eitherFence)
		s.say(fenceMessage(0, late[9:]))
		synctest.Wait()
		require.Empty(t, flushed)
		s.say(fenceMessage(0, current[9:]))
		require.NoError(t, <-flushed)
	})
}

func TestEachEventIsOneWrite(t *testing.T) {
	s, c := connectScript(t)
	require.NoError(t, c.Key(vmctl.KeySuper, true))
	assert.Equal(t, []byte{clientKey, 1, 0, 0, 0, 0, 0xff, 0xeb}, s.hear(t, clientKey))
	require.NoError(t, c.Pointer(image.Pt(-5, 70000), vmctl.ButtonRight))
	assert.Equal(t, []byte{clientPointer, 4, 0, 0, 0, 7}, s.hear(t, clientPointer))
	at, when := c.LastPress()
	assert.Equal(t, image.Pt(0, 7), at)
	assert.False(t, when.IsZero())
}

func FuzzServerMessages(f *testing.F) {
	packed, err := packText("a\nb")
	require.NoError(f, err)
	area := image.Rect(1, 1, 4, 3)
	f.Add(update(raw(area, 7), rectangle(area, encodingCopyRect, 0, 2, 0, 2)))
	f.Add(update(rectangle(area, pseudoDesktopSize), rectangle(area, pseudoCursorMoved), raw(image.Rect(0, 0, 1, 1), 1)))
	f.Add(slices.Concat(cutText(1, 'a'), cutText(int32(-4-len(packed)), append(u32(clipProvide|clipText), packed...)...)))
	f.Add(slices.Concat(fenceMessage(fenceRequest, []byte{1}), []byte{serverColourMap, 0, 0, 0, 0, 0}))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, c := connectScript(t)
		s.say(data)
		_ = s.conn.Close()
		<-c.Done()
		require.ErrorIs(t, c.Err(), vmctl.ErrLost)
		frame, _ := c.Frame(nil)
		require.True(t, frame.Opaque())
	})
}

func BenchmarkRawFrame(b *testing.B) {
	screen := image.Rect(0, 0, 1920, 1080)
	s, c := connectScript(b)
	s.say(update(rectangle(screen, pseudoDesktopSize)))
	frames := [][]byte{update(raw(screen, 1)), update(raw(screen, 2))}
	for i := 0; b.Loop(); i++ {
		before := c.Version()
		_, err := s.conn.Write(frames[i%2])
		require.NoError(b, err)
		_, _, err = c.Changed(b.Context(), before)
		require.NoError(b, err)
	}
}
