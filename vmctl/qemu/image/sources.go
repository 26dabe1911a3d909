package image

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// system is the host's distribution, which the image's will be.
type system struct {
	origin  string // as its archives name themselves
	release string
	kernel  string // the package
}

var kernels = map[string]system{
	"debian": {origin: "Debian", kernel: "linux-image-cloud-amd64"},
	"ubuntu": {origin: "Ubuntu", kernel: "linux-image-virtual"},
}

func hostSystem() (system, error) {
	text, _ := os.ReadFile("/etc/os-release")
	fields := map[string]string{}
	for line := range strings.Lines(string(text)) {
		key, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		fields[key] = strings.Trim(value, `"'`)
	}
	s, known := kernels[fields["ID"]]
	if s.release = fields["VERSION_CODENAME"]; !known || s.release == "" || runtime.GOARCH != "amd64" {
		return s, errors.New("an image is built from the machine's own package sources, which takes Debian or Ubuntu on x86-64; " +
			"build it on such a machine, and copy the cache folder with `tar`")
	}
	return s, nil
}

// sources lists the host's archives of its own distribution, in the form of sources.list.
func (s system) sources(ctx context.Context) (string, error) {
	targets, err := exec.CommandContext(ctx, "apt-get", "indextargets", "--format", "deb $(REPO_URI) $(RELEASE) $(COMPONENT)",
		"Created-By: Packages", "Origin: "+s.origin).Output()
	if err != nil {
		return "", fmt.Errorf("asking apt for its sources: %w", err)
	}
	lines := slices.DeleteFunc(strings.Split(string(targets), "\n"), func(line string) bool {
		fields := strings.Fields(line)
		return len(fields) != 4 || !slices.Contains([]string{s.release, s.release + "-updates", s.release + "-security"}, fields[2])
	})
	if len(lines) == 0 {
		return "", fmt.Errorf("apt knows no archive of %s %s; run: sudo apt-get update", s.origin, s.release)
	}
	slices.Sort(lines)
	return strings.Join(slices.Compact(lines), "\n") + "\n", nil
}

var fetchSetting = regexp.MustCompile(`(?mi)^Acquire::(https?::|Check-|Retries|ForceIPv).*;$`)

// fetchSettings is how the host's apt reaches its archives: proxies, certificates and logins.
func fetchSettings(ctx context.Context) (string, error) {
	all, err := exec.CommandContext(ctx, "apt-config", "dump", "--no-empty", "Acquire").Output()
	if err != nil {
		return "", fmt.Errorf("asking apt for its settings: %w", err)
	}
	return strings.Join(append(fetchSetting.FindAllString(string(all), -1),
		`Dir::Etc::netrc "/etc/apt/auth.conf";`, `Dir::Etc::netrcparts "/etc/apt/auth.conf.d";`, ""), "\n"), nil
}
