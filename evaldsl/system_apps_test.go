package evaldsl_test

import (
	"archive/zip"
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl"
	"deskstudio/model"
)

// chromiumHome is what Chromium 156 wrote after its settings, bookmarks and extensions pages had been used.
func chromiumHome(t *testing.T, folder string) map[string]string {
	archive, err := zip.OpenReader("readers/chrome/testdata/home.zip")
	require.NoError(t, err)
	defer archive.Close()
	files := map[string]string{}
	for _, f := range archive.File {
		data, err := fs.ReadFile(archive, f.Name)
		require.NoError(t, err)
		files[strings.Replace(f.Name, "chromium", folder, 1)] = string(data)
	}
	return files
}

func TestChromesProfile(t *testing.T) {
	for _, folder := range []string{"chromium", "google-chrome"} {
		judgeAll(t, beforeAndAfter(t, map[string]string{".config/chromium/Default/Preferences": "{}"}, chromiumHome(t, folder)), []verdictCase{
			{`map(chrome().bookmarks, [.folder, .name]) == [["bar/Sailing", "Tides 潮"], ["bar", "Ports"]] and chrome().bookmark_folders == ["bar/Sailing"]`, pass, ""},
			{`includes(chrome().settings, {profile_name: "Harbour", search_engine: "Almanac", startup: "pages", startup_pages: ["https://example.org/"],
				home_page: "https://example.org/home", font_size: 20, do_not_track: true, safe_browsing: "enhanced", ask_where_to_save: true,
				blocks_third_party_cookies: true, clears_site_data_on_exit: true, languages: ["en-US", "en"]})`, pass, ""},
			{`includes(before.chrome().settings, {startup: "new_tab", font_size: 16, do_not_track: false, safe_browsing: "standard"})`, pass, ""},
			{`len(before.chrome().bookmarks) + len(before.chrome().history) + len(before.chrome().extensions) == 0`, pass, ""},
			{`map(chrome().extensions, [.name, .version, .path, .enabled]) == [["Tide clock", "1.2", "/home/user/ext", true]]`, pass, ""},
			{`chrome().history[-1].title == "Tides 潮" and chrome().searches == ["high water"]`, pass, ""},
			{`chrome().downloads == ["/home/user/Downloads/table.bin"] and chrome().preferences.enable_do_not_track`, pass, ""},
		})
	}
}

func TestADamagedProfileFailsWithTheReason(t *testing.T) {
	files := chromiumHome(t, "chromium")
	for name, text := range files {
		files[name] = text[:len(text)/2]
	}
	judgeAll(t, evaldsl.Evidence{State: stateOf(t, files)}, []verdictCase{
		{`len(chrome().history) == 0`, fail, "History is cut short"},
		{`len(chrome().bookmarks) == 0`, fail, "Bookmarks is not valid JSON"},
		{`not chrome().settings.do_not_track`, fail, "is not valid JSON"},
	})
	judgeAll(t, evaldsl.Evidence{State: stateOf(t, nil)}, []verdictCase{{`len(chrome().history) == 0`, fail, "has never run"}})
}

func TestVSCodesSetUp(t *testing.T) {
	for user, extensions := range map[string]string{".config/Code/User": ".vscode", ".local/share/code-server/User": ".local/share/code-server"} {
		judgeAll(t, evaldsl.Evidence{
			Before: folderState(t, map[string]string{"in/a": "", user + "/keybindings.json": "// Place your key bindings in this file"}),
			State: folderState(t, map[string]string{
				"in/a":                     "",
				user + "/settings.json":    "{\n  // larger\n  \"editor.fontSize\": 16,\n}",
				user + "/keybindings.json": `[{"key": "Alt+Ctrl+J  shift+ctrl+]", "command": "undo", "when": "a  && !b"}]`,
				extensions + "/extensions/extensions.json": `[{"identifier": {"id": "Harbour.Tides"}, "version": "1.0.0"}]`,
			}),
		}, []verdictCase{
			{`vscode().settings["editor.fontSize"] == 16 and "harbour.tides" in vscode().extensions`, pass, ""},
			{`includes(vscode().keybindings[0], {key: "ctrl+alt+j ctrl+shift+]", command: "undo", when: "a && !b"})`, pass, ""},
			{`len(before.vscode().settings) + len(before.vscode().keybindings) + len(before.vscode().extensions) == 0`, pass, ""},
			{`vscode().settings["editor.tabSize"] != 2`, fail, `has no "editor.tabSize"`},
		})
	}
}

// answering is a state in which each reading that an expression needs has the one answer.
func answering(t *testing.T, expr string, answer model.Reading) evaldsl.Evidence {
	program, problems := evaldsl.Compile(taskOf(expr))
	require.NoError(t, problems.Err())
	state := stateOf(t, nil)
	for _, key := range program.Needs().Readings {
		state.SetReading(key, answer)
	}
	return evaldsl.Evidence{State: state}
}

func TestReadingsOfTheRunningDesktop(t *testing.T) {
	printed := func(text string) model.Reading { return model.Reading{Stdout: []byte(text)} }
	for _, c := range []struct {
		answer model.Reading
		verdictCase
	}{
		{printed("a.b delay uint32 300\na.b name '1+1'\na.b.c other true\n"), verdictCase{`gsettings("a.b") == {delay: 300, name: "1+1"}`, pass, ""}},
		{printed("1+1"), verdictCase{`live("printf 1+1").stdout == "1+1"`, pass, ""}},
		{model.Reading{Code: 127}, verdictCase{`gsettings("a.b").delay != 1`, errored, "libglib2.0-bin"}},
		{model.Reading{Code: 1, Stderr: []byte("No such schema")}, verdictCase{`gsettings("a.b")?.delay == nil`, errored, "No such schema"}},
		{model.Reading{Code: 1, Stderr: []byte("no browser is open")}, verdictCase{`none(tabs(), .active)`, fail, "no browser is open"}},
		{printed(`[["/bin/sleep", "9"], ["/lib/app --type=x"]]`), verdictCase{`map(processes(), [.name, .args]) == [["app", ["--type=x"]], ["sleep", ["9"]]]`, pass, ""}},
		{printed(`{"url": "a:b", "html": "<p id=x>1"}`), verdictCase{`tab_page("a").select("#x")[0].text == "1" and active_page().url == "a:b"`, pass, ""}},
	} {
		judgeAll(t, answering(t, c.expr, c.answer), []verdictCase{c.verdictCase})
	}
	assert.Equal(t, errored, judge(t, evaldsl.Evidence{State: stateOf(t, nil)}, `len(windows()) == 0`).Verdict, "not captured")
}

func TestTheConversation(t *testing.T) {
	judgeAll(t, evaldsl.Evidence{State: stateOf(t, nil), Messages: []model.Message{
		{Role: "user", Text: "Rename it."}, {Role: "agent", Text: "Which sheet?", Turn: 1}, {Role: "user", Text: "Orders.", Phase: 1, Turn: 2},
	}}, []verdictCase{
		{`map(conversation().asked, [.text, .phase]) == [["Which sheet?", 1]] and conversation().messages[-1].phase == 2`, pass, ""},
	})
}
