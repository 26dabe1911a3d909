package qemu

import (
	"bytes"
	"encoding/binary"
	"net/netip"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func frameTo(address string, protocol byte, port uint16, flags byte) []byte {
	frame := make([]byte, etherHeader+40)
	binary.BigEndian.PutUint16(frame[12:], etherIPv4)
	packet := frame[etherHeader:]
	packet[0], packet[9], packet[33] = 0x45, protocol, flags
	copy(packet[16:], netip.MustParseAddr(address).AsSlice())
	binary.BigEndian.PutUint16(packet[22:], port)
	return frame
}

func TestTheFirewallClosesEachWayToTheLoopback(t *testing.T) {
	for _, address := range []string{"10.0.2.2", "10.0.2.3", "10.0.2.77", "127.0.0.1", "127.9.9.9", "0.0.0.0", "0.1.2.3", "255.255.255.255", "224.0.0.1"} {
		assert.False(t, allowed(frameTo(address, protocolTCP, 8080, flagSYN)), address)
		assert.False(t, allowed(frameTo(address, protocolUDP, 8080, 0)), address)
	}
	assert.True(t, allowed(frameTo("192.0.2.1", protocolTCP, 443, flagSYN)))
	assert.True(t, allowed(frameTo("10.0.2.3", protocolUDP, portDNS, 0)))
	assert.True(t, allowed(frameTo("255.255.255.255", protocolUDP, portDHCP, 0)))
	assert.True(t, allowed(frameTo("10.0.2.2", protocolTCP, 40000, flagSYN|flagACK)), "the answer to a forwarded connection")

	fragment := frameTo("10.0.2.2", protocolTCP, 8080, flagACK)
	fragment[etherHeader+7] = 1
	assert.False(t, allowed(fragment))
}

func TestTheFirewallPassesWholeFrames(t *testing.T) {
	framed := func(frame []byte) []byte {
		return append(binary.BigEndian.AppendUint32(nil, uint32(len(frame))), frame...)
	}
	good, bad := framed(frameTo("192.0.2.1", protocolUDP, 1, 0)), framed(frameTo("127.0.0.1", protocolUDP, 1, 0))
	var out bytes.Buffer
	firewall(bytes.NewReader(slices.Concat(bad, good, framed(nil), good, good[:9])), &out)
	assert.Equal(t, slices.Concat(good, good), out.Bytes())
}

func FuzzFirewall(f *testing.F) {
	f.Add(frameTo("10.0.2.2", protocolTCP, 80, flagACK))
	f.Fuzz(func(t *testing.T, frame []byte) {
		if allowed(frame) && binary.BigEndian.Uint16(frame[12:]) == etherIPv4 {
			assert.NotContains(t, []byte{0, 127}, frame[etherHeader+16])
		}
	})
}

func TestAnAcceleratorMustShowLife(t *testing.T) {
	require.NoError(t, showsLife(software, 5*time.Minute))
	assert.ErrorContains(t, showsLife(software, 0), "nothing in it runs")
	assert.ErrorContains(t, showsLife("none-such", 5*time.Minute), "does not start")
}
