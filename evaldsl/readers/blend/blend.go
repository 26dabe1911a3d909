// Package blend reads a Blender file through the desktop's own Blender, with the file's scripts disabled.
// It imports model, facts, fault, reader, outside and picture.
package blend

import (
	"bytes"
	"compress/gzip"
	_ "embed" // for the script
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"

	"deskstudio/evaldsl/fault"
	"deskstudio/evaldsl/reader"
	"deskstudio/evaldsl/readers/outside"
	"deskstudio/model"
)

//go:embed describe.py
var script string

// Reader is blend(path).
func Reader() *reader.Reader {
	return reader.New(reader.Spec{
		Name: "blend", Format: "a Blender file", Extensions: []string{".blend"},
		Detect:   func(in *reader.Input) bool { return bytes.HasPrefix(header(in), []byte("BLENDER")) },
		Help:     "The open scene of a Blender file, as the desktop's Blender reads it, at the scene's first frame.",
		Example:  `blend("~/yard.blend").objects["Crate"].location.xyz == [2, -1, 0.5]`,
		Readings: func(path string) []model.ReadingKey { return []model.ReadingKey{outside.Key(command(path))} },
	}, read)
}

// command gives Blender an empty home, so that no start-up script or module that was left in the state runs either.
func command(path string) string {
	return `export HOME="$(mktemp -d)"; cd "$HOME"; unset XDG_CONFIG_HOME; PYTHONNOUSERSITE=1 ` +
		"blender --background --factory-startup --disable-autoexec -noaudio " + outside.Quote(path) +
		" --python-exit-code 3 --python-expr " + outside.Quote(script)
}

// header is the start of the file, unpacked: BLENDER, and then the version that wrote it.
func header(in *reader.Input) []byte {
	head, packed := in.Head(), io.NewSectionReader(in, 0, 8<<20)
	var stream io.Reader = packed
	switch {
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		unpacked, err := gzip.NewReader(packed)
		if err != nil {
			return nil
		}
		stream = unpacked
	case bytes.HasPrefix(head, []byte("\x28\xb5\x2f\xfd")):
		unpacked, err := zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(32<<20))
		if err != nil {
			return nil
		}
		defer unpacked.Close()
		stream = unpacked
	}
	head, _ = io.ReadAll(io.LimitReader(stream, 17))
	return head
}

func read(in *reader.Input) (*Scene, error) {
	output, err := outside.Program{Name: "Blender", Package: "blender"}.Output(in, command(in.Arg))
	var scene *Scene
	if err == nil {
		scene, err = parse(output)
	}
	if err != nil && !fault.IsUndecided(err) && bytes.HasPrefix(header(in), []byte("BLENDER17")) {
		err = fmt.Errorf("was saved by Blender 5 or later, and %w", err)
	}
	return scene, err
}

func parse(output []byte) (*Scene, error) {
	const mark = "\nDESCRIPTION "
	at := bytes.LastIndex(output, []byte(mark))
	if at < 0 {
		return nil, errors.New("cannot be opened by Blender: it is damaged or cut short")
	}
	scene := &Scene{}
	if err := json.NewDecoder(bytes.NewReader(output[at+len(mark):])).Decode(scene); err != nil {
		return nil, fmt.Errorf("cannot be described by this Blender: %w", err)
	}
	return scene, nil
}
