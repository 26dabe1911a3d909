package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/gofrs/flock"
	"gopkg.in/yaml.v3"
)

const (
	desktopsFormat = 1
	privateMode    = 0o600
)

// settingsFolder is the user's own, and never a workspace's: a reset command in it runs on this machine.
func settingsFolder() (string, error) {
	config, err := os.UserConfigDir()
	return filepath.Join(config, "desk-studio"), err
}

// DesktopsFile is where the user's desktops are kept.
func DesktopsFile() (string, error) {
	folder, err := settingsFolder()
	path := filepath.Join(folder, "desktops.yaml")
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return path, err
}

// Desktops lists the built-in desktops, even with an error, and then the user's own by name.
func Desktops() ([]DesktopSettings, error) {
	all := builtInDesktops()
	path, err := DesktopsFile()
	if err != nil {
		return all, err
	}
	_, own, err := readDesktops(path)
	for _, name := range slices.Sorted(maps.Keys(own)) {
		settings := own[name]
		settings.Name = name
		all = append(all, settings)
	}
	return all, err
}

func readDesktops(path string) ([]byte, map[string]DesktopSettings, error) {
	text, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, nil
	} else if err != nil {
		return nil, nil, err
	}
	if info, err := os.Stat(path); err == nil && info.Mode()&0o077 != 0 {
		_ = os.Chmod(path, privateMode) // written by hand; on a read-only disk it is as its owner left it
	}
	own, err := parseDesktops(text)
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	return text, own, nil
}

func parseDesktops(text []byte) (map[string]DesktopSettings, error) {
	var file struct {
		Format   int
		Desktops map[string]DesktopSettings
	}
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	err := decoder.Decode(&file)
	switch {
	case file.Format > desktopsFormat:
		return nil, fmt.Errorf("it has format %d, from a newer studio; update this one", file.Format)
	case err != nil && !errors.Is(err, io.EOF):
		// The library's message quotes values, and one may be a password.
		line := regexp.MustCompile(`line \d+: `).FindString(err.Error())
		return nil, fmt.Errorf("%sa key is unknown or repeated, or a value is of the wrong type or needs quotes; a desktop's keys are "+
			"kind, image, uefi, bus, memory_mb, vnc, password, server, reset and compress", line)
	}
	for name := range file.Desktops {
		if (DesktopSettings{Name: name}).BuiltIn() {
			return nil, fmt.Errorf("the name %s is taken by a desktop that is built in", name)
		}
	}
	return file.Desktops, nil
}

// SaveDesktop puts the settings in place of the desktop called was, or adds them if was is empty.
func SaveDesktop(was string, settings DesktopSettings) error {
	if err := settings.check(); err != nil {
		return err
	}
	var key, value yaml.Node
	if err := errors.Join(key.Encode(settings.Name), value.Encode(settings)); err != nil {
		return err
	}
	return editDesktops(func(desktops *yaml.Node) error {
		if settings.Name != was && keyIndex(desktops, settings.Name) >= 0 {
			return fmt.Errorf("there is already a desktop called %s", settings.Name)
		}
		if at := keyIndex(desktops, was); at >= 0 {
			key.HeadComment = desktops.Content[at].HeadComment
			desktops.Content[at], desktops.Content[at+1] = &key, &value
		} else {
			desktops.Content = append(desktops.Content, &key, &value)
		}
		return nil
	})
}

// DeleteDesktop removes a desktop from the settings, and leaves the machine or image alone.
func DeleteDesktop(name string) error {
	return editDesktops(func(desktops *yaml.Node) error {
		if at := keyIndex(desktops, name); at >= 0 {
			desktops.Content = slices.Delete(desktops.Content, at, at+2)
		}
		return nil
	})
}

func keyIndex(mapping *yaml.Node, key string) int {
	for i := 0; i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return i
		}
	}
	return -1
}

// editDesktops keeps the other desktops as they were written, and never replaces a file that it cannot read.
func editDesktops(change func(desktops *yaml.Node) error) error {
	path, err := DesktopsFile()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	lock := flock.New(path + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	text, _, err := readDesktops(path)
	if err != nil {
		return err
	}
	if text, err = rewriteDesktops(text, change); err != nil {
		return err
	}
	return writePrivately(path, text)
}

// writePrivately is an atomic write whose file no other user can read, even while it is being written.
func writePrivately(path string, text []byte) error {
	file, err := os.CreateTemp(filepath.Dir(path), ".desktops-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = file.Write(text)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

func rewriteDesktops(text []byte, change func(desktops *yaml.Node) error) ([]byte, error) {
	var document yaml.Node
	if yaml.Unmarshal(text, &document) != nil || len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode {
		if err := yaml.Unmarshal(fmt.Appendf(nil, "format: %d", desktopsFormat), &document); err != nil {
			return nil, err
		}
	}
	root := document.Content[0]
	if keyIndex(root, "desktops") < 0 {
		root.Content = append(root.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: "desktops"}, &yaml.Node{})
	}
	desktops := root.Content[keyIndex(root, "desktops")+1]
	desktops.Kind, desktops.Tag, desktops.Value, desktops.Style = yaml.MappingNode, "", "", 0
	if err := change(desktops); err != nil {
		return nil, err
	}
	var out bytes.Buffer
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := errors.Join(encoder.Encode(&document), encoder.Close()); err != nil {
		return nil, err
	}
	if _, err := parseDesktops(out.Bytes()); err != nil {
		return nil, errors.New("the settings could not be read again after this change, as when they use anchors; make it by hand")
	}
	return out.Bytes(), nil
}
