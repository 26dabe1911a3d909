package video

import (
	"fmt"
	"math"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"deskstudio/evaldsl/documents/picture"
	"deskstudio/evaldsl/reader"
	"deskstudio/evaldsl/readers/outside"
)

const (
	sampleCount = 16
	sampleSide  = 48
	printSide   = 4
	// seekFrom is the length in seconds from which seeking to each sample is quicker than decoding all.
	seekFrom = 30
)

// input opens the file "$f" and nothing else: these are the formats that name no other file, as a playlist does.
var input = fmt.Sprintf(`-v error -max_pixels %d -format_whitelist `+
	`mov,matroska,avi,ogg,mpeg,mpegts,flv,asf,gif,apng,wav,w64,aiff,flac,mp3,aac,ac3,exr_pipe,png_pipe,jpeg_pipe,webp_pipe -i "file:$f"`,
	picture.MaxPixels)

func about(path string) string { return "set -e; f=" + outside.Quote(path) + "\n" }

// surveyCommand prints ffprobe's JSON and then the sampled frames.
func surveyCommand(path string) string {
	small := fmt.Sprintf("scale=%d:%d:flags=area", sampleSide, sampleSide)
	return about(path) + fmt.Sprintf(`ffprobe %[1]s -count_packets -show_format -show_streams -of json=c=1
[ -n "$(ffprobe %[1]s -select_streams V:0 -show_entries stream=index -of csv)" ] || exit 0
d=$(ffprobe %[1]s -show_entries format=duration -of csv=p=0)
case $d in ''|*[!0-9.]*|0.000000) d=1;; esac
if [ "${d%%.*}" -lt %[4]d ]; then
ffmpeg -nostdin %[1]s -map 0:V:0 -vf "%[2]s,setpts=PTS-STARTPTS,tpad=stop=-1:stop_mode=clone,fps=%[3]d/$d" -frames:v %[3]d -pix_fmt rgb24 -f rawvideo -
else for i in $(seq %[3]d); do
ffmpeg -nostdin -ss "$(( ${d%%.*} * (2*i-1) * 500 / %[3]d ))ms" %[1]s -map 0:V:0 -vf %[2]s -frames:v 1 -pix_fmt rgb24 -f rawvideo -
done; fi`, input, small, sampleCount, seekFrom)
}

func soundCommand(path string) string {
	return about(path) + fmt.Sprintf(`streams=$(ffprobe %[1]s -select_streams a:0 -show_entries stream=index -of csv)
[ -z "$streams" ] || ffmpeg -nostdin %[1]s -map 0:a:0 -af 'aformat=s16:16000:mono|stereo' -f flac -`, input)
}

// frameCommand seeks to just before the frame that is showing at the time, since ffmpeg gives the first one after a seek.
func frameCommand(path string, seconds, fps float64) string {
	if fps > 0 {
		seconds = max(0, (math.Floor(seconds*fps+1e-6)-0.5)/fps)
	}
	return about(path) + fmt.Sprintf(`ffmpeg -nostdin -ss %.4f %s -map 0:V:0 -frames:v 1 -pix_fmt rgb24 -c:v png -compression_level 1 -pred sub -f image2pipe -`, seconds, input)
}

// results is what has been made of commands' output, by the file's content, so that judging again starts no desktop.
var results = sync.OnceValue(func() *lru.Cache[string, any] {
	cache, _ := lru.New[string, any](64) // fails only for a size below one
	return cache
})

func remembered[T any](in *reader.Input, command string, parse func([]byte) (T, error)) (result T, err error) {
	key := fmt.Sprint(in.State.Desktop(), in.Entry.Hash, command)
	if known, ok := results().Get(key); ok {
		return known.(T), nil
	}
	output, err := ffmpeg.Output(in, command)
	if err != nil {
		return result, err
	}
	if result, err = parse(output); err == nil {
		results().Add(key, result)
	}
	return result, err
}
