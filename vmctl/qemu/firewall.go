package qemu

import (
	"bufio"
	"encoding/binary"
	"io"
	"net/netip"
)

// QEMU's user network leads to the host's loopback: by its gateway's address, by broadcast, and by 127.0.0.1 itself,
// which a guest with root can send to. It has no setting against that, so the studio drops such packets.

const (
	maxFrame     = 128 << 10
	etherHeader  = 14
	etherIPv4    = 0x0800
	etherARP     = 0x0806
	protocolTCP  = 6
	protocolUDP  = 17
	portDNS      = 53
	portDHCP     = 67
	flagSYN      = 0x02
	flagACK      = 0x10
	fragmentBits = 0x3fff
)

var (
	gateway  = netip.AddrFrom4([4]byte{10, 0, 2, 2})
	resolver = netip.AddrFrom4([4]byte{10, 0, 2, 3})
	everyone = netip.AddrFrom4([4]byte{255, 255, 255, 255})
	subnet   = netip.PrefixFrom(gateway, 24)
)

// firewall passes on the frames that are allowed, until either side is closed. Each has a 32-bit length before it.
func firewall(from io.Reader, to io.Writer) {
	in, buffer := bufio.NewReader(from), make([]byte, 4+maxFrame)
	for {
		if _, err := io.ReadFull(in, buffer[:4]); err != nil {
			return
		}
		size := binary.BigEndian.Uint32(buffer)
		if size > maxFrame {
			return
		}
		if _, err := io.ReadFull(in, buffer[4:4+size]); err != nil {
			return
		}
		if !allowed(buffer[4 : 4+size]) {
			continue
		}
		if _, err := to.Write(buffer[:4+size]); err != nil {
			return
		}
	}
}

// allowed reports whether a guest may send the Ethernet frame.
func allowed(frame []byte) bool {
	if len(frame) < etherHeader+20 {
		return false
	}
	if kind := binary.BigEndian.Uint16(frame[12:]); kind != etherIPv4 {
		return kind == etherARP
	}
	packet := frame[etherHeader:]
	to := netip.AddrFrom4([4]byte(packet[16:]))
	if to.IsGlobalUnicast() && !subnet.Contains(to) && packet[16] != 0 {
		return true
	}
	start := 4 * int(packet[0]&0x0f)
	if start < 20 || len(packet) < start+14 || binary.BigEndian.Uint16(packet[6:])&fragmentBits != 0 {
		return false
	}
	protocol, port, flags := packet[9], binary.BigEndian.Uint16(packet[start+2:]), packet[start+13]
	switch {
	case to == resolver:
		return (protocol == protocolUDP || protocol == protocolTCP) && port == portDNS
	case protocol == protocolUDP:
		return (to == gateway || to == everyone) && port == portDHCP
	default: // answers on a forwarded connection, and never the start of a new one
		return to == gateway && protocol == protocolTCP && flags&(flagSYN|flagACK) != flagSYN
	}
}
