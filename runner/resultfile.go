package runner

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/gofrs/flock"

	"deskstudio/model"
)

// The files of a folder of results. The episodes lie beside them, in model.RunsDir.
const (
	// ResultsFile has each episode once.
	ResultsFile = "results.jsonl"
	// AttemptsFile has the attempts that were tried again.
	AttemptsFile = "attempts.jsonl"
	lockFile     = ".lock"
)

const longestResult = 64 << 20

// ReadResults gives a folder's results in order. A line that a crash has cut short is no result.
func ReadResults(dir string) ([]Result, error) {
	file, err := os.Open(filepath.Join(dir, ResultsFile))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var results []Result
	lines := bufio.NewScanner(file)
	lines.Buffer(nil, longestResult)
	for number := 1; lines.Scan(); number++ {
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff")))
		var result Result
		switch err := json.NewDecoder(bytes.NewReader(line)).Decode(&result); {
		case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		case err != nil:
			return nil, fmt.Errorf("%s:%d: %w", file.Name(), number, err)
		case !slices.Contains([]model.Verdict{model.VerdictPass, model.VerdictFail, model.VerdictError}, result.Verdict):
			return nil, fmt.Errorf("%s:%d: the verdict must be pass, fail or error, and is %q", file.Name(), number, result.Verdict)
		default:
			results = append(results, result)
		}
	}
	return results, lines.Err()
}

// AddResult adds the result of an episode that was not part of a batch to a folder's ResultsFile.
func AddResult(dir string, result Result) error { return appendResults(dir, ResultsFile, result) }

// appendResults writes whole lines in one call, and returns when they are on disk.
func appendResults(dir, name string, results ...Result) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return fmt.Errorf("making the folder for results: %w", err)
	}
	file, err := os.OpenFile(filepath.Join(dir, name), os.O_RDWR|os.O_CREATE|os.O_APPEND, 0o644)
	if err != nil {
		return fmt.Errorf("opening the results: %w", err)
	}
	data, err := encodeResults(results)
	// A last line that a crash or an editor left open must not swallow the next.
	last := []byte{'\n'}
	if info, statErr := file.Stat(); statErr == nil && info.Size() > 0 {
		_, statErr = file.ReadAt(last, info.Size()-1)
		err = errors.Join(err, statErr)
	}
	if last[0] != '\n' {
		data = append([]byte{'\n'}, data...)
	}
	if err == nil {
		_, err = file.Write(data)
	}
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return fmt.Errorf("writing a result: %w", err)
	}
	return nil
}

func encodeResults(results []Result) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	for _, result := range results {
		if err := encoder.Encode(result); err != nil {
			return nil, err
		}
	}
	return out.Bytes(), nil
}

func replaceResults(dir, name string, results []Result) error {
	data, err := encodeResults(results)
	if err != nil {
		return err
	}
	return model.WriteFileAtomic(filepath.Join(dir, name), data)
}

// takeResults keeps other commands out of a folder until release is called, and gives what it holds.
func takeResults(dir string) (results []Result, release func(), err error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, nil, fmt.Errorf("making the folder for results: %w", err)
	}
	lock := flock.New(filepath.Join(dir, lockFile))
	if free, err := lock.TryLock(); err != nil {
		return nil, nil, err
	} else if !free {
		return nil, nil, fmt.Errorf("another command is writing results to %s", dir)
	}
	if results, err = ReadResults(dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, errors.Join(err, lock.Close())
	}
	return results, func() { _ = lock.Close() }, nil
}
