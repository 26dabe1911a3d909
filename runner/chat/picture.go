package chat

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math"

	"golang.org/x/image/draw"
)

// Fit is the largest size, no larger than size and of its shape, that has at most so many pixels and so long an edge.
func Fit(size image.Point, pixels, edge int) image.Point {
	scale := min(1, math.Sqrt(float64(pixels)/float64(size.X*size.Y)), float64(edge)/float64(max(size.X, size.Y)))
	const slack = 1e-6 // so that 1920 times two thirds is not 1279
	return image.Pt(max(int(float64(size.X)*scale+slack), 1), max(int(float64(size.Y)*scale+slack), 1))
}

// Picture is a PNG as a Part of the size that fit gives for its own. It also gives both sizes.
func Picture(data []byte, fit func(image.Point) image.Point) (part Part, own, sent image.Point, err error) {
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return part, own, sent, fmt.Errorf("reading the screenshot: %w", err)
	}
	own = image.Pt(config.Width, config.Height)
	if sent = fit(own); sent == own {
		return Part{PNG: data}, own, sent, nil
	}
	full, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return part, own, sent, fmt.Errorf("reading the screenshot: %w", err)
	}
	small := image.NewRGBA(image.Rectangle{Max: sent})
	draw.BiLinear.Scale(small, small.Rect, full, full.Bounds(), draw.Src, nil)
	var encoded bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&encoded, small)
	return Part{PNG: encoded.Bytes()}, own, sent, err
}

// ForgetPictures takes all pictures but the latest out of a conversation, once there are twice as many as are kept.
// Doing so in batches leaves the conversation's start the same for many turns, so that the server's cache still serves.
func ForgetPictures(messages []Message, keep int) {
	var pictures []*Part
	collect := func(parts []Part) {
		for i := range parts {
			if parts[i].PNG != nil {
				pictures = append(pictures, &parts[i])
			}
		}
	}
	for _, message := range messages {
		for _, result := range message.Results {
			collect(result.Parts)
		}
		collect(message.Parts)
	}
	if len(pictures) < 2*keep {
		return
	}
	for _, part := range pictures[:len(pictures)-keep] {
		*part = Part{Text: "(An earlier screenshot, no longer shown.)"}
	}
}
