package qemu

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"

	"deskstudio/vmctl/qemu/cache"
	"deskstudio/vmctl/qemu/image"
)

func qemuImg(ctx context.Context, args ...string) ([]byte, error) {
	out, err := exec.CommandContext(ctx, "qemu-img", args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && ctx.Err() == nil {
		return out, fmt.Errorf("%s (%w)", bytes.TrimSpace(exit.Stderr[:min(len(exit.Stderr), 300)]), err)
	}
	return out, err
}

// checkOwn refuses a file that is not a whole qcow2 image, and gives the size of its disk.
func checkOwn(ctx context.Context, path string) (int64, error) {
	var info struct {
		Format string
		Size   int64 `json:"virtual-size"`
	}
	out, err := qemuImg(ctx, "info", "--output=json", path)
	if err == nil {
		err = json.Unmarshal(out, &info)
	}
	if err != nil {
		return 0, fmt.Errorf("the image cannot be read: %w", err)
	}
	if info.Format != "qcow2" {
		return 0, fmt.Errorf("the image %s is not a qcow2 file; another kind of disk is converted by `qemu-img convert -O qcow2`", path)
	}
	const onlyLeaks = 3
	_, err = qemuImg(ctx, "check", "-f", "qcow2", path)
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != onlyLeaks) {
		return 0, fmt.Errorf("the image %s is corrupt or incomplete: %w", path, err)
	}
	return info.Size, nil
}

// furnish puts in the work folder what a boot needs.
func (p *Provider) furnish(ctx context.Context, pl plan, work *cache.Work) (s saved, err error) {
	if s.Plan = pl; pl.Own != "" {
		if s.DiskSize, err = checkOwn(ctx, pl.Own); err != nil || !pl.UEFI {
			return s, err
		}
		code, vars, err := findFirmware()
		if err != nil {
			return s, err
		}
		return s, errors.Join(work.Copy(code, codeFile), work.Copy(vars, blankVarsFile))
	}
	s.Layers, s.DiskSize = 1, image.DiskSize
	if _, err := work.Borrow(cache.Images, pl.Built, new(image.Recipe)); err != nil {
		return s, fmt.Errorf("the image %w", err)
	}
	seed, err := os.Create(work.Path(seedFile))
	if err != nil {
		return s, err
	}
	return s, errors.Join(p.writeSeed(seed), seed.Close())
}

// blankVarsFile is what each machine's UEFI variables start as. A snapshot's own are in its devices' state.
const blankVarsFile = "uefi-blank-vars"

// fixedFiles are those that a machine only reads, and that each snapshot of it needs.
func (s saved) fixedFiles() (names []string) {
	switch {
	case s.Plan.Own == "":
		names = []string{image.Kernel, image.Initrd}
	case s.Plan.UEFI:
		names = []string{codeFile, blankVarsFile}
	}
	for n := range s.Layers {
		names = append(names, layerFile(n))
	}
	return names
}

func (s saved) makeVars(work *cache.Work) error {
	if !s.Plan.UEFI {
		return nil
	}
	return work.Copy(work.Path(blankVarsFile), varsFile)
}

// makeWritable makes the files that a running machine writes to.
func (s saved) makeWritable(ctx context.Context, work *cache.Work) error {
	_, err := qemuImg(ctx, "create", "-f", "qcow2", work.Path(topFile), strconv.FormatInt(s.DiskSize, 10))
	return errors.Join(err, s.makeVars(work))
}
