"""The screen of a Windows guest: Win32 for windows and typing, UI Automation for controls."""

from __future__ import annotations

import ctypes
import time
from ctypes import byref, wintypes

from call import Call, Fault

user32 = ctypes.windll.user32
user32.GetForegroundWindow.restype = user32.GetWindow.restype = wintypes.HWND
user32.SetProcessDPIAware()  # so that places are in the screen's own pixels

KEY_UP, KEY_UNICODE = 2, 4
NAMED_KEYS = {"\n": 0x0D, "\t": 0x09}
MODIFIERS = (0xA0, 0xA1, 0xA2, 0xA3, 0xA4, 0xA5, 0x5B, 0x5C)
ALT, WM_CLOSE, SW_RESTORE, GW_OWNER, DWMWA_CLOAKED, QUERY_LIMITED = 0x12, 0x10, 9, 4, 14, 0x1000


class KeyInput(ctypes.Structure):
    _fields_ = [("key", wintypes.WORD), ("scan", wintypes.WORD), ("flags", wintypes.DWORD), ("time", wintypes.DWORD),
                ("extra", ctypes.c_size_t), ("rest_of_union", ctypes.c_byte * 8)]


class Input(ctypes.Structure):
    _fields_ = [("type", wintypes.DWORD), ("input", KeyInput)]


def send(key: int, scan: int, flags: int) -> None:
    if user32.SendInput(1, byref(Input(1, KeyInput(key, scan, flags))), ctypes.sizeof(Input)) != 1:
        raise Fault("", "Windows refused the keys: is the screen locked?")


def type_text(text: str) -> None:
    text = text.replace("\r\n", "\n")
    for character in text:
        if character < " " and character not in NAMED_KEYS:
            raise Fault("", "the control character U+%04X cannot be typed" % ord(character))
    held = [key for key in MODIFIERS if user32.GetAsyncKeyState(key) & 0x8000]
    for key in held:
        send(key, 0, KEY_UP)
    for character in text:
        key = NAMED_KEYS.get(character, 0)
        for unit in memoryview(character.encode("utf-16-le")).cast("H"):
            for up in (0, KEY_UP):
                send(key, 0 if key else unit, up if key else up | KEY_UNICODE)
        ping(wintypes.HWND(user32.GetForegroundWindow()))
    for key in held:
        send(key, 0, 0)


def ping(window: wintypes.HWND) -> None:
    if not user32.SendMessageTimeoutW(window, 0, None, None, 0, 60_000, None) and user32.IsWindow(window):
        raise Fault("", "the window's program does not answer")


def rect(box: wintypes.RECT) -> dict:
    return {"x": box.left, "y": box.top, "width": box.right - box.left, "height": box.bottom - box.top}


def list_windows() -> list[dict]:
    found: list[dict] = []

    @ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)
    def visit(number: int, _: int) -> bool:
        window, title, kind = wintypes.HWND(number), ctypes.create_unicode_buffer(1024), ctypes.create_unicode_buffer(256)
        box, pid, cloaked = wintypes.RECT(), wintypes.DWORD(), wintypes.DWORD()
        ctypes.windll.dwmapi.DwmGetWindowAttribute(window, DWMWA_CLOAKED, byref(cloaked), 4)
        if user32.IsWindowVisible(window) and not cloaked.value and user32.GetWindowTextW(window, title, len(title)):
            user32.GetClassNameW(window, kind, len(kind))
            user32.GetWindowRect(window, byref(box))
            user32.GetWindowThreadProcessId(window, byref(pid))
            found.append({"id": number, "title": title.value, "class": kind.value, "pid": pid.value, "rect": rect(box),
                          "active": number == user32.GetForegroundWindow(), "dialog": bool(user32.GetWindow(window, GW_OWNER))})
        return True

    user32.EnumWindows(visit, None)
    return found[::-1]


def list_processes() -> list[dict]:
    """Gives the programs that have a window. Windows does not say which files they have open."""
    kernel32, found = ctypes.windll.kernel32, []
    kernel32.OpenProcess.restype = wintypes.HANDLE
    for pid in sorted({window["pid"] for window in list_windows()}):
        process = wintypes.HANDLE(kernel32.OpenProcess(QUERY_LIMITED, False, pid))
        path = ctypes.create_unicode_buffer(1024)
        if process and kernel32.QueryFullProcessImageNameW(process, 0, path, byref(wintypes.DWORD(len(path)))):
            found.append({"pid": pid, "args": [path.value]})
        kernel32.CloseHandle(process)
    return found


def focus(window: wintypes.HWND) -> None:
    if user32.IsIconic(window):
        user32.ShowWindow(window, SW_RESTORE)
    for _ in range(200):
        if user32.GetForegroundWindow() == window.value:
            return
        send(ALT, 0, 0)  # only the program that had the last input may move the focus
        user32.SetForegroundWindow(window)
        send(ALT, 0, KEY_UP)
        time.sleep(0.05)
    raise Fault("", "the window does not take the keyboard")


def controls(op: str, at: dict) -> dict:
    from pywinauto.uia_defines import IUIA  # the guest server needs it too

    uia = IUIA()

    def describe(element: object) -> dict:
        password = bool(element.CurrentIsPassword)
        return {"role": element.CurrentLocalizedControlType, "name": "" if password else element.CurrentName or "",
                "rect": rect(element.CurrentBoundingRectangle), "password": password}

    if op == "focused":
        return {"control": describe(uia.iuia.GetFocusedElement())}
    if op == "control-at":
        return {"control": describe(uia.iuia.ElementFromPoint(wintypes.POINT(at["X"], at["Y"])))}
    showing = uia.iuia.CreatePropertyCondition(uia.UIA_dll.UIA_IsOffscreenPropertyId, False)
    found = uia.iuia.ElementFromHandle(user32.GetForegroundWindow()).FindAll(uia.tree_scope["descendants"], showing)
    return {"controls": [describe(found.GetElement(n)) for n in range(min(found.Length, 2000))]}


def screen(call: Call, request: dict) -> dict:
    op, window = request["op"], wintypes.HWND(request.get("id", 0))
    if op == "windows":
        return {"windows": list_windows()}
    if op == "processes":
        return {"processes": list_processes()}
    if op in ("focused", "control-at", "controls"):
        return controls(op, request.get("at", {"X": 0, "Y": 0}))
    if op in ("focus", "close") and not user32.IsWindow(window):
        raise Fault("absent", "the window is not there")
    if op == "type":
        type_text(request.get("text", ""))
    elif op == "focus":
        focus(window)
    elif op == "close":
        user32.PostMessageW(window, WM_CLOSE, None, None)
    elif op == "ping":
        ping(window)
    else:
        raise Fault("unsupported", "a Windows guest cannot be asked for its " + op)
    return {}
