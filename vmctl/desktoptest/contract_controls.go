package desktoptest

import (
	"context"
	"errors"
	"image"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/vmctl"
)

func windowClauses() []clause {
	return []clause{
		{name: "windows are listed focused and closed", screen: true, test: arrangeWindows},
		{name: "controls are named and a password field is told", screen: true, needs: Accessibility, test: namedControls},
		{name: "a hung program delays only questions about itself", screen: true, needs: Accessibility, test: hungProgram},
	}
}

func arrangeWindows(t *testing.T, p probe) {
	first, _ := Open(t, p.guest, "First", "xterm -T First -e sleep 900")
	second, ended := Open(t, p.guest, "第二", "zenity --entry --title 第二")
	assert.Equal(t, "XTerm", first.Class)
	assert.False(t, first.Dialog)
	assert.True(t, second.Dialog)
	assert.True(t, slices.ContainsFunc(p.processes(), func(process vmctl.Process) bool { return process.PID == second.PID }))

	require.NoError(t, p.guest.Focus(p.ctx, first.ID))
	windows, err := p.guest.Windows(p.ctx)
	require.NoError(t, err)
	first.Active, second.Active = true, false
	assert.Equal(t, []model.Window{second, first}, windows)

	require.NoError(t, p.guest.CloseWindow(p.ctx, second.ID))
	receive(t, "the dialog to close", ended)
	assert.NoError(t, p.guest.Ping(p.ctx, second.ID), "a window that has gone has no input left")
	Eventually(t, "the window to be forgotten", func() bool { return errors.Is(p.guest.Focus(p.ctx, second.ID), model.ErrAbsent) })
}

func (p probe) focused() model.Control {
	p.t.Helper()
	control, err := p.guest.Focused(p.ctx)
	require.NoError(p.t, err)
	return control
}

func namedControls(t *testing.T, p probe) {
	blind, err := p.guest.ControlAt(p.ctx, image.Pt(contractScreen.Width-5, contractScreen.Height/2))
	require.NoError(t, err)
	assert.Zero(t, blind)

	_, ended := Open(t, p.guest, "Login", "zenity --password --username --title Login")
	name := p.focused()
	assert.Equal(t, model.Control{Role: "text", Rect: name.Rect}, name)
	for range 3 {
		p.do(model.Action{Type: model.Key, Keys: "tab"})
		assert.True(t, p.focused().Password, "at once, with no wait for the program")
		p.do(model.Action{Type: model.Key, Keys: "shift+tab"})
		assert.Equal(t, name, p.focused())
	}

	controls, err := p.guest.VisibleControls(p.ctx)
	require.NoError(t, err)
	at := slices.IndexFunc(controls, func(c model.Control) bool { return c.Name == "Cancel" })
	require.GreaterOrEqual(t, at, 0, controls)
	under, err := p.guest.ControlAt(p.ctx, image.Pt(controls[at].Rect.X+5, controls[at].Rect.Y+5))
	require.NoError(t, err)
	assert.Equal(t, controls[at], under)
	p.click(under.Rect)
	assert.Equal(t, 1, receive(t, "the dialog to be cancelled", ended).Code)
}

func hungProgram(t *testing.T, p probe) {
	hung, _ := Open(t, p.guest, "Hung", "zenity --password --title Hung")
	p.sh("kill -STOP " + strconv.Itoa(hung.PID))
	ctx, cancel := context.WithTimeout(p.ctx, 200*time.Millisecond)
	defer cancel()
	_, err := p.guest.Focused(ctx)
	assert.ErrorIs(t, err, context.DeadlineExceeded, "silence is not taken for the absence of a password field")
	Open(t, p.guest, "Live", "zenity --password --title Live")
	assert.True(t, p.focused().Password)
}
