package evaldsl

import (
	"deskstudio/evaldsl/reader"
	"deskstudio/evaldsl/readers/docx"
	"deskstudio/evaldsl/readers/pptx"
	"deskstudio/evaldsl/readers/xlsx"
)

func officeReaders() []*reader.Reader {
	return []*reader.Reader{
		docx.Reader(),
		pptx.Reader(),
		xlsx.Reader(),
	}
}
