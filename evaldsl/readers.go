package evaldsl

import (
	"sync"

	"deskstudio/evaldsl/reader"
	"deskstudio/evaldsl/readers/command"
	"deskstudio/evaldsl/readers/file"
	"deskstudio/evaldsl/readers/jsonc"
	"deskstudio/evaldsl/readers/xlsx"
)

var readers = sync.OnceValue(func() []*reader.Reader {
	return []*reader.Reader{
		command.Live(),
		command.Run(),
		file.Reader(),
		jsonc.Reader(),
		xlsx.Reader(),
	}
})

// Readers lists every reader of the language. The caller must not change the list.
func Readers() []*reader.Reader { return readers() }

// ReaderNamed is the reader that expressions call by name, or nil.
func ReaderNamed(name string) *reader.Reader {
	for _, r := range readers() {
		if r.Name == name {
			return r
		}
	}
	return nil
}
