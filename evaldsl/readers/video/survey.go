package video

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"deskstudio/evaldsl/documents/fingerprint"
	"deskstudio/evaldsl/documents/sound"
	"deskstudio/evaldsl/facts"
	"deskstudio/evaldsl/reader"
	"deskstudio/model"
)

// probed is what ffprobe prints.
type probed struct {
	Format struct {
		Name     string `json:"format_name"`
		Duration string
		Bitrate  string `json:"bit_rate"`
		Tags     map[string]string
	}
	Streams []probedStream
}

type probedStream struct {
	Type                    string `json:"codec_type"`
	Codec                   string `json:"codec_name"`
	PixelFormat             string `json:"pix_fmt"`
	Rate                    string `json:"sample_rate"`
	FrameRate               string `json:"r_frame_rate"`
	MeanFrameRate           string `json:"avg_frame_rate"`
	Packets                 string `json:"nb_read_packets"`
	Profile                 string
	Width, Height, Channels int
	Tags                    map[string]string
	Disposition             map[string]int
	SideData                []struct{ Rotation float64 } `json:"side_data_list"`
}

func read(in *reader.Input) (*Video, error) {
	switch {
	case in.Entry.Kind != model.KindFile:
		return nil, model.ErrNotRegular
	case in.Entry.Size > model.MaxFileSize:
		return nil, model.ErrTooLarge
	case in.Entry.Hash == "":
		return nil, model.ErrUnreadable
	}
	if err := checkWhole(in); err != nil {
		return nil, err
	}
	surveyed, err := remembered(in, surveyCommand(in.Arg), parseSurvey)
	if err != nil {
		return nil, err
	}
	v := *surveyed
	if v.Format == "matroska" && bytes.Contains(in.Head(), []byte("\x42\x82\x84webm")) {
		v.Format = "webm"
	}
	v.in = reader.Input{Context: in.Context, State: in.State, Prober: in.Prober, Arg: in.Arg, Entry: in.Entry}
	for _, stream := range v.Streams {
		if stream.Type == "audio" {
			v.Sound = facts.NewLazy(func() (*sound.Sound, error) { return v.readSound(stream) })
			break
		}
	}
	return &v, nil
}

// number reads a decimal or a fraction, and is 0 for anything else, such as N/A.
func number(text string) float64 {
	top, bottom, _ := strings.Cut(text, "/")
	a, _ := strconv.ParseFloat(top, 64)
	b, _ := strconv.ParseFloat(cmp.Or(bottom, "1"), 64)
	if !(math.Abs(a/b) < 1e15) {
		return 0
	}
	return math.Round(a/b*1000) / 1000
}

func parseSurvey(output []byte) (*Video, error) {
	var p probed
	decoder := json.NewDecoder(bytes.NewReader(output))
	if err := decoder.Decode(&p); err != nil {
		return nil, fmt.Errorf("cannot be read by ffprobe: %w", err)
	}
	v := &Video{Duration: number(p.Format.Duration), Bitrate: int(number(p.Format.Bitrate) / 1000), Tags: map[string]string{}}
	for name, value := range p.Format.Tags {
		v.Tags[strings.ToLower(name)] = value
	}
	v.Format, _, _ = strings.Cut(strings.TrimSuffix(p.Format.Name, "_pipe"), ",")
	if v.Format == "mov" && !strings.HasPrefix(cmp.Or(v.Tags["major_brand"], "qt"), "qt") {
		v.Format = "mp4"
	}
	for _, s := range p.Streams {
		v.addStream(s)
	}
	if v.Codec == "" && v.AudioCodec == "" {
		return nil, errors.New("has no picture and no sound")
	} else if v.Codec == "" {
		return v, nil
	}
	return v, v.setSamples(bytes.TrimPrefix(output[decoder.InputOffset():], []byte("\n")))
}

func (v *Video) addStream(s probedStream) {
	v.Streams = append(v.Streams, &Stream{
		Type: s.Type, Codec: s.Codec, Profile: s.Profile, Width: s.Width, Height: s.Height, PixelFormat: s.PixelFormat,
		Frames: int(number(s.Packets)), Rate: int(number(s.Rate)), Channels: s.Channels, Language: s.Tags["language"],
	})
	switch {
	case s.Type == "subtitle":
		v.Subtitles++
	case s.Type == "audio":
		v.AudioCodec = cmp.Or(v.AudioCodec, s.Codec)
	case s.Type == "video" && v.Codec == "" && s.Disposition["attached_pic"] == 0:
		v.Codec, v.Width, v.Height, v.FPS = s.Codec, s.Width, s.Height, number(s.FrameRate)
		if mean := number(s.MeanFrameRate); mean > 0 && math.Abs(mean-v.FPS) > v.FPS/10 { // a variable rate has no base worth giving
			v.FPS = mean
		}
		for _, side := range s.SideData {
			if math.Mod(math.Abs(side.Rotation), 180) == 90 {
				v.Width, v.Height = s.Height, s.Width
			}
		}
	}
}

func (v *Video) setSamples(rgb []byte) error {
	const size, cell = 3 * sampleSide * sampleSide, sampleSide / printSide
	if rgb = rgb[:min(len(rgb)/size, sampleCount)*size]; len(rgb) == 0 {
		return errors.New("has no frame that can be decoded")
	}
	rgb = append(rgb[:len(rgb):len(rgb)], bytes.Repeat(rgb[len(rgb)-size:], sampleCount-len(rgb)/size)...) // the sound may outlast the picture
	sums := make([]int, sampleCount*printSide*printSide*3)
	for i, level := range rgb {
		x, row := i/3%sampleSide, i/3/sampleSide
		sums[(row/cell*printSide+x/cell)*3+i%3] += int(level)
	}
	measures := make([]byte, len(sums))
	for i, sum := range sums {
		measures[i] = uint8(sum / (cell * cell))
	}
	v.sampled, v.print = pictures(rgb, sampleSide), fingerprint.Encode(measures)
	v.Fingerprint = v.print
	return nil
}
