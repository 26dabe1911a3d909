package evaldsl_test

import (
	"archive/zip"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl"
	"deskstudio/evaldsl/facts"
	"deskstudio/model"
)

// systemExamples is a desktop on which the examples of these readers hold.
func systemExamples(t *testing.T) evaldsl.Evidence {
	files := chromiumHome(t, "chromium")
	const bookmarks = ".config/chromium/Default/Bookmarks"
	files[bookmarks] = strings.Replace(files[bookmarks], "/ports", "/tides", 1)
	for name, text := range map[string]string{
		"site.zip":        zipOf(t, zip.Deflate, "index.html", tidyPage, "style.css", tidySheet, "manifest.json", `{"project": "tides"}`),
		"site/index.html": tidyPage, "site/style.css": "nav a { color: red }", "Documents/a.txt": "",
		"compose.yaml": "services: {web: {replicas: 2}}", "pyproject.toml": `project.name = "tides"`,
		"Desktop/tides.desktop": "[Desktop Entry]\nName=Tides", "ports.xml": `<ports><port open="yes"><name>Oban</name></port></ports>`,
		"garden.db": testdata(t, "formats/sqlite/testdata/garden.db"), "garden.db-wal": testdata(t, "formats/sqlite/testdata/garden.db-wal"),
		".config/Code/User/settings.json":    `{"editor.fontSize": 16}`,
		".config/Code/User/keybindings.json": `[{"key": "ctrl+alt+j", "command": "undo"}]`,
	} {
		files[name] = text
	}
	state := stateOf(t, files)
	for _, folder := range []string{"site", "Documents", ".config/Code/User"} {
		state.Files = append(state.Files, model.Entry{Path: model.GuestPath(folder), Kind: model.KindDir, Mode: 0o755})
	}
	slices.SortFunc(state.Files, func(a, b model.Entry) int { return strings.Compare(a.Path, b.Path) })
	tab := model.Tab{URL: "https://example.org/tides", Active: true}
	page := model.TabContent{Tab: tab, HTML: `<h1>High water</h1><input id="port" value="Oban">`}
	for key, answer := range map[model.ReadingKey]any{
		{Kind: model.ReadingTabs}: []model.Tab{tab}, {Kind: model.ReadingPage}: page, {Kind: model.ReadingPage, Arg: "/tides"}: page,
		{Kind: model.ReadingWindows}: []model.Window{{Title: "Tides"}}, {Kind: model.ReadingProcesses}: [][]string{{"chromium"}},
		{Kind: model.ReadingControls}: []model.Control{{Role: "push button", Name: "Save"}},
	} {
		data, err := json.Marshal(answer)
		require.NoError(t, err)
		state.SetReading(key, model.Reading{Stdout: data})
	}
	const schema = "org.gnome.desktop.session"
	state.SetReading(evaldsl.ReaderNamed("gsettings").Readings(schema)[0], model.Reading{Stdout: []byte(schema + " idle-delay uint32 300\n")})
	return evaldsl.Evidence{State: state, Messages: []model.Message{{Role: "agent", Text: "Which sheet do you mean?"}}}
}

func TestTheSystemReadersExamplesPass(t *testing.T) {
	names := strings.Fields(`tree archive html css yaml toml ini xml sqlite chrome vscode tabs active_page tab_page windows processes
		controls gsettings conversation url same_url lines extract includes`)
	var cases []verdictCase
	for _, f := range evaldsl.Functions() {
		if slices.Contains(names, f.Name) {
			cases = append(cases, verdictCase{f.Example, pass, ""})
		}
	}
	require.Len(t, cases, len(names))
	for _, block := range regexp.MustCompile("(?s)```expr\n(.*?)```").FindAllStringSubmatch(testdata(t, "../docs/readers-system.md"), -1) {
		for line := range strings.Lines(block[1]) {
			cases = append(cases, verdictCase{line, pass, ""})
		}
	}
	judgeAll(t, systemExamples(t), cases)
}

func TestTheCorpusOfDataFilesIsRead(t *testing.T) {
	corpus := os.Getenv("STUDIO_CORPUS")
	if corpus == "" {
		t.Skip("STUDIO_CORPUS is not set")
	}
	state, err := model.OpenFolderState(corpus)
	require.NoError(t, err)
	read := 0
	require.NoError(t, fs.WalkDir(os.DirFS(corpus), ".", func(path string, _ fs.DirEntry, err error) error {
		for _, name := range []string{"json", "html", "css", "yaml", "toml", "ini", "xml", "archive", "sqlite"} {
			// Every SVG is XML too.
			if !evaldsl.ReaderNamed(name).Claims(path) && (name != "xml" || filepath.Ext(path) != ".svg") || strings.Contains(path, "/wrong-") {
				continue
			}
			document, err := evaldsl.Evidence{State: state}.Read(t.Context(), evaldsl.Source{Reader: name, Arg: "/" + path})
			if assert.NoError(t, err) {
				assert.NotEmpty(t, slices.Collect(facts.Walk(document, facts.Options{})), path)
				read++
			}
		}
		return err
	}))
	assert.Positive(t, read)
	t.Logf("read %d files", read)
}
