package suite

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"deskstudio/evaldsl/translate"
	"deskstudio/model"
	"deskstudio/model/deskcraft"
	"deskstudio/workspace/internal/files"
	"deskstudio/workspace/needs"
)

// ImportOptions says what to import, and where to.
type ImportOptions struct {
	Source string // a JSON file, or any folder above some
	Out    string
	// Assets is the folder that the tasks' local paths start from. By default it is found from Source.
	Assets string
	// Replace moves a task that is already there to Out/.replaced, and imports it anew.
	Replace bool
	Desktop *needs.Desktop
	// Progress, which may be nil, is told of each file. Its calls never overlap.
	Progress func(done, all int)
}

// Imported is what became of one task.
type Imported struct {
	Source string `json:"source"`
	Task   string `json:"task"` // its folder; empty if it failed
	// Native says that every check is translated in full.
	Native bool `json:"native"`
	// Runnable says that the desktop has all that the setup needs.
	Runnable bool   `json:"runnable"`
	Error    string `json:"error,omitempty"`
}

// Import writes a task folder for each task at or below the source. It runs nothing of theirs and downloads nothing.
// A file that fails is reported in its Imported, and does not stop the rest.
func Import(ctx context.Context, o ImportOptions) ([]Imported, error) {
	sources, err := findSources(o.Source)
	if err != nil {
		return nil, err
	}
	results := make([]Imported, len(sources))
	// Files that want the same folder take their turns in order, so that the first task among them gets it.
	rivals := map[string][]int{}
	for i, s := range sources {
		rivals[s.folder] = append(rivals[s.folder], i)
	}
	var mu sync.Mutex
	done := 0
	var group errgroup.Group
	group.SetLimit(2 * runtime.GOMAXPROCS(0))
	for _, indexes := range rivals {
		group.Go(func() error {
			owner := ""
			for _, i := range indexes {
				if ctx.Err() != nil {
					break
				}
				if results[i] = o.importFile(ctx, sources[i], owner); results[i].Task != "" {
					owner = sources[i].path
				}
				mu.Lock()
				if done++; o.Progress != nil {
					o.Progress(done, len(sources))
				}
				mu.Unlock()
			}
			return ctx.Err()
		})
	}
	err = group.Wait()
	results = slices.DeleteFunc(results, func(r Imported) bool { return r.Source == "" })
	if err == nil && len(results) == 0 {
		err = fmt.Errorf("there is no task's JSON at or below %s", o.Source)
	}
	return results, err
}

// importFile gives a zero Imported for a file that is not a task.
func (o ImportOptions) importFile(ctx context.Context, s source, owner string) Imported {
	data, err := s.read()
	var c *conversion
	if err == nil {
		c, err = convert(filepath.Base(s.folder), data)
	}
	if errors.Is(err, deskcraft.ErrNotATask) && s.path != o.Source {
		return Imported{}
	}
	dir := filepath.Join(o.Out, s.folder)
	if err == nil && owner != "" {
		err = fmt.Errorf("%s has become %s; import this one into another folder", owner, dir)
	}
	if err == nil {
		err = o.write(c, dir, cmp.Or(o.Assets, checkoutOf(s.path, o.Source)))
	}
	var lacks []needs.Lack
	if err == nil {
		lacks, err = o.Desktop.Lacks(ctx, &model.TaskPack{Task: &c.task, Files: model.TaskFiles(dir)})
	}
	if err != nil {
		return Imported{Source: s.path, Error: err.Error()}
	}
	return Imported{Source: s.path, Task: dir, Native: c.native, Runnable: len(lacks) == 0}
}

func (o ImportOptions) write(c *conversion, dir, checkoutDir string) error {
	checkout, err := os.OpenRoot(checkoutDir)
	if err != nil {
		return err
	}
	defer checkout.Close()
	if o.Replace && files.Exists(filepath.Join(dir, model.TaskFile)) {
		aside := filepath.Join(o.Out, ".replaced")
		err := os.MkdirAll(aside, 0o755)
		if err = cmp.Or(err, os.Rename(dir, files.FreeName(filepath.Join(aside, filepath.Base(dir)), "", files.Exists))); err != nil {
			return err
		}
	}
	return files.CreateFolder(dir, func(draft string) error {
		if err := os.Mkdir(draft, 0o755); err != nil {
			return err
		}
		for asset, upload := range c.origin.Assets {
			// One that is missing is for lint to name.
			file, err := openLocal(checkout, upload.Local)
			if err == nil {
				upload.Hash, err = copyOut(filepath.Join(draft, asset), file)
				c.origin.Assets[asset], err = upload, errors.Join(err, file.Close())
			}
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
		err := makeReference(draft, &c.task, c.origin.Gold, func(gold translate.Gold) (io.ReadCloser, error) {
			return openLocal(checkout, path.Join("cache", c.task.ID, gold.Cached))
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		origin, err := deskcraft.Encode(c.origin)
		return errors.Join(err,
			os.WriteFile(filepath.Join(draft, OriginFile), origin, 0o644),
			os.WriteFile(filepath.Join(draft, model.TaskFile), []byte(c.origin.Task), 0o644))
	})
}

// copyOut writes a new file, with the folders above it.
func copyOut(to string, from io.Reader) (model.Hash, error) {
	if err := os.MkdirAll(filepath.Dir(to), 0o755); err != nil {
		return "", err
	}
	file, err := os.Create(to)
	if err != nil {
		return "", err
	}
	hash, err := hashOf(io.TeeReader(from, file))
	return hash, errors.Join(err, file.Close())
}

func hashOf(content io.Reader) (model.Hash, error) {
	digest := sha256.New()
	_, err := io.Copy(digest, content)
	return model.Hash(hex.EncodeToString(digest.Sum(nil))), err
}
