// Package drawing is the charts and pictures that workbooks, text documents and slides all hold. It imports none of ours.
package drawing

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"image"
	_ "image/gif"  // for DecodeConfig
	_ "image/jpeg" // for DecodeConfig
	_ "image/png"  // for DecodeConfig
	"math"
)

// Round gives a length to a hundredth, which hides the noise of converting units.
func Round(points float64) float64 {
	if !(math.Abs(points) < 1e12) {
		return 0
	}
	return math.Round(points*100)/100 + 0
}

// Image is the file behind a picture.
type Image struct {
	SHA256      string `expr:"sha256" help:"The hash of the embedded file, to compare with file(path).sha256. Empty text for a linked picture."`
	Format      string `expr:"format" help:"png, jpeg or gif, or empty text for another."`
	PixelWidth  int    `expr:"pixel_width" help:"Of the embedded file, or 0 where its format is another."`
	PixelHeight int    `expr:"pixel_height" help:"Of the embedded file, or 0 where its format is another."`
}

// NewImage describes a file without decoding its pixels.
func NewImage(file []byte) Image {
	sum := sha256.Sum256(file)
	described := Image{SHA256: hex.EncodeToString(sum[:])}
	if config, format, err := image.DecodeConfig(bytes.NewReader(file)); err == nil && (format == "png" || format == "jpeg" || format == "gif") {
		described.Format, described.PixelWidth, described.PixelHeight = format, config.Width, config.Height
	}
	return described
}

// Picture is an image as a workbook or a text document places it.
type Picture struct {
	Image
	Width       float64 `expr:"width" fact:"tol=1" help:"As shown, in points."`
	Height      float64 `expr:"height" fact:"tol=1" help:"As shown, in points."`
	Description string  `expr:"description" fact:"sparse" help:"Its alternative text."`
}

// Chart is a chart's content, wherever it is placed.
type Chart struct {
	Type     string    `expr:"type" help:"column, bar, line, area, pie, doughnut, scatter, bubble, radar, stock or surface: that of its first series."`
	Title    string    `expr:"title" help:"Its title, or empty text."`
	Stacking string    `expr:"stacking" fact:"sparse" help:"stacked, percent or empty text."`
	XTitle   string    `expr:"x_title" fact:"sparse" help:"The title of the category axis."`
	YTitle   string    `expr:"y_title" fact:"sparse" help:"The title of the value axis."`
	Legend   string    `expr:"legend" fact:"sparse" help:"left, right, top or bottom, or empty text for none."`
	Series   []*Series `expr:"series" help:"What it plots."`
}

// Series is one set of values in a chart.
type Series struct {
	Values     string    `expr:"values" fact:"sparse" help:"In a workbook, the range of its values, such as Sales!B2:B5."`
	Categories string    `expr:"categories" fact:"sparse" help:"In a workbook, the range of its categories or x values."`
	Name       string    `expr:"name" fact:"sparse" help:"In a workbook, the cell that names it, such as Sales!B1; otherwise the name itself."`
	Type       string    `expr:"type" fact:"sparse" help:"Its type where that is not the chart's, or empty text."`
	Labelled   bool      `expr:"labelled" fact:"sparse" help:"Whether its points show their value or percentage."`
	Color      string    `expr:"color" fact:"incidental" help:"As #RRGGBB, or empty text where the app chooses."`
	Numbers    []float64 `expr:"numbers" fact:"sparse" help:"Outside a workbook, its values."`
	Labels     []string  `expr:"labels" fact:"sparse" help:"Outside a workbook, its categories."`
}

// Page is a paper's size and margins.
type Page struct {
	Width        float64 `expr:"width" fact:"tol=0.5" help:"In points; A4 is 595.3 by 841.9."`
	Height       float64 `expr:"height" fact:"tol=0.5" help:"In points."`
	Orientation  string  `expr:"orientation" help:"portrait or landscape."`
	MarginTop    float64 `expr:"margin_top" fact:"tol=0.5" help:"In points, to the header if there is one, as LibreOffice shows it."`
	MarginBottom float64 `expr:"margin_bottom" fact:"tol=0.5" help:"In points, to the footer if there is one, as LibreOffice shows it."`
	MarginLeft   float64 `expr:"margin_left" fact:"tol=0.5" help:"In points."`
	MarginRight  float64 `expr:"margin_right" fact:"tol=0.5" help:"In points."`
}

// Orientation names the way round that a page is.
func Orientation(width, height float64) string {
	if width > height {
		return "landscape"
	}
	return "portrait"
}
