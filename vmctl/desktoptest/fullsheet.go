package desktoptest

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/templates"
	"deskstudio/vmctl"
)

// StartFullSheet gives a 1920x1080 sandbox where Calc shows a sheet with every cell filled, for benchmarks.
// Its caret blinks, which is the harder case.
func StartFullSheet(t testing.TB) vmctl.Desktop {
	t.Helper()
	const path = "~/full.fods"
	d := Start(t, vmctl.Spec{Screen: fullHD})
	calc, ok := templates.FindApp("calc")
	require.True(t, ok)
	files := map[string]string{path: fullSheet()}
	maps.Copy(files, calc.Home.Files)
	files["~/.config/gtk-3.0/settings.ini"] = "[Settings]\ngtk-cursor-blink=true\n"
	for name, content := range files {
		require.NoError(t, d.Guest().Put(t.Context(), name, 0o644, strings.NewReader(content)))
	}
	_, err := d.Guest().Launch(t.Context(), vmctl.Command{Line: calc.Open, Args: []string{model.GuestPath(path)}})
	require.NoError(t, err)
	awaitFullWindow(t, d, calc.Ready.Class)
	require.NoError(t, vmctl.Settle(t.Context(), d.Screen(), time.Second, time.Minute))
	return d
}

// fullSheet is a flat OpenDocument sheet of 1,000 rows by 30 columns.
func fullSheet() string {
	const urn = "urn:oasis:names:tc:opendocument:xmlns:"
	var sheet strings.Builder
	sheet.WriteString(`<?xml version="1.0"?><office:document xmlns:office="` + urn + `office:1.0" xmlns:table="` + urn +
		`table:1.0" xmlns:text="` + urn + `text:1.0" office:mimetype="application/vnd.oasis.opendocument.spreadsheet">` +
		`<office:body><office:spreadsheet><table:table table:name="Full">`)
	random := rand.New(rand.NewPCG(1, 2))
	for range 1000 {
		sheet.WriteString("<table:table-row>")
		for range 10 {
			fmt.Fprintf(&sheet, `<table:table-cell><text:p>Item %d</text:p></table:table-cell>`, random.IntN(900))
			for _, number := range []float64{float64(random.IntN(500)), float64(random.IntN(1e5)) / 100} {
				fmt.Fprintf(&sheet, `<table:table-cell office:value-type="float" office:value="%v"/>`, number)
			}
		}
		sheet.WriteString("</table:table-row>")
	}
	return sheet.String() + "</table:table></office:spreadsheet></office:body></office:document>"
}
