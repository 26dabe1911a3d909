// Package file reads any file as its text, size, hash and mode. It imports model, facts and reader.
package file

import (
	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/reader"
	"deskstudio/model"
)

// File is a regular file. Its content is read only when its text is asked for.
type File struct {
	Text       facts.Lazy[string] `expr:"text" help:"The content as text, with line ends as they are."`
	Size       int64              `expr:"size" help:"The length in bytes."`
	SHA256     facts.Lazy[string] `expr:"sha256" help:"The SHA-256 of the content, in lower-case hex."`
	Executable bool               `expr:"executable" help:"Whether the owner may run it."`
}

// Reader is file(path).
func Reader() *reader.Reader {
	return reader.New(reader.Spec{
		Name:    "file",
		Subject: reader.Path,
		Help:    "A regular file of any format.",
		Example: `file("~/notes.txt").text contains "done"`,
	}, read)
}

func read(in *reader.Input) (*File, error) {
	if in.Entry.Kind != model.KindFile {
		return nil, model.ErrNotRegular
	}
	text := func() (string, error) {
		defer in.Close()
		data, err := in.Bytes()
		if err != nil {
			return "", err
		}
		data, err = reader.UTF8(data)
		return string(data), err
	}
	hash := func() (string, error) {
		switch {
		case in.Entry.Hash != "":
			return string(in.Entry.Hash), nil
		case in.Entry.Size > model.MaxFileSize:
			return "", model.ErrTooLarge
		}
		return "", model.ErrUnreadable
	}
	return &File{
		Text: facts.NewLazy(text), SHA256: facts.NewLazy(hash),
		Size: in.Entry.Size, Executable: in.Entry.Mode&0o100 != 0,
	}, nil
}
