"""Makes a private folder for one connection, and describes the machine. It is sent as the text of `python -c`."""

import json
import os
import platform
import sys
import tempfile

if sys.version_info < (3, 7):
    sys.exit("Python 3.7 or later is needed")
base: str = os.path.join(tempfile.gettempdir(), "desk-studio-%s" % (os.getuid() if os.name == "posix" else "agent"))
os.makedirs(base, mode=0o700, exist_ok=True)
print(json.dumps({
    "folder": tempfile.mkdtemp(dir=base),
    "home": os.path.expanduser("~"),
    "machine": platform.machine(),
    "server": os.getppid(),
}))
