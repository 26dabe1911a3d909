package evaldsl

import (
	"context"
	"fmt"

	"deskstudio/evaldsl/documents/listing"
	"deskstudio/evaldsl/fault"
	"deskstudio/evaldsl/reader"
	"deskstudio/evaldsl/readers/archive"
	"deskstudio/evaldsl/readers/chrome"
	"deskstudio/evaldsl/readers/command"
	"deskstudio/evaldsl/readers/css"
	"deskstudio/evaldsl/readers/data"
	"deskstudio/evaldsl/readers/database"
	"deskstudio/evaldsl/readers/desktop"
	"deskstudio/evaldsl/readers/file"
	"deskstudio/evaldsl/readers/html"
	"deskstudio/evaldsl/readers/jsonc"
	"deskstudio/evaldsl/readers/tree"
	"deskstudio/evaldsl/readers/vscode"
	"deskstudio/evaldsl/readers/xml"
	"deskstudio/model"
)

func systemReaders() []*reader.Reader {
	return []*reader.Reader{
		archive.Reader(openMember),
		chrome.ActivePage(),
		chrome.Reader(),
		chrome.TabPage(),
		chrome.Tabs(),
		command.Live(),
		command.Run(),
		css.Reader(),
		data.INI(),
		data.TOML(),
		data.YAML(),
		database.Reader(),
		desktop.Controls(),
		desktop.Conversation(),
		desktop.Processes(),
		desktop.Settings(),
		desktop.Windows(),
		file.Reader(),
		html.Reader(),
		jsonc.Reader(),
		tree.Reader(openMember),
		vscode.Reader(),
		xml.Reader(),
	}
}

// openMember is set in init, since it uses the list of readers that holds it.
var openMember listing.Opener

func init() {
	openMember = func(ctx context.Context, state model.State, name, path string) (any, error) {
		if r := ReaderNamed(name); r == nil || !namesPath(r) {
			return nil, fault.Undecided(fmt.Errorf("there is no reader of files called %q", name))
		}
		return Evidence{State: state}.Read(ctx, Source{Reader: name, Arg: path})
	}
}
