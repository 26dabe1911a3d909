package evaldsl

import (
	"deskstudio/evaldsl/reader"
	"deskstudio/evaldsl/readers/command"
	"deskstudio/evaldsl/readers/file"
	"deskstudio/evaldsl/readers/jsonc"
)

func systemReaders() []*reader.Reader {
	return []*reader.Reader{
		command.Live(),
		command.Run(),
		file.Reader(),
		jsonc.Reader(),
	}
}
