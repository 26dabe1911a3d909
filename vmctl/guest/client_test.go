package guest

import (
	"io"
	"net"
	"testing"

	"github.com/hashicorp/yamux"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/vmctl"
	"deskstudio/vmctl/guest/wire"
)

// fakeHelper greets as the given version, and leaves every other call to answer.
func fakeHelper(t *testing.T, version int, answer func(io.Writer)) (*Client, error) {
	ours, theirs := net.Pipe()
	session, err := yamux.Server(theirs, wire.Multiplexing())
	require.NoError(t, err)
	t.Cleanup(func() { _ = session.Close() })
	go func() {
		for {
			call, err := session.Accept()
			if err != nil {
				return
			}
			var request wire.Request
			_ = wire.ReadMessage(call, &request)
			_, _ = io.Copy(io.Discard, &wire.BodyReader{From: call})
			if request.Op == wire.Hello {
				responding(wire.Response{Version: version})(call)
			} else {
				answer(call)
			}
			_ = call.Close()
		}
	}()
	return Connect(t.Context(), ours)
}

func responding(response wire.Response) func(io.Writer) {
	return func(w io.Writer) {
		_ = wire.BodyWriter{To: w}.End()
		_ = wire.WriteMessage(w, response)
	}
}

func TestHelperOfAnotherVersionIsRefused(t *testing.T) {
	_, err := fakeHelper(t, wire.Version+1, nil)
	assert.ErrorContains(t, err, "another build")
}

func TestUnsoundListingsAreRefused(t *testing.T) {
	const path = "/home/user/a"
	for name, entries := range map[string][]model.Entry{
		"climbing": {{Path: "/home/user/../../etc/x", Kind: model.KindDir}},
		"relative": {{Path: "a", Kind: model.KindDir}},
		"outside":  {{Path: "/etc/x", Kind: model.KindDir}},
		"twice":    {{Path: path, Kind: model.KindLink}, {Path: path, Kind: model.KindDir}},
		"hash":     {{Path: path, Kind: model.KindFile, Hash: "../../x"}},
		"size":     {{Path: path, Kind: model.KindFile, Hash: model.HashOf(nil), Size: model.MaxFileSize + 1}},
		"mode":     {{Path: path, Kind: model.KindFile, Mode: 0o4755}},
		"kind":     {{Path: path, Kind: "door"}},
	} {
		c, err := fakeHelper(t, wire.Version, responding(wire.Response{Entries: entries}))
		require.NoError(t, err)
		_, err = c.List(t.Context(), model.Extent{Roots: []string{model.Home}})
		assert.ErrorContains(t, err, "unsound", name)
	}
}

func TestAnswerCutShortIsALoss(t *testing.T) {
	c, err := fakeHelper(t, wire.Version, func(w io.Writer) { _, _ = wire.BodyWriter{To: w}.Write([]byte("half")) })
	require.NoError(t, err)
	assert.ErrorIs(t, c.Get(t.Context(), "a", io.Discard), vmctl.ErrLost)
}

func TestClaimedSizeIsNotBelieved(t *testing.T) {
	c, err := fakeHelper(t, wire.Version, func(w io.Writer) { _, _ = w.Write([]byte{0, 0, 0, 0, 0xff, 0xff, 0xff, 0xff}) })
	require.NoError(t, err)
	_, err = c.Windows(t.Context())
	assert.ErrorContains(t, err, "past the limit")
}
