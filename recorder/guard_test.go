package recorder

import (
	"context"
	"image"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/vmctl"
)

const (
	signIn   = `zenity --password --username --title Login > /tmp/answer`
	password = `zenity --password --title Login > /tmp/answer`
)

// pasteInMenu is where a GTK entry's context menu has its third item.
var pasteInMenu = image.Pt(40, 66)

func assertNowhere(t *testing.T, dir string, secrets ...string) {
	t.Helper()
	require.NoError(t, filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(path)
		for _, secret := range secrets {
			assert.NotContains(t, string(data), secret, path)
		}
		return err
	}))
}

func TestAPasswordReachedByTabIsNotKept(t *testing.T) {
	p := newRig(t).launch(signIn).shows("Login").record()
	p.write("alice\thunter2")
	p.keys("kp_7")
	p.keys("backspace")
	p.write("zebra\n")
	run := p.stop()

	assert.Equal(t, "alice|hunter2zebra\n", p.read("/tmp/answer"))
	assert.Equal(t, []string{"type alice", "key tab", "type", "type", "key backspace", "type", "key enter"}, actionsOf(run))
	assertNowhere(t, p.dir, "hunter2", "zebra", "kp_7")

	err := newRig(t).launch(signIn).replay(p.runs, run, defaultDeadline)
	require.ErrorIs(t, err, ErrSecret)
	assert.ErrorContains(t, err, `the window "Login"`)
}

func TestAPasswordDialogThatPopsUpInMidTypingGetsNothingKept(t *testing.T) {
	p := newRig(t).launch(`zenity --entry --title Notes`).shows("Notes").record()
	p.launch(password)
	p.until(func(ctx context.Context) bool {
		p.write("x")
		windows, _ := p.Guest().Windows(ctx)
		return activeWindow(windows).Title == "Login"
	})
	p.write("hunter2\n")
	run := p.stop()

	assert.Contains(t, p.read("/tmp/answer"), "hunter2")
	assert.True(t, run.Steps[len(run.Steps)-2].Secret)
	assertNowhere(t, p.dir, "hunt", "nter2")
}

func TestAPastedPasswordIsNotKept(t *testing.T) {
	p := newRig(t).launch(password).shows("Login").record()
	require.NoError(t, p.Screen().SetClipboard("hunter2"))
	p.shows("Login")
	p.keys("ctrl+v")
	p.shows("Login")
	p.press(p.find("password", ""), vmctl.ButtonRight, 1)
	p.shows("Login")
	p.click(p.at.Add(pasteInMenu))
	p.shows("Login")
	p.keys("enter")
	p.stop()

	assert.Equal(t, "hunter2hunter2\n", p.read("/tmp/answer"))
	assertNowhere(t, p.dir, "hunter2")
}

func TestTypingIsWithheldWhenTheTreeDoesNotAnswer(t *testing.T) {
	defer func(was time.Duration) { guardDeadline = was }(guardDeadline)
	guardDeadline = 200 * time.Millisecond
	var reported []error
	p := newRig(t).launch(password).shows("Login").record(func(o *Options) {
		o.Desktop, o.OnError = altered{o.Desktop, true}, func(err error) { reported = append(reported, err) }
	})
	p.write("hunter2\n")
	run := p.stop()

	assert.Equal(t, "hunter2\n", p.read("/tmp/answer"))
	assert.True(t, run.Steps[0].Secret)
	assert.Equal(t, []error{errWithheld}, reported)
	assertNowhere(t, p.dir, "hunter2")
}

func TestWhichKeysCouldSpellAPassword(t *testing.T) {
	for keys, want := range map[string]bool{
		"kp_1": true, "shift+space": true, "ctrl+alt+q": true, "0xfe51": true,
		"ctrl+a": false, "alt+o": false, "enter": false, "shift+tab": false, "backspace": false,
	} {
		assert.Equal(t, want, spells(model.Action{Type: model.Key, Keys: keys}), keys)
	}
}
