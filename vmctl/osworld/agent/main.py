"""Answers one call: `main.py ID REQUEST`.

The guest server ends a command after two minutes, and a connection can drop at any time. So the first process that
is given an ID leaves the work to a detached worker, and it and any later one only wait a while for the answer.
"""

from __future__ import annotations

import binascii
import json
import os
import sys
import time

from call import FOLDER, Call, Fault

WAIT = 20.0  # seconds


def work(call: Call) -> None:
    call.watch()
    try:
        module, name = call.request["op"].split(".")
        call.answer({"value": getattr(__import__(module), name)(call, **call.request["args"])})
    except Fault as fault:
        call.answer({"fault": {"message": str(fault), "kind": fault.kind}})
    except Exception as error:
        call.answer({"fault": {"message": getattr(error, "strerror", None) or repr(error)}})


def detach(call: Call) -> None:
    if os.name == "nt":
        import subprocess

        nothing = subprocess.DEVNULL
        subprocess.Popen([sys.executable, *sys.argv, "work"], stdin=nothing, stdout=nothing, stderr=nothing,
                         creationflags=subprocess.CREATE_NO_WINDOW)
    elif os.fork() == 0:
        os.setsid()
        for descriptor in range(3):
            os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
        work(call)
        sys.exit()


def wait(call: Call) -> bytes:
    began, pulse, pause = time.monotonic(), call.pulse(), 0.001
    while time.monotonic() - began < WAIT and not call.cancelled():
        if os.path.exists(call.file("answer")):
            with open(call.file("answer"), "rb") as answer:
                return answer.read()
        time.sleep(pause)
        pause = min(pause * 1.2, 0.05)
    if call.pulse() == pulse:
        return b'{"fault": {"message": "the program that served a call has been stopped", "kind": "lost"}}'
    return b'{"pending": true}'


def forget(ids: list[str]) -> None:
    for finished in ids:
        folder = os.path.join(FOLDER, finished)
        try:
            for name in os.listdir(folder):
                os.remove(os.path.join(folder, name))
            os.rmdir(folder)
        except OSError:
            pass


def main(call_id: str, encoded: str, role: str = "ask") -> None:
    call = Call(call_id)
    if encoded == "cancel":
        return call.cancel()
    call.request = json.loads(binascii.a2b_base64(encoded) if encoded != "uploaded" else call.read("request"))
    if role == "work":
        return work(call)
    if call.claim():
        detach(call)
        forget(call.request.get("forget", []))
        if call.request.get("detach"):
            return print('{"pending": true}')
    sys.stdout.buffer.write(wait(call))


main(*sys.argv[1:])
