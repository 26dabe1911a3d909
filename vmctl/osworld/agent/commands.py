"""Commands: bash, or PowerShell on Windows. In both the arguments are $1, $2 and so on, and are never parsed."""

from __future__ import annotations

import os
import subprocess
import threading

from call import Call, encode


class Output:
    """Reads a pipe for as long as anything writes to it, so that programs left in the background live on."""

    def __init__(self, limit: int, tail: bool, overflow: threading.Event) -> None:
        self.reader, self.writer = os.pipe()
        self.data, self.mark, self.whole = bytearray(), os.urandom(16), threading.Event()
        self.limit, self.tail, self.overflow, self.overflowed = limit, tail, overflow, False
        threading.Thread(target=self.drain).start()

    def drain(self) -> None:
        recent = b""
        for block in iter(lambda: os.read(self.reader, 1 << 16), b""):
            if self.whole.is_set():
                continue
            recent += block
            before, marked, _ = recent.partition(self.mark)
            ready = len(before) if marked else max(0, len(recent) - len(self.mark))
            self.keep(recent[:ready])
            recent = recent[ready:]
            if marked:
                self.whole.set()

    def keep(self, block: bytes) -> None:
        self.data += block
        if self.tail:
            del self.data[:-self.limit]
        elif len(self.data) > self.limit:
            del self.data[self.limit:]
            self.overflowed = True
            self.overflow.set()

    def finish(self) -> str | None:
        """Gives all that was written before this call."""
        os.write(self.writer, self.mark)
        os.close(self.writer)
        self.whole.wait()
        return encode(self.data) or None


def start(line: str, args: list[str], **streams: object) -> subprocess.Popen:
    home = os.path.expanduser("~")
    if os.name != "nt":
        return subprocess.Popen(["bash", "-c", line, "bash", *args], cwd=home, start_new_session=True, **streams)
    values = {"STUDIO_ARG%d" % n: arg for n, arg in enumerate(args, 1)}
    script = "[Console]::OutputEncoding = [Text.UTF8Encoding]::new($false); $ProgressPreference = 'SilentlyContinue'\n"
    script += "".join("$%d = $env:%s\n" % pair for pair in enumerate(values, 1))
    script += line + "\nif (-not $?) { if ($LASTEXITCODE) { exit $LASTEXITCODE }; exit 1 }"
    return subprocess.Popen(
        ["powershell", "-NoProfile", "-NonInteractive", "-OutputFormat", "Text", "-EncodedCommand", encode(script.encode("utf-16-le"))],
        cwd=home, env={**os.environ, **values}, creationflags=subprocess.CREATE_NO_WINDOW, **streams)


def kill(process: subprocess.Popen) -> None:
    if os.name == "nt":
        subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], creationflags=subprocess.CREATE_NO_WINDOW)
        return
    try:
        os.killpg(process.pid, 9)
    except ProcessLookupError:
        pass


def run(call: Call, line: str, args: list[str], parts: int, seconds: float, limit: int) -> dict:
    """With no time limit it is a launch, of whose output only the tail is kept."""
    with open(call.file("stdin"), "wb") as stdin:
        for part in range(parts):
            stdin.write(call.read(str(part)))
    woken = threading.Event()
    stdout, stderr = Output(limit, not seconds, woken), Output(limit, not seconds, woken)
    try:
        with open(call.file("stdin"), "rb") as stdin:
            process = start(line, args, stdin=stdin, stdout=stdout.writer, stderr=stderr.writer)
        call.on_cancel = lambda: kill(process)
        threading.Thread(target=lambda: (process.wait(), woken.set())).start()
        late = not woken.wait(seconds or None)
        if late or stdout.overflowed or stderr.overflowed:
            kill(process)
        code = process.wait()
    finally:
        reading = {"stdout": stdout.finish(), "stderr": stderr.finish()}
    broken = "output" if stdout.overflowed or stderr.overflowed else "time" if late else ""
    return {**reading, "code": 128 - code if code < 0 else code, "limit": broken}
