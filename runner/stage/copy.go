package stage

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"strings"

	"golang.org/x/sync/errgroup"

	"deskstudio/model"
)

// An asset's own permissions depend on where it has been, so only whether it is executable carries over.
// Otherwise a read-only checkout would give the agent documents that cannot be saved.
const (
	fileMode    fs.FileMode = 0o644
	programMode fs.FileMode = 0o755
)

const parallelPuts = 8

// copy puts an asset, a file or a folder, at the step's path. A file goes inside a path that ends in a slash.
func (s *Stage) copy(ctx context.Context, step model.SetupStep) error {
	from, to := path.Clean(step.From), model.GuestPath(step.Path)
	info, err := statAsset(s.pack.Files, from)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		if strings.HasSuffix(step.Path, "/") || to == model.Home {
			to = path.Join(to, path.Base(from))
		}
		return s.copyFile(ctx, from, to)
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelPuts)
	err = fs.WalkDir(s.pack.Files, from, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return unfitError{err}
		}
		target := path.Join(to, strings.TrimPrefix(name, from))
		if entry.IsDir() {
			return s.guest.Mkdir(ctx, target, programMode)
		}
		group.Go(func() error { return s.copyFile(ctx, name, target) })
		return nil
	})
	if copyErr := group.Wait(); copyErr != nil {
		return copyErr
	}
	return err
}

func (s *Stage) copyFile(ctx context.Context, from, to string) error {
	info, err := statAsset(s.pack.Files, from)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return unfit("the asset %s %w", from, model.ErrNotRegular)
	}
	file, err := s.pack.Files.Open(from)
	if err != nil {
		return unfitError{err}
	}
	defer file.Close()
	mode := fileMode
	if info.Mode()&0o100 != 0 {
		mode = programMode
	}
	return s.guest.Put(ctx, to, mode, file)
}

// statAsset looks at a path below assets/. The task's other files hold its checks and its solution.
func statAsset(files fs.FS, name string) (fs.FileInfo, error) {
	name = path.Clean(name)
	if !strings.HasPrefix(name+"/", model.AssetsDir+"/") {
		return nil, unfit("%s is not in the task's %s/ folder", name, model.AssetsDir)
	}
	info, err := fs.Stat(files, name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, unfit("the asset %s is missing", name)
	case err != nil:
		return nil, unfitError{err}
	default:
		return info, nil
	}
}
