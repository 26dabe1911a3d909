// Package jsonc reads JSON as people save it, with comments and trailing commas. It imports reader.
package jsonc

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"

	"deskstudio/evaldsl/reader"
)

const (
	maxBytes = 32 << 20
	// maxLenientBytes is lower, as hujson holds a syntax tree many times the size of the text.
	maxLenientBytes = 4 << 20
	maxDepth        = 1000
)

// Reader is json(path).
func Reader() *reader.Reader {
	return reader.New(reader.Spec{
		Name:       "json",
		Format:     "JSON",
		Extensions: []string{".json", ".jsonc"},
		Help:       "The value in a JSON file. Comments and trailing commas are accepted.",
		Example:    `json("~/settings.json").theme == "dark"`,
	}, func(in *reader.Input) (any, error) {
		if in.Entry.Size > maxBytes {
			return nil, fmt.Errorf("is past the limit of %d MB for JSON", maxBytes>>20)
		}
		data, err := in.Bytes()
		if err != nil {
			return nil, err
		}
		return Parse(data)
	})
}

// Parse gives the value as maps, lists and scalars. A number is an int where it is written as one.
func Parse(data []byte) (any, error) {
	data, err := reader.UTF8(data)
	if err != nil {
		return nil, err
	}
	if !json.Valid(data) {
		if len(data) > maxLenientBytes {
			return nil, fmt.Errorf("is not strict JSON, and is past the limit of %d MB for JSON with comments", maxLenientBytes>>20)
		}
		if tooDeep(data) {
			return nil, errDepth
		}
		if data, err = hujson.Standardize(append(data, '\n')); err != nil { // a last // comment needs its line end
			return nil, fmt.Errorf("is not valid JSON: %s", strings.TrimPrefix(err.Error(), "hujson: "))
		}
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil {
		return nil, fmt.Errorf("is not valid JSON: %w", err)
	}
	return withNumbers(value, maxDepth)
}

var errDepth = errors.New("is nested more than 1000 deep")

// tooDeep looks ahead for hujson, which recurses without a limit.
func tooDeep(data []byte) bool {
	depth := 0
	for i := 0; i < len(data) && depth <= maxDepth; i++ {
		switch rest := data[i:]; {
		case data[i] == '[' || data[i] == '{':
			depth++
		case data[i] == ']' || data[i] == '}':
			depth--
		case data[i] == '"':
			for i++; i < len(data) && data[i] != '"'; i++ {
				if data[i] == '\\' {
					i++
				}
			}
		case bytes.HasPrefix(rest, []byte("//")):
			comment, _, _ := bytes.Cut(rest, []byte("\n"))
			i += len(comment)
		case bytes.HasPrefix(rest, []byte("/*")):
			comment, _, _ := bytes.Cut(rest[2:], []byte("*/"))
			i += len(comment) + 3
		}
	}
	return depth > maxDepth
}

func withNumbers(value any, depth int) (_ any, err error) {
	if depth < 0 {
		return nil, errDepth
	}
	switch v := value.(type) {
	case json.Number:
		if n, err := strconv.Atoi(string(v)); err == nil {
			return n, nil
		}
		n, _ := v.Float64() // out of range is infinite
		return n, nil
	case []any:
		for i := 0; i < len(v) && err == nil; i++ {
			v[i], err = withNumbers(v[i], depth-1)
		}
	case map[string]any:
		for key, item := range v {
			if v[key], err = withNumbers(item, depth-1); err != nil {
				break
			}
		}
	}
	return value, err
}
