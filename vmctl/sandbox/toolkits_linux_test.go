package sandbox_test

import (
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/vmctl"
	"deskstudio/vmctl/desktoptest"
)

func startFor(t *testing.T, program string) vmctl.Guest {
	if os.Getenv("STUDIO_LONG") != "1" {
		t.Skip("a heavy app: set STUDIO_LONG=1")
	}
	if _, err := exec.LookPath(program); err != nil {
		t.Skip(err)
	}
	return desktoptest.Start(t, vmctl.Spec{}).Guest()
}

func TestChromiumTakesTextAndTellsAPasswordField(t *testing.T) {
	g := startFor(t, "chromium")
	desktoptest.Open(t, g, "Form", `chromium --no-first-run `+
		`'data:text/html,<title>%46orm</title><input autofocus oninput="document.title=value"><input type=password>'`)
	awaitFocus(t, g, "entry")
	text := desktoptest.MixedText + desktoptest.Hanzi(40)
	require.NoError(t, g.Type(t.Context(), text+"\t"))
	assert.True(t, awaitFocus(t, g, "password text").Password)
	desktoptest.Open(t, g, text, "true")
}

func TestQtAnswersPingsAndNamesControls(t *testing.T) {
	g := startFor(t, "kdenlive")
	desktoptest.Open(t, g, "Kdenlive", "kdenlive")
	desktoptest.Eventually(t, "its controls", func() bool {
		controls, _ := g.VisibleControls(t.Context())
		return len(controls) > 1
	})
}
