package evaldsl

import (
	"deskstudio/evaldsl/reader"
	"deskstudio/evaldsl/readers/xlsx"
)

func officeReaders() []*reader.Reader {
	return []*reader.Reader{
		xlsx.Reader(),
	}
}
