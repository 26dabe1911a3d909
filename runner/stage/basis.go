package stage

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"deskstudio/model"
)

// Basis is a digest of all that decides a run's states apart from its steps: the screen, the setup and
// finish steps, and the content of the assets that they copy.
func Basis(pack *model.TaskPack) (model.Hash, error) {
	task, digest := pack.Task, sha256.New()
	size := task.ScreenSize()
	fmt.Fprintln(digest, size.Width, size.Height, len(task.Setup))
	for _, step := range slices.Concat(task.Setup, task.Finish) {
		fmt.Fprintf(digest, "%q\n", append([]string{
			string(step.Kind), step.Path, step.Text, step.App, step.Command, step.Window, step.Keys,
		}, step.URLs...))
		if step.Kind == model.SetupClick || step.Kind == model.SetupSleep {
			fmt.Fprintln(digest, step.At.X, step.At.Y, step.Pause)
		}
		if step.Kind != model.SetupCopy {
			continue
		}
		err := fs.WalkDir(pack.Files, step.From, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.Type().IsRegular() {
				return err
			}
			file, err := pack.Files.Open(name)
			if err != nil {
				return err
			}
			defer file.Close()
			n, err := io.Copy(digest, file)
			fmt.Fprintf(digest, "%q %d\n", name[len(step.From):], n)
			return err
		})
		if err != nil {
			return "", fmt.Errorf("%s: %w", step, err)
		}
	}
	return model.Hash(hex.EncodeToString(digest.Sum(nil))), nil
}
