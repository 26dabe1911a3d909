package raster

import (
	"bytes"
	"encoding/binary"
	"math"
)

// readPNG takes what the decoder, which has checked the chunks, does not pass on.
func (doc *Image) readPNG(data []byte) {
	const greyWithAlpha, metres = 4, 1
	for data = data[8:]; len(data) >= 12; {
		size := int(binary.BigEndian.Uint32(data))
		if size > len(data)-12 {
			return
		}
		switch kind, body := string(data[4:8]), data[8:8+size]; {
		case kind == "IHDR" && size == 13 && body[9]&^greyWithAlpha == 0:
			doc.Mode = "grey"
		case kind == "pHYs" && size == 9 && body[8] == metres:
			doc.DPI = math.Round(float64(binary.BigEndian.Uint32(body))*0.254) / 10
		}
		data = data[12+size:]
	}
}

func (doc *Image) readJPEG(data []byte) {
	const jfif, tables, scan = 0xE0, 0xDB, 0xDA
	for data = data[2:]; len(data) >= 4 && data[0] == 0xFF && data[1] != scan; {
		size := int(binary.BigEndian.Uint16(data[2:]))
		if size < 2 || size > len(data)-2 {
			return
		}
		switch body := data[4 : 2+size]; {
		case data[1] == jfif && len(body) >= 12 && bytes.HasPrefix(body, []byte("JFIF")) && body[7] <= 2:
			doc.DPI = math.Round(float64(binary.BigEndian.Uint16(body[8:])) * [...]float64{0, 1, 2.54}[body[7]])
		case data[1] == tables && len(body) >= 65 && body[0] == 0:
			doc.Quality = quality(body[1:65])
		case data[1] == tables && len(body) >= 129 && body[0] == 0x10: // steps over 255, as only a very low quality has
			doc.Quality = qualityOfScale(float64(binary.BigEndian.Uint16(body[1:])) / 16)
		}
		data = data[2+size:]
	}
}

// quality compares a table for brightness with the standard's, which libjpeg scales.
func quality(table []byte) int {
	const standardSum, standardFirst = 3688, 16
	sum := 0
	for _, step := range table {
		sum += int(step)
	}
	switch {
	case sum == len(table):
		return 100
	case bytes.IndexByte(table, 255) >= 0: // clipped, so the sum says too little
		return qualityOfScale(float64(table[0]) / standardFirst)
	}
	return qualityOfScale(float64(sum) / standardSum)
}

func qualityOfScale(scale float64) int {
	if scale <= 1 {
		return int(math.Round(100 - 50*scale))
	}
	return max(1, int(math.Round(50/scale)))
}
