//go:build linux

package attach

import (
	"context"
	"image"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/vmctl"
	"deskstudio/vmctl/desktoptest"
	"deskstudio/vmctl/osworld/osworldtest"
)

var filesOnly = vmctl.Spec{FilesOnly: true}

func TestWithoutAResetOnlyOneEpisodeIsScored(t *testing.T) {
	m := osworldtest.Start(t, false)
	opts := optionsFor(t, m)
	first := desktoptest.StartOn(t, provider(t, opts), filesOnly)

	opts.Server = "http://" + opts.Server + "/"
	later, waiting, refused := provider(t, opts), make(chan string, 1), make(chan error)
	go func() {
		_, err := later.Start(t.Context(), vmctl.Spec{FilesOnly: true, Progress: func(stage string) { waiting <- stage }})
		refused <- err
	}()
	assert.Contains(t, <-waiting, "another episode")
	assert.ErrorIs(t, later.MarkFresh(), errInUse)
	require.NoError(t, first.Stop())
	assert.ErrorIs(t, <-refused, ErrUsed)

	require.NoError(t, later.MarkFresh())
	for range 2 {
		authors := desktoptest.StartOn(t, later.ForAuthor(), filesOnly)
		_, err := later.Start(t.Context(), filesOnly)
		assert.ErrorContains(t, err, "Author view")
		require.NoError(t, authors.Stop())
	}
	_, err := later.Start(t.Context(), filesOnly)
	assert.ErrorIs(t, err, ErrUsed, "the author may have done the task on it")
}

func TestFailuresNameTheirCauseAndNoSecret(t *testing.T) {
	m := osworldtest.Start(t, true)
	fails := func(want string, spec vmctl.Spec, change func(*Options)) {
		opts := optionsFor(t, m)
		change(&opts)
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		if want == "canceled" {
			defer time.AfterFunc(300*time.Millisecond, cancel).Stop()
		}
		p := provider(t, opts)
		_, err := p.Start(ctx, spec)
		require.ErrorContains(t, err, want)
		assert.NotRegexp(t, `127\.0\.0|hunter2|`+osworldtest.Password, err.Error())
		assert.False(t, p.Used(), want)
	}
	fails("Authentication fail", vmctl.Spec{}, func(o *Options) { o.Password = "hunter2" })
	fails("exit status 3", vmctl.Spec{}, func(o *Options) { o.Reset = "echo hunter2; echo hunter2 >&2; exit 3" })
	fails("333x222", vmctl.Spec{Screen: model.Size{Width: 333, Height: 222}}, func(*Options) {})
	fails("canceled", vmctl.Spec{}, func(o *Options) { o.Reset = "sleep 600; echo hunter2" })
	m.Server.Unplug()
	fails("canceled", vmctl.Spec{}, func(*Options) {})
}

func TestTheScreenIsFittedAndAnEpisodeOutlastsOnlyAHarmlessDrop(t *testing.T) {
	m := osworldtest.Start(t, true)
	p := provider(t, optionsFor(t, m))
	found, err := p.Test(t.Context(), func(string) {})
	require.NoError(t, err)
	assert.Equal(t, "Linux, with a screen of 1280x800", found)

	d := desktoptest.StartOn(t, p, vmctl.Spec{Screen: model.Size{Width: 1024, Height: 768}})
	assert.Equal(t, image.Pt(1024, 768), d.Screen().Size())
	m.VNC.Unplug()
	desktoptest.Eventually(t, "a second try", m.VNC.Missed)
	m.VNC.Plug()
	require.NoError(t, d.Screen().Pointer(image.Pt(5, 5), vmctl.ButtonLeft))
	m.VNC.Unplug()
	<-d.Done()
	assert.ErrorContains(t, d.Err(), "input was on its way")
}

func TestAddressesAsPeopleWriteThem(t *testing.T) {
	for written, want := range map[string]string{
		"vm": "vm:5900", "\tvm:5901\n": "vm:5901", "vm:1": "vm:5901", "vm::22": "vm:22", "vnc://vm:5902/": "vm:5902", "[::1]:5903": "[::1]:5903",
		"::1": "[::1]:5900", "": "", ":5900": "", "vm:port": "", "vm:70000": "", "user:secret@vm": "",
	} {
		got, err := vncAddress(written)
		assert.Equal(t, want, got, written)
		assert.Equal(t, want == "", err != nil, written)
	}
	_, err := serverAddress("https://vm")
	assert.Error(t, err)
	for address, want := range map[string]bool{"localhost:1": true, "127.0.0.2:1": true, "[::1]:1": true, "vm:1": false, "192.0.2.1:1": false} {
		assert.Equal(t, want, onLoopback(address), address)
	}
}
