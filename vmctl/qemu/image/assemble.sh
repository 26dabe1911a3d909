# Turns the root file system on standard input into the files of an image, in the folder $1. The disk has $2 bytes.
set -eu
cd "$1"
mkdir root
# What the installation took from the host stays out: its archives and how it reaches them, its name and its resolver.
tar -xp --numeric-owner -C root --anchored --exclude='./dev/*' --exclude='./var/log/*' \
	--exclude='./etc/apt/sources.list' --exclude='./etc/apt/sources.list.d/*' --exclude='./etc/apt/apt.conf.d/*mmdebstrap' \
	--exclude='./var/lib/apt/lists/*' --exclude='./var/cache/apt/*.bin' --exclude=./etc/hostname --exclude=./etc/resolv.conf
example=root/usr/share/doc/apt/examples/sources.list
[ ! -f $example ] || cp $example root/etc/apt/sources.list

mv root/boot/vmlinuz-* kernel
mv root/boot/initrd.img-* initrd
cat >root/usr/local/sbin/studio-init <<'END'
#!/bin/sh
tar -xmf /dev/vdb -C / && exec /sbin/init
END
chmod 755 root/usr/local/sbin/studio-init

mke2fs -q -t ext4 -b 4096 -i 65536 -J size=64 -E lazy_journal_init=1,root_owner=0:0 -d root disk.raw "$(($2 / 1024))k"
rm -rf root
qemu-img convert -f raw -O qcow2 disk.raw disk-0.qcow2
rm disk.raw
