"""A call's folder, which holds its uploads, its answer, and the signs that it has begun or been cancelled."""

from __future__ import annotations

import _thread
import binascii
import json
import os
import time

FOLDER = os.path.dirname(os.path.abspath(__file__))


class Fault(Exception):
    """An error of a kind that the studio tells apart."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


def encode(data: bytes) -> str:
    return binascii.b2a_base64(data, newline=False).decode()


class Call:
    def __init__(self, call_id: str) -> None:
        self.folder = os.path.join(FOLDER, call_id)
        self.request: dict = {}
        self.on_cancel = lambda: None
        self.answered = False
        os.makedirs(self.folder, exist_ok=True)

    def file(self, name: str) -> str:
        return os.path.join(self.folder, name)

    def read(self, name: str) -> bytes:
        with open(self.file(name), "rb") as file:
            return file.read()

    def claim(self) -> bool:
        """Is true for one caller only, however often the call is sent."""
        try:
            open(self.file("claimed"), "x").close()
        except FileExistsError:
            return False
        return True

    def cancel(self) -> None:
        self.claim()
        open(self.file("cancelled"), "w").close()

    def cancelled(self) -> bool:
        return os.path.exists(self.file("cancelled"))

    def pulse(self) -> int:
        """Changes for as long as the worker lives."""
        return os.stat(self.folder).st_mtime_ns

    def watch(self) -> None:
        def beat() -> None:
            while not self.answered:
                if self.cancelled():
                    self.on_cancel()
                    os._exit(0)
                os.utime(self.folder)
                time.sleep(0.1)

        _thread.start_new_thread(beat, ())

    def answer(self, answer: dict) -> None:
        with open(self.file("partial"), "w") as file:
            file.write(json.dumps(answer))
        self.answered = True
        os.replace(self.file("partial"), self.file("answer"))
