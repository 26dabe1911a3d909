package templates

import (
	"encoding/xml"
	"io"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const notesProfile = `
format: 1
id: notes
name: Notes
launch: notes
open: notes "$1"
opens: [.note, .xlsx]
ready: {class: Notes, title: '^{stem} - Notes$'}
`

func TestBuiltInProfilesStandAloneAsSource(t *testing.T) {
	require.NotEmpty(t, Apps())
	for _, app := range Apps() {
		assert.NotContains(t, string(app.Source()), "extends:")
		again, err := ParseApp(app.Source())
		require.NoError(t, err)
		assert.Equal(t, app, again)
		assert.NotEmpty(t, app.Packages)
		assert.NotEmpty(t, app.Operations)
	}
	assert.Contains(t, DesktopHome().Noise, "~/.cache")
}

func TestSeededXMLIsWellFormed(t *testing.T) {
	for _, app := range Apps() {
		for name, text := range app.Home.Files {
			if !strings.HasPrefix(text, "<?xml") {
				continue
			}
			var err error
			for decoder := xml.NewDecoder(strings.NewReader(text)); err == nil; {
				_, err = decoder.Token()
			}
			assert.ErrorIs(t, err, io.EOF, name)
		}
	}
}

func TestProfileAddsToWhatItExtends(t *testing.T) {
	calc, ok := FindApp("LibreOffice_Calc")
	require.True(t, ok)
	assert.Equal(t, []string{"libreoffice-gtk3", "libreoffice-calc"}, calc.Packages)
	assert.Equal(t, "libreoffice-calc", calc.Ready.Class)
	assert.NotEmpty(t, calc.Ready.Title)
	assert.Equal(t, "ctrl+s", calc.Save.Keys)

	byFile, _ := AppFor("~/Documents/Q1.XLSX")
	assert.Same(t, calc, byFile)
	_, ok = AppFor("~/xlsx")
	assert.False(t, ok)
}

func TestFileNameStaysTextInATitle(t *testing.T) {
	calc, _ := FindApp("calc")
	assert.True(t, calc.Shows("a (1)+.xlsx - LibreOffice Calc", "/home/user/a (1)+.xlsx"))
	assert.True(t, calc.Shows("表.xlsx — LibreOffice Calc", "/home/user/表.xlsx"))
	assert.False(t, calc.Shows("old a.xlsx - LibreOffice Calc", "/home/user/a.xlsx"))
	assert.False(t, calc.Shows("abxlsx - LibreOffice Calc", "/home/user/a.xlsx"))
}

func TestOwnProfilesWinOverBuiltInOnes(t *testing.T) {
	catalog, err := LoadCatalog(fstest.MapFS{
		"apps/notes.yaml": {Data: []byte(notesProfile)},
		"apps/calc.yaml":  {Data: []byte("{format: 1, id: calc, name: Mine, launch: x, ready: {class: x}}")},
	})
	require.NoError(t, err)
	calc, _ := catalog.Find("calc")
	assert.Equal(t, "Mine", calc.Name)
	opener, _ := catalog.For("a.xlsx")
	assert.Equal(t, "notes", opener.ID)

	catalog, err = LoadCatalog(fstest.MapFS{})
	require.NoError(t, err)
	assert.Equal(t, Catalog(Apps()), catalog)
}

func TestBadProfileIsRefusedByName(t *testing.T) {
	for text, want := range map[string][]string{
		"":                                                     {"format: must be 1", "name: is missing", "launch: is missing"},
		"format: 2\nfuture: 1":                                 {"update the studio"},
		notesProfile + "lunch: x":                              {"line 9", "lunch"},
		notesProfile + "extends: ../calc":                      {`no shared settings called "../calc"`},
		notesProfile + "documents: all":                        {`not "all"`},
		notesProfile + "home: {noise: ['[']}":                  {`"[" is not a valid pattern`},
		strings.Repeat("#", MaxAppSize+1):                      {"at most"},
		strings.Replace(notesProfile, "^", "(", 1):             {"ready.title"},
		strings.Replace(notesProfile, "id: notes", "id: b", 1): {"must be apps/b.yaml"},
	} {
		_, err := LoadCatalog(fstest.MapFS{"apps/notes.yaml": {Data: []byte(text)}})
		for _, part := range append(want, "apps/notes.yaml") {
			assert.ErrorContains(t, err, part)
		}
	}
}

func FuzzParseApp(f *testing.F) {
	f.Add([]byte(notesProfile))
	f.Add([]byte(notesProfile + "extends: libreoffice"))
	f.Fuzz(func(t *testing.T, data []byte) {
		app, err := ParseApp(data)
		if err != nil {
			return
		}
		again, err := ParseApp(app.Source())
		require.NoError(t, err)
		assert.Equal(t, string(app.Source()), string(again.Source()))
	})
}
