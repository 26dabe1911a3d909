package evaldsl_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"deskstudio/evaldsl"
	"deskstudio/model"
)

func testdata(t testing.TB, path string) string {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func zipOf(t testing.TB, method uint16, namesAndTexts ...string) string {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for i := 0; i < len(namesAndTexts); i += 2 {
		part, err := w.CreateHeader(&zip.FileHeader{Name: namesAndTexts[i], Method: method})
		require.NoError(t, err)
		_, err = io.WriteString(part, namesAndTexts[i+1])
		require.NoError(t, err)
	}
	require.NoError(t, w.Close())
	return out.String()
}

func gzipOf(t testing.TB, data []byte) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, err := w.Write(data)
	require.NoError(t, err)
	require.NoError(t, w.Close())
	return out.String()
}

// The fixtures were packed by Info-ZIP and GNU tar.
func TestArchivesOfEveryKindHoldTheSame(t *testing.T) {
	for _, format := range []string{"zip", "tar.gz", "tar.xz", "tar.bz2", "tar.zst"} {
		packed := testdata(t, "readers/archive/testdata/site."+format)
		evidence := beforeAndAfter(t,
			map[string]string{"a.zip": testdata(t, "readers/archive/testdata/site.zip")},
			map[string]string{"a.zip": packed, "cut.zip": packed[:len(packed)-30]})
		judgeAll(t, evidence, []verdictCase{
			{`archive("a.zip").format == "` + format + `" and unchanged(archive("a.zip"), except(archive("a.zip").format))`, pass, ""},
			{`archive("a.zip").folders == ["site", "site/empty", "site/img"] and archive("a.zip").empty_folders == ["site/empty"]`, pass, ""},
			{`map(archive("a.zip").glob("**/*.{gif,sh}"), [.name, .size, .executable]) == [["wave.gif", 6, false], ["run.sh", 10, true]]`, pass, ""},
			{`archive("a.zip").files["site/home"].link == "index.html"`, pass, ""},
			{`archive("a.zip").files["site/index.html"].html.select("h1")[0].text == "High water"`, pass, ""},
			{`archive("a.zip").files["site/manifest.json"].content.name == "tides"`, pass, ""},
			{`len(archive("cut.zip").files) > 0`, fail, "cut short"},
		})
	}
}

func TestPackingAndSpellingDoNotChangeAnArchive(t *testing.T) {
	original := zipOf(t, zip.Deflate, "site/", "", "site/index.html", tidyPage, "site/a.txt", "one")
	judgeAll(t, beforeAndAfter(t, map[string]string{"a.zip": original, "b.zip": original}, map[string]string{
		"a.zip":  zipOf(t, zip.Store, `site\a.txt`, "one", "./site/index.html", respeltPage),
		"b.zip":  zipOf(t, zip.Store, "site/a.txt", "two", "site/index.html", tidyPage),
		"log.gz": gzipOf(t, []byte("started\n")), "text.zip": "hello",
	}), []verdictCase{
		{`unchanged(archive("a.zip"))`, pass, ""},
		{`unchanged(archive("b.zip"))`, fail, ""},
		{`archive("log.gz").format == "gz" and archive("log.gz").files.data.text == "started\n"`, pass, ""},
		{`archive("a.zip").files["site/a.txt"].read("json") != 1`, fail, "is not valid JSON"},
		{`archive("a.zip").files["site/a.txt"].read("run") != 1`, errored, "no reader of files"},
		{`archive("text.zip").format == "zip"`, fail, "it is text/plain"},
	})
}

func TestArchiveBombsAreRefused(t *testing.T) {
	var declared, claimed bytes.Buffer
	require.NoError(t, tar.NewWriter(&declared).WriteHeader(&tar.Header{Name: "big", Size: 1 << 32}))
	w := zip.NewWriter(&claimed)
	_, err := w.CreateRaw(&zip.FileHeader{Name: "big", Method: zip.Deflate, UncompressedSize64: 1 << 31})
	require.NoError(t, err)
	require.NoError(t, w.Close())
	megabyte := gzipOf(t, make([]byte, 1<<20))
	files := map[string]string{"a.tar": declared.String(), "a.zip": claimed.String(), "a.gz": strings.Repeat(megabyte, 100)}
	for name := range files {
		judgeAll(t, evaldsl.Evidence{State: stateOf(t, files)}, []verdictCase{{`archive("` + name + `").format != ""`, fail, "past the limit"}})
	}
}

func folderState(t *testing.T, files map[string]string) model.State {
	root := t.TempDir()
	for name, text := range files {
		path := filepath.Join(root, model.Home, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	}
	require.NoError(t, os.Symlink("in", filepath.Join(root, model.Home, "shortcut")))
	require.NoError(t, os.Symlink("/etc/passwd", filepath.Join(root, model.Home, "in", "out")))
	state, err := model.OpenFolderState(root)
	require.NoError(t, err)
	return state
}

func TestATreeListsAllAndComparesWhatMatters(t *testing.T) {
	judgeAll(t, evaldsl.Evidence{
		Before: folderState(t, map[string]string{"in/a.txt": "a", "in/sub/b.json": "1", "c.txt": "c"}),
		State:  folderState(t, map[string]string{"in/a.txt": "a", "in/sub/b.json": "1", "in/.~lock.a.txt#": "", "d.txt": "c", ".config/dconf/user": ""}),
	}, []verdictCase{
		{`keys(tree("in").files) == [".~lock.a.txt#", "a.txt", "out", "sub/b.json"] and keys(tree("shortcut").folders) == ["sub"]`, pass, ""},
		{`unchanged(tree("in"))`, pass, ""},
		{`unchanged(tree("~"))`, fail, ""},
		{`unchanged(tree("~"), except(tree("~").files["c.txt"], tree("~").files["d.txt"]))`, pass, ""},
		{`tree("~").files["d.txt"].sha256 == before.file("c.txt").sha256`, pass, ""},
		{`all(tree("in").glob("**/*.json"), .mode == "600" and #.read("json") == 1 and .text == "1")`, pass, ""},
		{`tree("in").files.out.link == "/etc/passwd"`, pass, ""},
		{`tree("in").files.out.text != ""`, fail, "does not exist"},
		{`len(tree("d.txt").files) == 0`, fail, "is not a folder"},
	})
}
