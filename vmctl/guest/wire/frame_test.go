package wire

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"deskstudio/model"
	"deskstudio/vmctl"
)

func FuzzFrames(f *testing.F) {
	f.Add([]byte("\x00\x00\x00\x02{}"), uint(3))
	f.Add([]byte("\xff\xff\xff\xff"), uint(9))
	f.Fuzz(func(t *testing.T, data []byte, cut uint) {
		_ = ReadMessage(bytes.NewReader(data), &Response{})
		unframed, _ := io.ReadAll(&BodyReader{From: bytes.NewReader(data)})
		require.LessOrEqual(t, len(unframed), len(data))

		var stream bytes.Buffer
		_, err := BodyWriter{To: &stream}.Write(data)
		require.NoError(t, err)
		require.NoError(t, BodyWriter{To: &stream}.End())
		_, err = io.ReadAll(&BodyReader{From: bytes.NewReader(stream.Bytes()[:cut%uint(stream.Len())])})
		require.ErrorIs(t, err, io.ErrUnexpectedEOF, "no part of a body passes for the whole")
		back, err := io.ReadAll(&BodyReader{From: &stream})
		require.NoError(t, err)
		require.Equal(t, string(data), string(back))
	})
}

func TestFaultsKeepTheirKind(t *testing.T) {
	cross := func(err error) error {
		data, marshalErr := json.Marshal(FaultOf(err))
		require.NoError(t, marshalErr)
		var fault Fault
		require.NoError(t, json.Unmarshal(data, &fault))
		assert.EqualError(t, &fault, err.Error())
		return &fault
	}
	assert.ErrorIs(t, cross(fmt.Errorf("~/a %w", model.ErrAbsent)), model.ErrAbsent)
	var timeout *vmctl.TimeoutError
	require.ErrorAs(t, cross(&vmctl.TimeoutError{Wait: vmctl.Wait{For: "a window"}}), &timeout)
	assert.Equal(t, "a window", timeout.For)
}
