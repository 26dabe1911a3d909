package video

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func FuzzSurvey(f *testing.F) {
	f.Add([]byte(`{"format": {"format_name": "mov,mp4", "duration": "2.0"}, "streams": [{"codec_type": "video", "codec_name": "h264", "r_frame_rate": "25/1"}]}` +
		"\n" + strings.Repeat("x", 3*sampleSide*sampleSide)))
	f.Add([]byte("\x1a\x45\xdf\xa3\x81\x00\x18\x53\x80\x67\x01\x00\x00\x00\x00\x00\x10\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		assert.GreaterOrEqual(t, segmentEnd(data), int64(0))
		if v, err := parseSurvey(data); err == nil && v.Codec != "" {
			assert.Len(t, v.Samples(), sampleCount)
		}
	})
}
