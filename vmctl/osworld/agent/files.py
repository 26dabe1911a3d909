"""Files, by the machine's own paths."""

from __future__ import annotations

import errno
import os
import stat
import time
from io import BufferedReader

from call import FOLDER, Call, Fault, encode

PARTIAL = ".studio-partial-"
UNLISTED = ("/proc", "/sys", os.path.dirname(FOLDER))
SETTLED = 0.25  # seconds after which a further write is sure to change a file's stamp


def put(call: Call, path: str, mode: int, parts: int) -> None:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    partial = os.path.join(os.path.dirname(path), PARTIAL + os.urandom(8).hex())
    try:
        with open(partial, "xb") as file:
            for part in range(parts):
                file.write(call.read(str(part)))
                os.remove(call.file(str(part)))
        os.chmod(partial, mode)
        os.replace(partial, path)
    finally:
        if os.path.lexists(partial):
            os.remove(partial)


def open_regular(path: str, limit: int) -> BufferedReader:
    """Looks before it opens, since opening a pipe disturbs whoever is at its other end."""
    try:
        info = os.stat(path)
        if not stat.S_ISREG(info.st_mode):
            raise Fault("not-regular", "")
        if info.st_size > limit:
            raise Fault("too-large", "")
        return open(path, "rb", opener=lambda name, flags: os.open(name, flags | getattr(os, "O_NONBLOCK", 0)))
    except OSError as error:
        raise Fault("absent" if error.errno in (errno.ENOENT, errno.ENOTDIR) else "unreadable", error.strerror)


def get(call: Call, path: str, limit: int, inline: int, part: int) -> dict:
    """Gives a small file's content. A larger one is copied into numbered parts, for the guest server to send."""
    with open_regular(path, limit) as file:
        data, parts = file.read(part), 0
        if len(data) <= inline:
            return {"data": encode(data)}
        while data and parts * part <= limit:
            with open(call.file(str(parts)), "wb") as copy:
                copy.write(data)
            data, parts = file.read(part), parts + 1
        return {"parts": parts}


def mkdir(call: Call, path: str, mode: int) -> None:
    os.makedirs(path, exist_ok=True)
    if os.stat(path).st_mode & 0o777 != mode:
        os.chmod(path, mode)


def symlink(call: Call, path: str, target: str) -> None:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    if os.path.lexists(path):
        os.remove(path)
    os.symlink(target, path)


def kind_of(info: os.stat_result) -> str:
    junction = getattr(info, "st_reparse_tag", 0) == 0xA0000003
    if junction or stat.S_ISLNK(info.st_mode):
        return "link"
    return {stat.S_IFREG: "file", stat.S_IFDIR: "dir"}.get(stat.S_IFMT(info.st_mode), "special")


def remove(call: Call, path: str) -> None:
    if not os.path.lexists(path):
        return
    kind = kind_of(os.lstat(path))
    if kind == "dir" or kind == "file" and os.name == "nt":
        os.chmod(path, 0o700)
    if kind != "dir":
        return os.remove(path)
    for name in os.listdir(path):
        remove(call, os.path.join(path, name))
    os.rmdir(path)


def text(name: str) -> str:
    return os.fsencode(name).decode("utf-8", "replace")


def describe(name: str, path: str) -> dict:
    info = os.lstat(path)
    entry = {"path": text(name), "kind": kind_of(info), "mode": info.st_mode & 0o777}
    if entry["kind"] == "link":
        entry["link"] = text(os.readlink(path))
    elif entry["kind"] == "file":
        entry["size"] = info.st_size
        if time.time() - max(info.st_ctime, info.st_mtime) > SETTLED:
            entry["stamp"] = "%d %d %d %d" % (info.st_ino, info.st_size, info.st_mtime_ns, info.st_ctime_ns)
    return entry


def walk(call: Call, starts: list[list[str]], budget: int) -> list[dict]:
    """Lists breadth first from each name and path. Folders met after the budget is spent are marked unread."""
    entries: list[dict] = []
    queue = [(name, path) for name, path in starts]
    for name, path in queue:
        if path in UNLISTED or os.path.basename(path).startswith(PARTIAL):
            continue
        try:
            entries.append(describe(name, path))
            if entries[-1]["kind"] != "dir":
                continue
            if len(queue) - len(starts) >= budget:
                entries[-1]["unread"] = True
            else:
                queue += [(name.rstrip("/") + "/" + child, os.path.join(path, child)) for child in os.listdir(path)]
        except OSError:
            pass  # the guest is running: things vanish, and some cannot be entered
    return entries


def hashes(call: Call, paths: list[str], limit: int) -> list[dict]:
    import hashlib

    def of(path: str) -> dict:
        try:
            with open_regular(path, limit) as file:
                digest, size = hashlib.sha256(), os.fstat(file.fileno()).st_size
                while file.tell() < size:
                    block = file.read(min(1 << 20, size - file.tell()))
                    if not block:
                        break
                    digest.update(block)
                return {"hash": digest.hexdigest(), "size": file.tell()}
        except (Fault, OSError):
            return {}

    return [of(path) for path in paths]


def exists(call: Call, path: str) -> bool:
    return os.path.exists(path)
