package listing

import (
	"context"
	"fmt"
	"io/fs"
	"path"

	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/reader"
	"deskstudio/evaldsl/readers/css"
	"deskstudio/evaldsl/readers/html"
	"deskstudio/model"
)

// Opener reads a file of a state with the reader of that name.
type Opener func(ctx context.Context, state model.State, readerName, path string) (any, error)

// Member is a file in a folder or an archive.
type Member struct {
	Path       string          `expr:"path" fact:"derived" help:"Its path from the folder or in the archive."`
	_          facts.Method    `expr:"name" help:"The last part of its path."`
	Size       int64           `expr:"size" help:"The length in bytes, unpacked."`
	SHA256     string          `expr:"sha256" help:"The SHA-256 of the content, in lower-case hex; empty for a link."`
	Mode       string          `expr:"mode" help:"The permissions in octal, such as \"644\". Incidental in an archive."`
	Executable bool            `expr:"executable" fact:"sparse" help:"Whether the owner may run it."`
	Link       string          `expr:"link" fact:"sparse" help:"Where it points, if it is a link."`
	Content    facts.Lazy[any] `expr:"content" fact:"sparse" help:"In an archive, the document of an HTML, CSS, JSON, YAML or TOML member, which is compared in place of its bytes. Otherwise nil."`
	_          facts.Method    `expr:"text" help:"The content as text."`
	_          facts.Method    `expr:"html" help:"The content as a web page."`
	_          facts.Method    `expr:"css" help:"The content as a style sheet."`
	_          facts.Method    `expr:"json" help:"The content as JSON."`
	_          facts.Method    `expr:"read" help:"The fields that the reader of that name gives for the content, as in read(\"yaml\") or read(\"image\")."`

	// Packed says that the member is an archive's, and State and At where its content is.
	Packed bool
	State  model.State
	At     string
	Open   Opener
	// ContentReader names the reader that gives Content.
	ContentReader string
}

// Octal spells permissions as chmod takes them.
func Octal(mode fs.FileMode) string { return fmt.Sprintf("%03o", mode.Perm()) }

// Name is the last part of the path.
func (m *Member) Name() string { return path.Base(m.Path) }

// Read gives the member's document.
func (m *Member) Read(ctx context.Context, readerName string) (any, error) {
	if content, _ := m.Content.Get(); content != nil && readerName == m.ContentReader {
		return content, nil // with any edits
	}
	return m.Open(ctx, m.State, readerName, m.At)
}

// HTML gives the member as a page.
func (m *Member) HTML(ctx context.Context) (*html.Page, error) {
	return readAs[*html.Page](ctx, m, "html")
}

// CSS gives the member as a style sheet.
func (m *Member) CSS(ctx context.Context) (*css.Sheet, error) {
	return readAs[*css.Sheet](ctx, m, "css")
}

// JSON gives the member as a value.
func (m *Member) JSON(ctx context.Context) (any, error) { return m.Read(ctx, "json") }

func readAs[Document any](ctx context.Context, m *Member, readerName string) (Document, error) {
	value, err := m.Read(ctx, readerName)
	document, _ := value.(Document)
	return document, err
}

// Text gives the content.
func (m *Member) Text(ctx context.Context) (string, error) {
	entry, err := m.State.Stat(m.At)
	if err != nil {
		return "", reader.StateError(err)
	}
	in := &reader.Input{Context: ctx, State: m.State, Arg: m.At, Entry: entry}
	defer in.Close()
	data, err := in.Bytes()
	if err == nil {
		data, err = reader.UTF8(data)
	}
	return string(data), err
}

// IncidentalField implements facts.Situational: packers differ in the modes that they store, and a size says
// more than a hash only for a file that is too large to have one.
func (m *Member) IncidentalField(name string) bool {
	if name == "sha256" {
		content, _ := m.Content.Get() // it is nil where it cannot be read
		return content != nil
	}
	return name == "mode" && m.Packed || name == "size" && m.SHA256 != ""
}
