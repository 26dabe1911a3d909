package aup3

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"deskstudio/evaldsl/documents/sound"
	"deskstudio/evaldsl/formats/sqlite"
	"deskstudio/evaldsl/formats/xmlpull"
	"deskstudio/evaldsl/readers/audio"
)

// piece is the part of a block of samples that is heard, in samples on the track's clock.
type piece struct {
	block            int
	origin, from, to int // origin is where the whole block would start
}

func piecesOf(channel *xmlpull.Node, rate int) (pieces []piece) {
	samples := func(seconds float64) int { return int(math.Round(min(max(seconds, -1e7), 1e7) * float64(rate))) }
	for clip := range channel.All("waveclip") {
		offset, length := samples(clip.Float("offset")), clip.Find("sequence").Int("numsamples")
		first, last := offset+samples(clip.Float("trimLeft")), offset+length-samples(clip.Float("trimRight"))
		blocks := slices.Collect(clip.Find("sequence").All("waveblock"))
		for i, block := range blocks {
			origin, end := offset+block.Int("start"), last
			if i+1 < len(blocks) {
				end = min(last, offset+blocks[i+1].Int("start"))
			}
			if from := max(origin, first, 0); from < end {
				pieces = append(pieces, piece{block.Int("blockid"), origin, from, end})
			}
		}
	}
	slices.SortStableFunc(pieces, func(a, b piece) int { return cmp.Compare(a.from, b.from) })
	return pieces
}

// player gives one channel's samples in order, holding one block at a time.
type player struct {
	db      *sqlite.DB
	pieces  []piece
	loaded  int
	samples []float32
}

func (p *player) load(block int) error {
	const int16Format, int24Format = 0x20001, 0x40001
	if block == p.loaded {
		return nil
	}
	if p.loaded, p.samples = block, nil; block <= 0 { // silence is not stored
		return nil
	}
	result, err := p.db.Query(context.Background(), "SELECT sampleformat, samples FROM sampleblocks WHERE blockid = ?", block)
	if err != nil {
		return err
	} else if len(result.Rows) == 0 {
		return errors.New("has lost a block of its samples")
	}
	format, raw := result.Rows[0].Int(0), result.Rows[0].Blob(1)
	switch p.samples = make([]float32, len(raw)/4); format {
	case int16Format:
		p.samples = make([]float32, len(raw)/2)
		audio.Converter("pcm", 16)(p.samples, raw)
	case int24Format: // in the low bytes of four
		audio.Converter("pcm", 32)(p.samples, raw)
		for i := range p.samples {
			p.samples[i] *= 256
		}
	default:
		audio.Converter("float", 32)(p.samples, raw)
	}
	return nil
}

// play writes the samples between two positions to every step'th place of out.
func (p *player) play(out []float32, step, from, to int) error {
	for ; len(p.pieces) > 0 && p.pieces[0].from < to; p.pieces = p.pieces[1:] {
		now := p.pieces[0]
		if err := p.load(now.block); err != nil {
			return err
		}
		for i := max(now.from, from); i < min(now.to, to, now.origin+len(p.samples)); i++ {
			out[(i-from)*step] = p.samples[i-now.origin]
		}
		if now.to > to {
			break
		}
	}
	return nil
}

func soundOf(channels []*xmlpull.Node, rate int, image sqlite.Image) (*sound.Sound, error) {
	const atOnce = 32 << 10
	b, err := sound.NewBuilder(rate, len(channels))
	if err != nil {
		return nil, err
	}
	db, err := image.Open(context.Background())
	if err != nil {
		return nil, err
	}
	defer db.Close()
	players, length := make([]player, len(channels)), 0
	for i, channel := range channels {
		players[i] = player{db: db, pieces: piecesOf(channel, rate)}
		for _, p := range players[i].pieces {
			length = max(length, p.to)
		}
	}
	if err := b.Fits(length); err != nil {
		return nil, err
	}
	buffer := make([]float32, atOnce*len(players))
	for from := 0; from < length; from += atOnce {
		to := min(from+atOnce, length)
		clear(buffer)
		for i := range players {
			if err := players[i].play(buffer[i:], len(players), from, to); err != nil {
				return nil, err
			}
		}
		if err := b.Add(buffer[:(to-from)*len(players)]); err != nil {
			return nil, err
		}
	}
	return b.Sound(), nil
}
