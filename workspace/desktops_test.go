package workspace

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func ownSettings(t *testing.T, text string) string {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	path, err := DesktopsFile()
	require.NoError(t, err)
	if text != "" {
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o644))
	}
	return path
}

var labDesktop = DesktopSettings{Name: "lab", Kind: AttachedDesktop, VNC: "vm", Server: "vm", Password: "000170"}

func TestDesktopsAreSavedPrivatelyRenamedAndDeleted(t *testing.T) {
	path := ownSettings(t, "")
	own := DesktopSettings{Name: "own", Kind: QEMUDesktop, Image: "~/ubuntu.qcow2", UEFI: true, MemoryMB: 4096}
	require.NoError(t, SaveDesktop("", labDesktop))
	require.NoError(t, SaveDesktop("", own))
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.EqualValues(t, 0o600, info.Mode())
	for name, kind := range map[string]string{"sandbox": "sandbox", "qemu": "qemu", "own": "qemu", "lab": "attached"} {
		provider, err := Desktop(name)
		require.NoError(t, err)
		assert.Equal(t, kind, provider.Kind())
	}

	assert.ErrorContains(t, SaveDesktop("own", labDesktop), "already")
	assert.ErrorContains(t, SaveDesktop("", DesktopSettings{Name: "qemu", Kind: QEMUDesktop}), "built in")
	assert.ErrorContains(t, SaveDesktop("", DesktopSettings{Name: "small", Kind: QEMUDesktop, MemoryMB: 4}), "in MB")
	own.Name = "ubuntu"
	require.NoError(t, SaveDesktop("own", own))
	require.NoError(t, DeleteDesktop("lab"))
	all, err := Desktops()
	require.NoError(t, err)
	assert.Equal(t, append(builtInDesktops(), own), all)
}

func TestSettingsWrittenByHandKeepTheirComments(t *testing.T) {
	path := ownSettings(t, "\ufeffformat: 1\r\ndesktops:\r\n  # on loan\r\n  old: {kind: attached, vnc: vm, server: vm, password: 000170}\r\n")
	require.NoError(t, SaveDesktop("", labDesktop))
	old, err := FindDesktop("old")
	require.NoError(t, err)
	assert.Equal(t, "000170", old.Password)
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	assert.Contains(t, string(text), "# on loan")
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.EqualValues(t, 0o600, info.Mode())
}

func TestSettingsThatCannotBeReadAreNeitherQuotedNorReplaced(t *testing.T) {
	for text, want := range map[string]string{
		"format: 2\nhunter2: 1":                    "newer studio",
		"desktops:\n  a:\n    password hunter2: x": "line 3",
		"desktops:\n  a:\n    password: *hunter2":  "needs quotes",
	} {
		path := ownSettings(t, text)
		err := SaveDesktop("", labDesktop)
		require.ErrorContains(t, err, want)
		assert.NotContains(t, err.Error(), "hunter2")
		kept, _ := os.ReadFile(path)
		assert.Equal(t, text, string(kept))
	}
}

func TestAnyPasswordOrCommandSurvivesASave(t *testing.T) {
	ownSettings(t, "")
	rapid.Check(t, func(t *rapid.T) {
		settings, text := labDesktop, rapid.StringMatching(`[ -~é你]{0,12}`)
		settings.Password, settings.Reset = text.Draw(t, "password"), text.Draw(t, "reset")
		require.NoError(t, SaveDesktop("lab", settings))
		back, err := FindDesktop("lab")
		require.NoError(t, err)
		assert.Equal(t, settings, back)
	})
}
