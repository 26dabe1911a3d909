package stage

import (
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl"
	"deskstudio/model"
)

func startHeavy(t *testing.T, task string) *Stage {
	if os.Getenv("STUDIO_LONG") != "1" {
		t.Skip("STUDIO_LONG is not set")
	}
	s := start(t, task, nil)
	require.NoError(t, s.Setup(t.Context()))
	return s
}

// passesAll judges the task's checks on a capture, with no way back to the desktop.
func passesAll(t *testing.T, s *Stage) *model.Snapshot {
	task, _ := s.current()
	program, problems := evaldsl.Compile(task)
	require.NoError(t, problems.Err())
	state := captured(t, s)
	for _, check := range program.Judge(t.Context(), evaldsl.Evidence{State: state}).Checks {
		assert.Equal(t, model.VerdictPass, check.Verdict, "%s: %s", check.Name, check.Reason)
	}
	return state
}

func TestTheDesktopDescribesItself(t *testing.T) {
	s := start(t, `
setup:
  - launch: {command: sleep 600}
  - run: mkdir -p code/__pycache__ && touch code/__pycache__/a.pyc
checks:
  - {name: processes, expr: 'processes()["sleep"].args == ["600"]'}
  - {name: windows, expr: 'len(windows()) + len(controls()) == 0'}
  - {name: noise in a tree, expr: 'len(tree("~/code").glob("**/*.pyc")) == 1'}
`, nil)
	require.NoError(t, s.Setup(t.Context()))
	state := passesAll(t, s)
	reading, err := s.Prober(state).Take(t.Context(), state, model.ReadingKey{Kind: model.ReadingTabs})
	require.NoError(t, err)
	assert.Contains(t, string(reading.Stderr), "no browser is open")
}

func TestChromeIsReadLiveAndFromItsProfile(t *testing.T) {
	s := startHeavy(t, `
apps: [chrome]
setup:
  - write:
      to: ~/a.html
      text: |
        <title>Tides &amp; 潮</title><input id=port autofocus><input type=password><input type=hidden><p></p>
        <script>
        for (const field of document.querySelectorAll('[type]')) field.value = 'hun' + 'ter2'
        document.querySelector('p').textContent = 'wave '.repeat(50000)
        </script>
  - write: {to: ~/b.html, text: <h1>Ports</h1>}
  - tabs: ["file:///home/user/a.html", "file:///home/user/b.html"]
  - wait: windows()[0].title startsWith "Tides" and len(active_page().text) > 0
checks:
  - {name: tabs, expr: 'map(tabs(), [.title, .active]) == [["Tides & 潮", true], ["b.html", false]]'}
  - {name: form, expr: 'active_page().select("#port")[0].attrs.value == "Oban" and len(active_page().text) > 200000'}
  - {name: other tab, expr: 'tab_page("b.html").text == "Ports"'}
  - {name: bookmark, expr: 'keys(chrome().bookmarks) == ["Tides & 潮"]'}
  - {name: history, expr: 'len(chrome().history) == 2'}
  - {name: preference, expr: 'not chrome().settings.bookmarks_bar'}
  - {name: sandbox, expr: 'none(processes(), "--no-sandbox" in .args)'}
  - {name: cookies, expr: 'len(tree("~/.config/chromium/Default").glob("{Cookies,Login Data}*")) == 0'}
`)
	require.Len(t, titles(t, s), 1, "no first-run dialog")
	for _, action := range []model.Action{typed("Oban"), pressed("ctrl+shift+b"), pressed("ctrl+d")} {
		perform(t, s, action)
		require.NoError(t, s.CatchUp(t.Context()))
	}
	page, ok := passesAll(t, s).Reading(model.ReadingKey{Kind: model.ReadingPage})
	require.True(t, ok)
	assert.NotContains(t, string(page.Stdout), "ter2", "a password is in the page")
}

func TestVSCodeOpensAndSaves(t *testing.T) {
	_, noCode := exec.LookPath("code")
	if _, noServer := exec.LookPath("code-server"); os.Getenv("STUDIO_LONG") == "1" && noCode != nil && noServer != nil {
		t.Skip("Debian has neither code nor code-server")
	}
	s := startHeavy(t, `
apps: [vscode]
setup:
  - write: {to: ~/tides/a.txt, text: "water\n"}
  - open: {path: ~/tides, app: vscode}
    timeout: 5m
  - open: ~/tides/a.txt
finish:
  - save: ~/tides/a.txt
checks:
  - {name: saved, expr: 'file("~/tides/a.txt").text == "1 2 water\n"'}
  - {name: set-up, expr: 'len(vscode().keybindings) + len(vscode().extensions) == 0'}
`)
	require.Len(t, titles(t, s), 1)
	perform(t, s, typed("1 "), pressed("ctrl+s"))
	assert.Equal(t, "1 water\n", textOf(t, captured(t, s), "~/tides/a.txt"))
	perform(t, s, typed("2 "))
	require.NoError(t, s.Finish(t.Context()))
	assert.Subset(t, []string{"~/.config/Code/User/settings.json", "~/.vscode/extensions/extensions.json", "~/tides/a.txt"}, filesIn(passesAll(t, s)))
}

func TestTheSystemHasAFileManagerATerminalAndSettings(t *testing.T) {
	s := startHeavy(t, `
apps: [os]
setup:
  - open: {path: ~/Documents, app: os}
  - keys: f4
  - focus: lxterminal
finish:
  - wait: exists("~/Documents/done")
checks:
  - {name: setting, expr: 'gsettings("org.gnome.desktop.session")["idle-delay"] == 77'}
  - {name: windows, expr: 'len(windows()) == 2 and windows()["Documents"].class == "Pcmanfm"'}
  - {name: controls, expr: 'any(controls(), .role == "terminal")'}
`)
	perform(t, s, typed("gsettings set org.gnome.desktop.session idle-delay 77 && touch done\n"))
	require.NoError(t, s.Finish(t.Context()))
	assert.Equal(t, []string{"~/Documents/done"}, filesIn(passesAll(t, s)))
}
