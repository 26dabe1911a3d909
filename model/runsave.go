package model

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// runMark is what a run's file held when it was last written from here.
type runMark struct {
	head  []byte
	steps int
	file  fs.FileInfo
}

// Save writes the whole run under its name, atomically.
func (r *Runs) Save(run *Run) error {
	return r.write(run.Name, func() error { return r.save(run) })
}

// Append adds step to the run and to its file, durably; if it fails, it adds it to neither.
// It writes one line when the file holds the run as it was, and the whole run when the file is new or the run's own fields
// or number of steps have changed. A change inside an earlier step needs Save.
func (r *Runs) Append(run *Run, step Step) error {
	return r.write(run.Name, func() error {
		grown := *run
		grown.Steps = append(grown.Steps, step)
		write := r.save
		if r.holds(run) {
			write = r.appendLast
		}
		if err := write(&grown); err != nil {
			return err
		}
		run.Steps = grown.Steps
		return nil
	})
}

func (r *Runs) holds(run *Run) bool {
	mark, ok := r.written[run.Name]
	if !ok || mark.steps != len(run.Steps) {
		return false
	}
	if head, err := run.encodeHead(); err != nil || !bytes.Equal(head, mark.head) {
		return false
	}
	now, err := r.disk.Lstat(run.Name + runSuffix)
	return err == nil && os.SameFile(now, mark.file) && now.Size() == mark.file.Size()
}

func (r *Runs) save(run *Run) error {
	data, err := run.encode()
	if err != nil {
		return err
	}
	if err := errors.Join(checkRunSize(run, int64(len(data))), r.prepare()); err != nil {
		return err
	}
	if err := r.disk.writeFile(run.Name+runSuffix, data); err != nil {
		return err
	}
	return r.mark(run, bytes.Clone(data[:bytes.IndexByte(data, '\n')+1]))
}

func (r *Runs) appendLast(run *Run) error {
	mark := r.written[run.Name]
	line, err := appendLine(nil, run.Steps[len(run.Steps)-1])
	if err != nil {
		return err
	}
	if err := checkRunSize(run, mark.file.Size()+int64(len(line))); err != nil {
		return err
	}
	err = r.disk.change(func(root *os.Root) error {
		file, err := root.OpenFile(r.disk.at(run.Name+runSuffix), os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return err
		}
		_, err = file.Write(line)
		return errors.Join(err, file.Sync(), file.Close())
	})
	if err != nil {
		return err
	}
	return r.mark(run, mark.head)
}

func (r *Runs) mark(run *Run, head []byte) error {
	file, err := r.disk.Lstat(run.Name + runSuffix)
	if err == nil {
		r.written[run.Name] = runMark{head: head, steps: len(run.Steps), file: file}
	}
	return err
}

func checkRunSize(run *Run, size int64) error {
	switch {
	case len(run.Steps) > MaxRunSteps:
		return errTooManySteps
	case size > maxRunFileSize:
		return fmt.Errorf("a run's file may have %d MiB at most", maxRunFileSize>>20)
	default:
		return nil
	}
}
