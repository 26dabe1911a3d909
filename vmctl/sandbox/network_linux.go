package sandbox

import (
	"context"
	"fmt"
	"os"
	"os/exec"

	"golang.org/x/sys/unix"

	"deskstudio/vmctl/internal/child"
)

// startNetwork gives the sandbox whose first process is pid a network of its own, behind slirp4netns.
func startNetwork(ctx context.Context, pid int) (*child.Process, error) {
	ready, readyWriter, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer ready.Close()
	var args arguments
	args.add("--configure", "--mtu=65520", "--disable-host-loopback", "--enable-seccomp", "--ready-fd="+args.pass(readyWriter))
	p, err := runSlirp(&args, pid)
	args.close()
	if err != nil {
		return nil, fmt.Errorf("the sandbox's network: %w", err)
	}
	defer context.AfterFunc(ctx, func() { _ = ready.Close() })()
	if _, err := ready.Read(make([]byte, 1)); err != nil {
		p.Kill()
		return nil, fmt.Errorf("the sandbox's network did not start: %s", p.Log.String())
	}
	return p, nil
}

func runSlirp(args *arguments, pid int) (*child.Process, error) {
	network, err := os.Open(fmt.Sprintf("/proc/%d/ns/net", pid))
	if err != nil {
		return nil, err
	}
	networkPath := "/proc/self/fd/" + args.pass(network)
	// Bubblewrap nests two user namespaces. The network belongs to the outer one, in which no process lives.
	owner, err := unix.IoctlRetInt(int(network.Fd()), unix.NS_GET_USERNS)
	if err != nil {
		return nil, err
	}
	args.add("--userns-path=/proc/self/fd/"+args.pass(os.NewFile(uintptr(owner), "userns")), "--netns-type=path", networkPath, "tap0")
	cmd := exec.Command("slirp4netns", args.list...)
	cmd.Env, cmd.ExtraFiles = []string{}, args.files
	return child.Spawn(cmd)
}
