// Package hostfiles is the dialog that picks files of the host. It imports the kit and the theme.
package hostfiles

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
)

const lastFolderKey = "setup.folder"

// browser is the dialog that picks host files. Unlike Fyne's, it takes several, a whole folder, or a typed path.
type browser struct {
	path    *kit.Entry
	list    *widget.List
	dialog  *kit.Dialog
	reading kit.Latest[listing]

	listing
	chosen []string
}

// listing is a folder: its folders, then its files.
type listing struct {
	folder string
	items  []fs.FileInfo
	named  string // the file in it that the path named, if it named one
}

// Pick opens the dialog, and gives add what was chosen.
func Pick(shell kit.Shell, title string, add func(paths []string)) {
	preferences := fyne.CurrentApp().Preferences()
	b := &browser{path: kit.NewEntry("A folder or a file")}
	b.list = widget.NewList(func() int { return len(b.items) }, func() fyne.CanvasObject { return kit.NewRow() }, b.fillRow)
	b.list.HideSeparators, b.list.OnSelected, b.path.OnSubmitted = true, b.tapped, b.submit
	up := kit.NewButton("", theme.IconUp, func() { b.visit(filepath.Dir(b.folder)) }).WithTip("The folder above")
	well := kit.Rounded(theme.Content, kit.Sized(0, 360, kit.Pad(4, 4, b.list)))
	well.Stroke = theme.Line
	b.dialog = kit.NewDialog(shell, title, kit.Column(theme.Gap, kit.Line(6, up, kit.Grow(b.path)), well), "Add to task", func() error {
		if len(b.chosen) == 0 {
			return errors.New("choose a file first")
		}
		preferences.SetString(lastFolderKey, b.folder)
		add(b.chosen)
		return nil
	})
	b.dialog.Extra = kit.NewButton("Add this whole folder", theme.IconFolder, func() {
		if b.folder != "" {
			b.chosen = []string{b.folder}
			b.dialog.Confirm.Tapped(nil)
		}
	}).As(kit.Quiet)
	b.dialog.Width = 620
	b.dialog.Open(b.path)
	b.visit(preferences.StringWithFallback(lastFolderKey, "~"))
}

// submit goes to a path that was typed, or else adds what is chosen.
func (b *browser) submit(path string) {
	if path == b.folder {
		b.dialog.Confirm.Tapped(nil)
	} else {
		b.visit(path)
	}
}

func (b *browser) visit(path string) {
	b.reading.Load(func(context.Context) (listing, error) { return list(path) }, func(found listing, err error) {
		if b.dialog.ShowError(err); err != nil {
			return
		}
		b.listing, b.chosen = found, nil
		b.path.SetText(found.folder)
		b.list.ScrollToOffset(0)
		if i := slices.IndexFunc(found.items, func(item fs.FileInfo) bool { return item.Name() == found.named }); i >= 0 {
			b.list.Select(i)
		}
		b.list.Refresh()
	})
}

func list(path string) (found listing, err error) {
	if rest, ok := strings.CutPrefix(strings.TrimSpace(path), "~"); ok {
		home, err := os.UserHomeDir()
		if err != nil {
			return found, err
		}
		path = filepath.Join(home, rest)
	}
	if found.folder, err = filepath.Abs(path); err != nil {
		return found, err
	}
	if info, err := os.Stat(found.folder); err == nil && !info.IsDir() {
		found.folder, found.named = filepath.Dir(found.folder), info.Name()
	}
	entries, err := os.ReadDir(found.folder)
	var files []fs.FileInfo
	for _, entry := range entries {
		switch info, err := os.Stat(filepath.Join(found.folder, entry.Name())); {
		case err != nil, strings.HasPrefix(entry.Name(), ".") && entry.Name() != found.named:
		case info.IsDir():
			found.items = append(found.items, info)
		case info.Mode().IsRegular():
			files = append(files, info)
		}
	}
	found.items = append(found.items, files...)
	return found, err
}

func (b *browser) fillRow(i int, row fyne.CanvasObject) {
	item := b.items[i]
	data := kit.RowData{Icon: theme.IconFolder, Title: item.Name(), Detail: item.ModTime().Format("2 Jan 2006, 15:04")}
	if !item.IsDir() {
		data.Icon, data.Trailing = theme.IconFile, fmt.Sprintf("%.0f KB", math.Ceil(float64(item.Size())/1000))
	}
	if slices.Contains(b.chosen, filepath.Join(b.folder, item.Name())) {
		data.Icon, data.Color, data.Chip = theme.IconPass, theme.Accent, "chosen"
	}
	row.(*kit.Row).Set(data)
}

// tapped enters a folder, or chooses or drops a file.
func (b *browser) tapped(i int) {
	defer b.list.UnselectAll()
	b.path.Focus() // where Enter and Escape work
	path := filepath.Join(b.folder, b.items[i].Name())
	switch at := slices.Index(b.chosen, path); {
	case b.items[i].IsDir():
		b.visit(path)
	case at >= 0:
		b.chosen = slices.Delete(b.chosen, at, at+1)
	default:
		b.chosen = append(b.chosen, path)
	}
}
