package evaldsl

import (
	"deskstudio/evaldsl/reader"
	"deskstudio/evaldsl/readers/audio"
	"deskstudio/evaldsl/readers/aup3"
	"deskstudio/evaldsl/readers/blend"
	"deskstudio/evaldsl/readers/kdenlive"
	"deskstudio/evaldsl/readers/raster"
	"deskstudio/evaldsl/readers/svg"
	"deskstudio/evaldsl/readers/video"
	"deskstudio/evaldsl/readers/xcf"
)

func mediaReaders() []*reader.Reader {
	return []*reader.Reader{
		audio.Reader(),
		aup3.Reader(),
		blend.Reader(),
		kdenlive.Reader(),
		raster.Reader(),
		raster.OCR(),
		svg.Reader(),
		video.Reader(),
		xcf.Reader(),
	}
}
