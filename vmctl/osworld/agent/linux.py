"""Passes questions about the screen to the studio's own helper, which is started on first use."""

from __future__ import annotations

import json
import os
import socket
import time

from call import Call, Fault


def connect(address: str) -> socket.socket | None:
    connection = socket.socket(socket.AF_UNIX)
    if connection.connect_ex(address) == 0:
        return connection
    connection.close()
    return None


def start(call: Call, helper: str, address: str) -> socket.socket:
    import fcntl
    import subprocess

    with open(helper + ".log", "a+", errors="replace") as log:
        fcntl.flock(log, fcntl.LOCK_EX)
        try:
            connection = connect(address)
            if connection:
                return connection
            log.truncate(0)
            process = subprocess.Popen([helper, "guest", "--screen-calls", address], stdout=log, stderr=log, start_new_session=True)
            while not connection and process.poll() is None:
                time.sleep(0.005)
                connection = connect(address)
            log.seek(0)
            if not connection:
                raise Fault("", "the studio's helper does not start on this desktop: " + log.read(2000).strip())
            return connection
        finally:
            fcntl.flock(log, fcntl.LOCK_UN)


def screen(call: Call, helper: str, request: dict) -> dict:
    address = helper + ".socket"
    with connect(address) or start(call, helper, address) as connection:
        body = json.dumps(request).encode()
        connection.sendall(len(body).to_bytes(4, "big") + body)
        answer = connection.makefile("rb").read()
    if not answer:
        raise Fault("lost", "the studio's helper was stopped in the middle of a call")
    return json.loads(answer[4:])
