package evaldsl

import (
	"deskstudio/evaldsl/reader"
	"deskstudio/evaldsl/readers/csv"
	"deskstudio/evaldsl/readers/docx"
	"deskstudio/evaldsl/readers/odf"
	"deskstudio/evaldsl/readers/pdf"
	"deskstudio/evaldsl/readers/pptx"
	"deskstudio/evaldsl/readers/xlsx"
)

func officeReaders() []*reader.Reader {
	return []*reader.Reader{
		csv.Reader(),
		docx.Reader(),
		odf.Presentation(),
		odf.Spreadsheet(),
		odf.Text(),
		pdf.Reader(),
		pptx.Reader(),
		xlsx.Reader(),
	}
}
