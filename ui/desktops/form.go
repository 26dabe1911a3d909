package desktops

import (
	"cmp"
	"context"
	"errors"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"deskstudio/ui/kit"
	"deskstudio/ui/theme"
	"deskstudio/workspace"
)

// form edits one desktop. What is typed for one kind is kept while another is looked at, and is not saved with it.
type form struct {
	shell  kit.Shell
	dialog *kit.Dialog
	test   *job
	fields *fyne.Container

	kind, firmware, bus                               string
	name, image, memory, vnc, password, server, reset *kit.Entry
	compress                                          *widget.Check
}

// option is one of a few values, and its word.
type option struct{ value, word string }

const uefi = "uefi"

func openForm(shell kit.Shell, was workspace.DesktopSettings, saved func(name string)) {
	f := &form{shell: shell, test: newJob(shell), fields: kit.Column(12), kind: was.Kind, bus: was.Bus}
	f.name, f.image, f.memory = f.entry("lab-vm", was.Name), f.entry("Leave empty for the image that was last built", was.Image), f.entry("Automatic", "")
	f.vnc, f.password, f.server = f.entry("my-vm:5900", was.VNC), f.entry("None", was.Password), f.entry("my-vm:5000", was.Server)
	f.reset = f.entry("virsh snapshot-revert my-vm clean --running", was.Reset).Mono()
	f.password.Password = true
	f.compress = &widget.Check{Text: "Compress the picture on loopback too, as for an SSH tunnel", Checked: was.Compress}
	if was.UEFI {
		f.firmware = uefi
	}
	if was.MemoryMB != 0 {
		f.memory.SetText(strconv.Itoa(was.MemoryMB))
	}
	kinds := f.options(&f.kind, f.showFields, option{workspace.AttachedDesktop, "Already running"},
		option{workspace.QEMUDesktop, "Virtual machine"}, option{workspace.DefaultDesktop, "Sandbox"})
	title := "Edit " + was.Name
	if was.Name == "" {
		title = "Add a desktop"
	}
	f.dialog = kit.NewDialog(shell, title,
		kit.Column(12, kit.TopLine(12, kit.Grow(kit.Field("Name", f.name)), kit.Field("Kind", kinds)), f.fields, f.test.notice), "Save", nil)
	f.dialog.Width = 620
	f.dialog.Confirm.OnTapped = func() { f.save(was.Name, saved) }
	f.dialog.Extra = kit.NewButton("Test", theme.IconPlay, f.runTest)
	f.test.in(f.dialog)
	f.showFields()
	f.dialog.Open(f.name)
}

func (f *form) entry(placeholder, text string) *kit.Entry {
	entry := kit.NewEntry(placeholder)
	entry.SetText(text)
	entry.OnEdited = func(string) { f.edited() }
	return entry
}

func (f *form) edited() {
	f.test.clear()
	f.dialog.ShowError(nil)
}

func (f *form) options(value *string, changed func(), all ...option) fyne.CanvasObject {
	line, tiles := kit.Line(2), make([]*kit.Tile, len(all))
	for i, o := range all {
		tiles[i] = kit.NewTile(kit.Pad(10, 7, kit.Label(o.word)), func() {
			for j, tile := range tiles {
				tile.SetSelected(j == i)
			}
			*value = o.value
			changed()
		})
		tiles[i].Selected = cmp.Or(*value, all[0].value) == o.value
		line.Add(tiles[i])
	}
	return line
}

func (f *form) showFields() {
	note := func(text string) fyne.CanvasObject { return kit.Caption(text).Wrap() }
	switch f.kind {
	case workspace.AttachedDesktop:
		kit.SetObjects(f.fields,
			kit.TopLine(12, kit.Grow(kit.Field("VNC address", f.vnc)), kit.Grow(kit.Field("VNC password", f.password))),
			kit.Field("Guest server's address (OSWorld's protocol)", f.server),
			kit.Field("Reset command, run on this machine before each start (optional)", f.reset),
			f.compress,
			note("Without a reset command, only one episode is scored on it. Tasks change its files and run commands on it. "+
				"These settings stay in your own configuration, and never enter a workspace or a bundle."))
	case workspace.QEMUDesktop:
		kit.SetObjects(f.fields,
			kit.Field("Your own qcow2 image, by its full path", f.image),
			kit.TopLine(20, kit.Grow(kit.Field("Memory in MB", f.memory)),
				kit.Field("Its firmware", f.options(&f.firmware, f.edited, option{"", "BIOS"}, option{uefi, "UEFI"})),
				kit.Field("Its disk", f.options(&f.bus, f.edited, option{"sata", "SATA"}, option{"scsi", "SCSI"}, option{"virtio", "virtio"}))),
			note("An image of your own must run OSWorld's guest server on port 5000. It is never written to."))
	default:
		kit.SetObjects(f.fields, note("This machine's own apps, in a private sandbox. It has nothing to set."))
	}
	f.edited()
}

func (f *form) settings() (s workspace.DesktopSettings, err error) {
	text := func(entry *kit.Entry) string { return strings.TrimSpace(entry.Text) }
	s.Name, s.Kind = text(f.name), f.kind
	switch f.kind {
	case workspace.AttachedDesktop:
		s.VNC, s.Password, s.Server, s.Reset, s.Compress = text(f.vnc), f.password.Text, text(f.server), text(f.reset), f.compress.Checked
	case workspace.QEMUDesktop:
		if s.Image = text(f.image); s.Image != "" {
			s.UEFI, s.Bus = f.firmware == uefi, f.bus
		}
		if s.MemoryMB, err = strconv.Atoi(cmp.Or(text(f.memory), "0")); err != nil {
			return s, errors.New("the memory must be a number of megabytes, such as 4096")
		}
	}
	return s, nil
}

func (f *form) runTest() {
	settings, err := f.settings()
	if f.dialog.ShowError(err); err == nil {
		f.test.start(settings.Test)
	}
}

// save leaves the dialog open, with what was typed, until the settings are stored.
func (f *form) save(was string, saved func(name string)) {
	settings, err := f.settings()
	if err == nil && settings.Name == "" {
		err = errors.New("give the desktop a name, such as lab-vm")
	}
	if f.dialog.ShowError(err); err != nil {
		return
	}
	f.test.clear()
	f.dialog.Confirm.Disable()
	f.shell.Go(func(context.Context) error {
		err = workspace.SaveDesktop(was, settings)
		return nil
	}, func() {
		f.dialog.Confirm.Enable()
		if f.dialog.ShowError(err); err == nil {
			f.dialog.Close()
			saved(settings.Name)
		}
	})
}
