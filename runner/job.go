package runner

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"

	"deskstudio/model"
	"deskstudio/runner/chat"
	"deskstudio/runner/stage"
)

// Job is one episode of a batch.
type Job struct {
	Path string // of the task's folder or bundle
	// Key is a digest of the task, the agent and the rules. A result is reused only under the same one.
	Key    string
	Repeat int // from 1
}

// ID names the job among all others, and can be a file's name.
func (j Job) ID() string { return fmt.Sprintf("%s-%d", j.Key, j.Repeat) }

// WriteBundle writes all that an episode of the task depends on. It does not test the task's evaluator.
func WriteBundle(w io.Writer, pack *model.TaskPack) error {
	profiles, err := stage.Profiles(pack)
	if err != nil {
		return err
	}
	return model.WriteBundle(w, pack, model.BundleParts{Extra: profiles})
}

// key gives a Job's Key. A task that cannot be read is known by its path and its fault.
func (b *batch) key(path string) string {
	digest := sha256.New()
	pack, err := model.OpenTask(path)
	if err == nil {
		defer pack.Close()
		err = WriteBundle(digest, pack)
	}
	if err != nil {
		fmt.Fprintln(digest, path, err)
	}
	name := func(c chat.Client) string {
		if c == nil {
			return ""
		}
		return c.Name()
	}
	fmt.Fprintf(digest, "%q %q %q %q %q %q %d", b.agent.Name(), b.Variant, b.Provider.Kind(), b.Protocol, name(b.User), name(b.Judge), b.MaxSteps)
	return hex.EncodeToString(digest.Sum(nil)[:12])
}
