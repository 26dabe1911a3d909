package suite

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"deskstudio/model/deskcraft"
)

// source is a JSON file that may be a task.
type source struct {
	path   string
	folder string // below the output: the file's own folder and its name
}

func findSources(src string) ([]source, error) {
	info, err := os.Stat(src)
	if err != nil {
		return nil, err
	}
	stem := func(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }
	if !info.IsDir() {
		return []source{{src, stem(info.Name())}}, nil
	}
	var found []source
	err = fs.WalkDir(os.DirFS(src), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"):
			return fs.SkipDir
		case entry.Type().IsRegular() && strings.EqualFold(path.Ext(name), ".json") && entry.Name() != OriginFile:
			found = append(found, source{filepath.Join(src, name), filepath.Join(path.Base(path.Dir(name)), stem(entry.Name()))})
		}
		return nil
	})
	return found, err
}

func (s source) read() ([]byte, error) {
	file, err := os.Open(s.path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	data, err := io.ReadAll(io.LimitReader(text, deskcraft.MaxFileSize+1))
	if len(data) > deskcraft.MaxFileSize {
		return nil, fmt.Errorf("%w: it is larger than %d MiB", deskcraft.ErrNotATask, deskcraft.MaxFileSize>>20)
	}
	return data, err
}

// checkoutOf is the folder that a task's local paths start from: the one that holds evaluation_examples,
// or else the folder being imported.
func checkoutOf(file, src string) string {
	full, _ := filepath.Abs(file)
	for dir := filepath.Dir(full); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if strings.HasPrefix(filepath.Base(dir), "evaluation_examples") {
			return filepath.Dir(dir)
		}
	}
	if file == src {
		return filepath.Dir(src)
	}
	return src
}

// isPlainPath reports whether a slash path stays below where it starts, and goes through nothing hidden.
func isPlainPath(name string) bool { return fs.ValidPath(name) && !strings.Contains("/"+name, "/.") }

// openLocal opens a file that a task names. A task may be a stranger's, so it gets nothing outside the checkout,
// and nothing hidden inside it: that is where keys are.
func openLocal(checkout *os.Root, name string) (*os.File, error) {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if !isPlainPath(name) {
		return nil, fs.ErrNotExist
	}
	if info, err := checkout.Stat(name); err != nil || !info.Mode().IsRegular() {
		return nil, errors.Join(fs.ErrNotExist, err)
	}
	return checkout.Open(name)
}
