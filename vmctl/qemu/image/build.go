package image

import (
	"bufio"
	"context"
	_ "embed" // for the script
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"deskstudio/vmctl"
	"deskstudio/vmctl/guest/wire"
	"deskstudio/vmctl/internal/child"
	"deskstudio/vmctl/qemu/cache"
)

//go:embed assemble.sh
var assembleScript string

var bootstrapFlags = []string{
	"--verbose", "--variant=minbase", "--format=tar", "--dpkgopt=force-unsafe-io",
	"--dpkgopt=path-exclude=/usr/share/man/*", "--dpkgopt=path-exclude=/usr/share/locale/*/*", "--dpkgopt=path-exclude=/usr/share/help/*",
	"--dpkgopt=path-exclude=/usr/share/doc/*", "--dpkgopt=path-include=/usr/share/doc/*/copyright",
	"--dpkgopt=path-include=/usr/share/doc/apt/examples/*", "--dpkgopt=path-include=/usr/share/man/man[1-9]",
	// The initrd has only the drivers that reach the disk and the studio.
	`--essential-hook=cd "$1" && mkdir -p etc/initramfs-tools/conf.d usr/share/initramfs-tools/modules.d &&
		printf 'MODULES=list\nRESUME=none\nFSTYPE=ext4\nCOMPRESS=gzip\nCOMPRESSLEVEL=1\n' >etc/initramfs-tools/conf.d/studio &&
		printf 'virtio_pci\nvirtio_blk\nvirtio_console\next4\ncrc32c\n' >usr/share/initramfs-tools/modules.d/studio`,
	`--customize-hook=chroot "$1" useradd --uid 1000 --user-group --comment User --shell /bin/bash --no-create-home user`,
	// Fontconfig compares its cache with the folders' times, which tar cuts to whole seconds.
	`--customize-hook=chroot "$1" sh -c 'find /usr/share/fonts /usr/local/share/fonts -type d -exec touch -d @1600000000 {} + && fc-cache -sf'`,
}

// Diagnose says whether the machine has the programs that build an image.
func Diagnose() vmctl.Finding {
	needs := [][2]string{{"mmdebstrap", "mmdebstrap"}, {"/sbin/mke2fs", "e2fsprogs"}, {"qemu-img", "qemu-utils"}}
	if os.Geteuid() != 0 {
		needs = append(needs, [2]string{"newuidmap", "uidmap"}, [2]string{"fakeroot", "fakeroot"})
	}
	var missing []string
	for _, need := range needs {
		if _, err := exec.LookPath(need[0]); err != nil {
			missing = append(missing, need[1])
		}
	}
	finding := vmctl.Finding{Name: "image builder", OK: len(missing) == 0, Optional: true, Detail: "mmdebstrap"}
	if !finding.OK {
		finding.Detail, finding.Fix = "not installed: "+strings.Join(missing, ", "), "sudo apt-get install "+strings.Join(missing, " ")
	}
	return finding
}

func build(ctx context.Context, work *cache.Work, s system, packages []string, progress func(string)) error {
	if tools := Diagnose(); !tools.OK {
		return fmt.Errorf("building an image needs programs that are not installed: %s", tools.Fix)
	}
	progress("reading the package lists")
	if err := bootstrap(ctx, work, s, packages, progress); err != nil {
		return err
	}
	progress("making the disk")
	root, err := os.Open(work.Path("root.tar"))
	if err != nil {
		return err
	}
	defer root.Close()
	command := []string{"sh", "-c", assembleScript, "sh", work.Dir, strconv.FormatInt(DiskSize, 10)}
	if os.Geteuid() != 0 {
		command = slices.Insert(command, 0, "fakeroot")
	}
	return runTool(ctx, "making the disk", command, root, nil, func(string) {})
}

// bootstrap installs the packages, and leaves the result in root.tar.
func bootstrap(ctx context.Context, work *cache.Work, s system, packages []string, progress func(string)) error {
	sources, err := s.sources(ctx)
	if err != nil {
		return err
	}
	settings, err := fetchSettings(ctx)
	if err != nil {
		return err
	}
	root, err := os.Create(work.Path("root.tar"))
	if err != nil {
		return err
	}
	defer root.Close()
	// Both may hold passwords, so they come on standard input and not as arguments, which anyone may read.
	const split = `--setup-hook=cd "$1/etc/apt" && sed -n 's/^#apt //p' sources.list >>apt.conf.d/99mmdebstrap`
	for line := range strings.Lines(settings) {
		sources += "#apt " + line
	}
	mode := "--mode=unshare"
	if os.Geteuid() == 0 {
		mode = "--mode=root"
	}
	command := slices.Concat([]string{"mmdebstrap", mode, split, "--include=" + strings.Join(packages, ",")}, bootstrapFlags,
		[]string{s.release, "-", "-"})
	if os.Geteuid() == 0 && exec.CommandContext(ctx, "unshare", "--mount", "true").Run() == nil {
		command = slices.Insert(command, 0, "unshare", "--mount") // so that no mount outlives a killed build
	}
	return runTool(ctx, "installing the packages", command, strings.NewReader(sources), root, stages(progress))
}

// stages turns apt's and dpkg's talk into progress.
func stages(progress func(string)) func(line string) {
	counts := map[string]int{}
	return func(line string) {
		for prefix, stage := range map[string]string{"Get:": "downloading", "Unpacking ": "unpacking", "Setting up ": "setting up"} {
			if strings.HasPrefix(line, prefix) {
				counts[stage]++
				progress(fmt.Sprintf("%s packages (%d)", stage, counts[stage]))
			}
		}
	}
}

// runTool runs a command to its end. Cancelling interrupts it and all that it started, and lets it tidy up.
func runTool(ctx context.Context, what string, command []string, in io.Reader, out io.Writer, heard func(line string)) error {
	runtime.LockOSThread() // the command is interrupted when the thread that started it ends
	defer runtime.UnlockOSThread()
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Env = append(os.Environ(), "LC_ALL=C.UTF-8", "PATH="+os.Getenv("PATH")+":/usr/sbin:/sbin")
	child.Gently(cmd)
	cmd.Stdin, cmd.Stdout, cmd.WaitDelay = in, out, time.Minute
	talk, err := cmd.StderrPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	var problems, last wire.Tail
	for lines := bufio.NewScanner(talk); lines.Scan(); {
		line := lines.Text()
		heard(line)
		fmt.Fprintln(&last, line)
		if strings.HasPrefix(line, "E: ") || strings.Contains(line, "No space left") {
			fmt.Fprintln(&problems, line)
		}
	}
	_, drained := io.Copy(io.Discard, talk)
	switch err := errors.Join(cmd.Wait(), drained); {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case err != nil && problems.String() != "":
		return fmt.Errorf("%s: %s", what, problems.String())
	case err != nil:
		return fmt.Errorf("%s: %w: %s", what, err, last.String())
	}
	return nil
}
