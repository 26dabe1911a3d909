package evaldsl

import (
	"deskstudio/evaldsl/reader"
	"deskstudio/evaldsl/readers/audio"
	"deskstudio/evaldsl/readers/raster"
	"deskstudio/evaldsl/readers/svg"
)

func mediaReaders() []*reader.Reader {
	return []*reader.Reader{
		audio.Reader(),
		raster.Reader(),
		raster.OCR(),
		svg.Reader(),
	}
}
