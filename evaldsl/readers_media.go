package evaldsl

import (
	"deskstudio/evaldsl/reader"
	"deskstudio/evaldsl/readers/audio"
	"deskstudio/evaldsl/readers/raster"
)

func mediaReaders() []*reader.Reader {
	return []*reader.Reader{
		audio.Reader(),
		raster.Reader(),
		raster.OCR(),
	}
}
