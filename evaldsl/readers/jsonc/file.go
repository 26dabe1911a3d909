package jsonc

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/tailscale/hujson"

	"deskstudio/evaldsl/fault"
	"deskstudio/evaldsl/reader"
)

// Settings reads a file of an app's settings. It is nil when the file is not there or holds no value, as the app then
// goes by its defaults.
func Settings(in *reader.Input, path string) (any, error) {
	value, err := reader.Other(in, path, func(in *reader.Input) (any, error) {
		text, err := in.PlainText(maxBytes)
		if err != nil {
			return nil, err
		}
		value, err := Parse(text)
		if err != nil && len(text) < maxLenientBytes && !tooDeep(text) {
			if bare, err := hujson.Minimize(append(text, "\nnull"...)); err == nil && bytes.Equal(bare, []byte("null")) {
				return nil, nil
			}
		}
		return value, err
	})
	if fault.IsAbsent(err) {
		return nil, nil
	}
	return value, err
}

// Into fills a struct from a value that Parse gave. What has another type than its field is left out, as apps do.
func Into(value, target any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return fmt.Errorf("cannot be read: %w", err)
	}
	_ = json.Unmarshal(data, target) // it carries on past a wrong type, which is the only error left
	return nil
}
