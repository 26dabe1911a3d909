package qemu

import (
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"os"

	"deskstudio/vmctl/guest/wire"
	"deskstudio/vmctl/qemu/cache"
	"deskstudio/vmctl/qemu/image"
)

// The files of a machine, beside those of its image.
const (
	topFile   = "top.qcow2" // all that the guest has written since its snapshot
	seedFile  = "seed.tar"
	codeFile  = "uefi-code"
	varsFile  = "uefi-vars"
	ramFile   = "ram"
	stateFile = "state" // of the processor and the devices
)

func layerFile(n int) string { return fmt.Sprintf("disk-%d.qcow2", n) }

// role is what a QEMU process is for.
type role int

const (
	booting   role = iota
	cloning        // it maps a snapshot's memory privately
	receiving      // it takes a running machine's memory into a file, and never runs
)

// guestServerPort is where OSWorld's images serve their guest protocol.
const guestServerPort = 5000

var buses = map[string][]string{
	"sata":   {"ide-hd,bus=ide.0"},
	"scsi":   {"virtio-scsi-pci", "scsi-hd"},
	"virtio": {"virtio-blk-pci"},
}

// arguments is a command line for QEMU, with our ends of the sockets that it names by number.
type arguments struct {
	list  []string
	files []*os.File
	conns map[string]*net.UnixConn
	err   error
}

func (a *arguments) add(words ...string) { a.list = append(a.list, words...) }

// addJSON suits options that hold paths, in which any character may occur.
func (a *arguments) addJSON(flag string, value object) {
	text, err := json.Marshal(value)
	a.err = errors.Join(a.err, err)
	a.add(flag, string(text))
}

func (a *arguments) socket(id string) {
	ours, theirs, err := connect()
	if a.err = errors.Join(a.err, err); err == nil {
		a.files, a.conns[id] = append(a.files, theirs), ours
		a.add("-chardev", fmt.Sprintf("socket,id=%s,fd=%d", id, 2+len(a.files)))
	}
}

func connect() (ours *net.UnixConn, theirs *os.File, err error) {
	file, theirs, err := socketPair()
	if err != nil {
		return nil, nil, err
	}
	defer file.Close()
	conn, err := net.FileConn(file)
	if err != nil {
		return nil, nil, errors.Join(err, theirs.Close())
	}
	return conn.(*net.UnixConn), theirs, nil
}

func portID(number int) string { return fmt.Sprintf("port%d", number) }

func argumentsFor(s saved, work *cache.Work, as role) *arguments {
	a, pl := &arguments{conns: map[string]*net.UnixConn{}}, s.Plan
	machine := "q35,memory-backend=ram,vmport=off"
	if pl.UEFI {
		machine += ",pflash0=code,pflash1=vars"
		a.addJSON("-blockdev", object{"node-name": "code", "driver": "file", "filename": work.Path(codeFile), "read-only": true})
		a.addJSON("-blockdev", object{"node-name": "vars", "driver": "file", "filename": work.Path(varsFile)})
	}
	a.add("-nodefaults", "-no-user-config", "-display", "none", "-S", "-machine", machine, "-accel", pl.Accel, "-cpu", cpuFor(pl.Accel),
		"-smp", fmt.Sprintf("%d,sockets=1,cores=%[1]d", pl.CPUs), "-m", fmt.Sprint(pl.MemoryMB),
		"-rtc", "base="+clockFor(s.Date).Format("2006-01-02T15:04:05"))
	a.socket("qmp")
	a.add("-mon", "chardev=qmp,mode=control")
	memory := object{"qom-type": "memory-backend-ram", "id": "ram", "size": int64(pl.MemoryMB) << 20}
	if as != booting {
		memory["qom-type"], memory["mem-path"], memory["share"] = "memory-backend-file", work.Path(ramFile), as == receiving
		a.add("-incoming", "defer")
	}
	a.addJSON("-object", memory)
	a.disk(s, work, as)
	if pl.Own == "" {
		a.built(pl, work, as)
	} else {
		a.own(pl)
	}
	return a
}

// disk stacks the guest's own writes on the snapshot's layers and the image, which are all read-only.
func (a *arguments) disk(s saved, work *cache.Work, as role) {
	node := object{"node-name": "disk", "driver": "null-co"}
	if as != receiving {
		below := any(nil)
		layer := func(name, path string) object {
			return object{"node-name": name, "driver": "qcow2", "backing": below, "read-only": true, "file": object{"driver": "file", "filename": path}}
		}
		if s.Plan.Own != "" {
			node = layer("own", s.Plan.Own)
			delete(node, "backing") // it may name a backing file of its own
			a.addJSON("-blockdev", node)
			below = "own"
		}
		for n := range s.Layers {
			name := fmt.Sprintf("layer%d", n)
			a.addJSON("-blockdev", layer(name, work.Path(layerFile(n))))
			below = name
		}
		node = layer("disk", work.Path(topFile))
		node["read-only"], node["cache"] = false, object{"no-flush": true} // it is thrown away, or copied and then synced
	}
	a.addJSON("-blockdev", node)
}

const onDisk = ",drive=disk,werror=stop,rerror=stop"

func (a *arguments) built(pl plan, work *cache.Work, as role) {
	// The timer check and the watchdogs take a busy host for broken hardware.
	a.add("-no-reboot", "-kernel", work.Path(image.Kernel), "-initrd", work.Path(image.Initrd), "-append", fmt.Sprintf(
		"root=/dev/vda rootfstype=ext4 rw init=%s console=ttyS0 quiet loglevel=1 panic=-1 fsck.mode=skip net.ifnames=0 mitigations=off "+
			"no_timer_check nowatchdog tsc=reliable cryptomgr.notests rootdelay=0 systemd.show_status=false systemd.service_watchdogs=false "+
			"systemd.default_timeout_start_sec=1h STUDIO_SIZE=%dx%d STUDIO_PATIENCE=%d STUDIO_NETWORK=%t",
		image.Init, pl.Screen.Width, pl.Screen.Height, patienceFor(pl.Accel), pl.Network))
	seed := object{"node-name": "seed", "driver": "null-co", "read-only": true}
	if as == booting {
		seed["driver"], seed["filename"] = "file", work.Path(seedFile)
	}
	a.addJSON("-blockdev", seed)
	a.socket("console")
	a.add("-serial", "chardev:console", "-device", "virtio-blk-pci"+onDisk, "-device", "virtio-blk-pci,drive=seed",
		"-device", "virtio-rng-pci", "-device", "virtio-serial-pci,max_ports=4")
	for _, port := range []int{wire.ControlPort, wire.HelperPort, wire.ScreenPort} {
		a.socket(portID(port))
		a.add("-device", fmt.Sprintf("virtserialport,nr=%d,chardev=%s", port, portID(port)))
	}
	if pl.Network {
		a.network("virtio-net-pci", "")
	}
}

// own is hardware that any system has drivers for.
func (a *arguments) own(pl plan) {
	devices := buses[pl.Bus]
	for i, device := range devices {
		if i == len(devices)-1 {
			device += onDisk + ",bootindex=0"
		}
		a.add("-device", device)
	}
	a.add("-vnc", "none", "-device", fmt.Sprintf("VGA,vgamem_mb=64,xres=%d,yres=%d", pl.Screen.Width, pl.Screen.Height),
		"-device", "qemu-xhci", "-device", "usb-tablet")
	options := fmt.Sprintf(",hostfwd=tcp:127.0.0.1:0-:%d", guestServerPort)
	if !pl.Network {
		options += ",restrict=on"
	}
	a.network("e1000", options)
}

// network is QEMU's own private one. All that the guest sends goes through the studio's firewall first.
func (a *arguments) network(device, options string) {
	a.socket("sent")
	a.socket("allowed")
	a.add("-netdev", "user,id=net,ipv6=off"+options, "-device", device+",netdev=net,romfile=",
		"-object", "filter-redirector,id=firewall,netdev=net,queue=rx,outdev=sent,indev=allowed")
}
