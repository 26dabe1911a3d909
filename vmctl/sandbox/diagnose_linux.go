package sandbox

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"deskstudio/vmctl"
	"deskstudio/vmctl/guest/layout"
)

// need is a program of the host's, and the Debian and Ubuntu package that has it.
type need struct {
	program, pack, purpose string
}

var (
	boxNeeds    = []need{{"bwrap", "bubblewrap", "isolates the desktop"}}
	screenNeeds = []need{
		{"Xtigervnc", "tigervnc-standalone-server", "is the desktop's screen"},
		{"openbox", "openbox", "manages its windows"},
		{"dbus-daemon", "dbus", "is its session bus"},
		// Not optional: without it a password field cannot be told from any other.
		{"/usr/libexec/at-spi-bus-launcher", "at-spi2-core", "names the controls on the screen"},
	}
	networkNeeds = []need{{"slirp4netns", "slirp4netns", "gives a task that asks for it a private network"}}
)

func (n need) find() vmctl.Finding {
	path, err := exec.LookPath(n.program)
	if err != nil {
		return vmctl.Finding{Name: n.pack, Detail: "not installed; it " + n.purpose, Fix: "sudo apt-get install " + n.pack}
	}
	return vmctl.Finding{Name: n.pack, OK: true, Detail: path}
}

func checkPrograms(spec vmctl.Spec) error {
	needs := boxNeeds
	if !spec.FilesOnly {
		needs = slices.Concat(needs, screenNeeds)
	}
	if spec.Network {
		needs = slices.Concat(needs, networkNeeds)
	}
	var missing []string
	for _, n := range needs {
		if !n.find().OK {
			missing = append(missing, n.pack)
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("the sandbox needs programs that are not installed: sudo apt-get install %s", strings.Join(missing, " "))
	}
	return nil
}

// Diagnose says what this machine has and lacks for a sandbox.
func Diagnose() []vmctl.Finding {
	var findings []vmctl.Finding
	for _, n := range slices.Concat(boxNeeds, screenNeeds) {
		findings = append(findings, n.find())
	}
	if findings[0].OK {
		findings = append(findings, tryNamespaces(), tryFontCache())
	}
	return append(findings, tryNetwork())
}

// inBox runs a shell command in a sandbox that has no helper, and gives what it wrote as errors.
func inBox(line string) (string, bool) {
	var args arguments
	defer args.close()
	if err := args.layOut(); err != nil {
		return err.Error(), false
	}
	p, err := args.bubblewrap(layout.Environment, "/bin/sh", "-c", line)
	if err != nil {
		return err.Error(), false
	}
	ctx, cancel := context.WithTimeout(context.Background(), startWait.Deadline)
	defer cancel()
	defer context.AfterFunc(ctx, p.Kill)()
	<-p.Ended
	return p.Log.String(), p.Cmd.ProcessState.Success()
}

func tryNamespaces() vmctl.Finding {
	finding := vmctl.Finding{Name: "user namespaces", Detail: "a sandbox starts"}
	log, ok := inBox("true")
	if finding.OK = ok; ok {
		return finding
	}
	finding.Detail = log
	finding.Fix = "allow unprivileged user namespaces (sysctl user.max_user_namespaces, kernel.unprivileged_userns_clone); " +
		"a container must permit them too"
	if setting, _ := os.ReadFile("/proc/sys/kernel/apparmor_restrict_unprivileged_userns"); string(setting) == "1\n" {
		finding.Fix = "AppArmor keeps bubblewrap from making them. Allow it: " +
			`echo 'abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }' | ` +
			"sudo tee /etc/apparmor.d/bwrap && sudo apparmor_parser -r /etc/apparmor.d/bwrap"
	}
	return finding
}

// tryFontCache looks for the cache that fontconfig writes in the home when the machine's own is stale.
func tryFontCache() vmctl.Finding {
	if _, ok := inBox("fc-list >/dev/null; ! ls ~/.cache/fontconfig/*cache* >/dev/null"); !ok {
		return vmctl.Finding{Name: "font cache", Optional: true, Detail: "not usable, so each desktop starts slowly", Fix: "sudo fc-cache -sf"}
	}
	return vmctl.Finding{Name: "font cache", OK: true, Optional: true, Detail: "up to date"}
}

func tryNetwork() vmctl.Finding {
	finding := networkNeeds[0].find()
	finding.Optional = true
	if err := unix.Access("/dev/net/tun", unix.R_OK|unix.W_OK); finding.OK && err != nil {
		finding.OK, finding.Detail = false, "/dev/net/tun: "+err.Error()
		finding.Fix = "sudo modprobe tun && sudo chmod 666 /dev/net/tun"
	}
	return finding
}
