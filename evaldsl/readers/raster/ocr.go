package raster

import (
	"strconv"
	"strings"

	"deskstudio/evaldsl/documents/picture"
	"deskstudio/evaldsl/reader"
	"deskstudio/evaldsl/readers/outside"
	"deskstudio/model"
)

// Lettering is the text that an image shows.
type Lettering struct {
	Text  string  `expr:"text" help:"The words, with a space between them and a newline between lines."`
	Words []*Word `expr:"words" fact:"incidental" help:"Each word and where it is."`
}

// Word is one recognised word.
type Word struct {
	Text       string  `expr:"text" help:"The word."`
	Confidence float64 `expr:"confidence" help:"How sure tesseract is, from 0 to 100."`
	picture.Box
}

// OCR is ocr(path). It is a reader of its own so that image(path) needs no desktop.
func OCR() *reader.Reader {
	return reader.New(reader.Spec{
		Name: "ocr", Format: "an image", Detect: detect,
		Help:     "The English text in an image, as the desktop's tesseract reads it.",
		Example:  `lower(ocr("~/poster.png").text) contains "sale"`,
		Readings: func(path string) []model.ReadingKey { return []model.ReadingKey{outside.Key(ocrCommand(path))} },
	}, readLettering)
}

// Sparse text, as on a poster or a screen, is found by page segmentation mode 11.
func ocrCommand(path string) string {
	return "OMP_THREAD_LIMIT=1 tesseract stdin stdout --psm 11 -c tessedit_create_tsv=1 < " + outside.Quote(path)
}

func readLettering(in *reader.Input) (*Lettering, error) {
	data, err := in.Bytes()
	if err != nil {
		return nil, err
	}
	if err := checkSize(data); err != nil {
		return nil, err
	}
	table, err := outside.Program{Name: "tesseract", Package: "tesseract-ocr"}.Output(in, ocrCommand(in.Arg))
	if err != nil {
		return nil, err
	}
	return parseWords(string(table)), nil
}

// parseWords reads tesseract's columns: level, page, block, paragraph, line, word, left, top, width, height, confidence, text.
func parseWords(table string) *Lettering {
	doc := &Lettering{}
	var text strings.Builder
	for row := range strings.Lines(table) {
		columns := strings.Split(row, "\t")
		if len(columns) != 12 || columns[0] != "5" || strings.TrimSpace(columns[11]) == "" {
			continue
		}
		number := func(i int) int { n, _ := strconv.Atoi(columns[i]); return n }
		word := &Word{Text: strings.TrimSpace(columns[11]), Box: picture.Box{X: number(6), Y: number(7), Width: number(8), Height: number(9)}}
		word.Confidence, _ = strconv.ParseFloat(columns[10], 64)
		if number(5) == 1 {
			text.WriteString("\n" + word.Text)
		} else {
			text.WriteString(" " + word.Text)
		}
		doc.Words = append(doc.Words, word)
	}
	doc.Text = strings.TrimSpace(text.String())
	return doc
}
