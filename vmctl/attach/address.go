package attach

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
	"time"

	"deskstudio/vmctl/osworld"
)

const (
	firstDisplayPort = 5900
	displays         = 100
	dialTimeout      = 10 * time.Second
)

// vncAddress also takes host:1 for a display and host::5901 for a port, as viewers do.
func vncAddress(written string) (string, error) {
	written = strings.TrimPrefix(strings.TrimSpace(written), "vnc://")
	exact := !strings.HasPrefix(written, "[") && strings.Count(written, ":") == 2 && strings.Index(written, "::") > 0
	if exact {
		written = strings.Replace(written, "::", ":", 1)
	}
	host, port, ok := split(written, firstDisplayPort)
	if !ok {
		return "", errors.New("the VNC address must be a host and a port, such as my-vm:5900")
	}
	if port < displays && !exact {
		port += firstDisplayPort
	}
	return net.JoinHostPort(host, strconv.Itoa(port)), nil
}

func serverAddress(written string) (string, error) {
	host, port, ok := split(strings.TrimPrefix(strings.TrimSpace(written), "http://"), osworld.Port)
	if !ok || port == 0 {
		return "", errors.New("the guest server's address must be a host and a port, such as my-vm:5000")
	}
	return net.JoinHostPort(host, strconv.Itoa(port)), nil
}

func split(written string, port int) (string, int, bool) {
	written = strings.TrimSuffix(written, "/")
	host, digits, err := net.SplitHostPort(written)
	if err != nil {
		host, digits = strings.Trim(written, "[]"), strconv.Itoa(port)
	}
	number, err := strconv.ParseUint(digits, 10, 16)
	_, notIP := netip.ParseAddr(host)
	isName, _ := regexp.MatchString(`^[\w][\w.-]*$`, host)
	return host, int(number), err == nil && (notIP == nil || isName)
}

func onLoopback(address string) bool {
	host, _, _ := net.SplitHostPort(address)
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.IsLoopback()
}

func dialer(address string) func(context.Context) (net.Conn, error) {
	return func(ctx context.Context) (net.Conn, error) {
		return (&net.Dialer{Timeout: dialTimeout}).DialContext(ctx, "tcp", address)
	}
}
