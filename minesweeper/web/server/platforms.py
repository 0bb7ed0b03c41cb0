"""What the built-in server does differently on Windows."""

import sys

IS_WINDOWS = sys.platform == "win32"
# On Windows the event loop fails when it has more sockets than this, which is all that `select`
# takes there.
MOST_WINDOWS_SOCKETS = 512


def event_loop() -> str:
    """Return uvicorn's `loop` setting.

    On Windows its choice for one process is the Proactor loop, which closes the listening socket
    for good when a client gives up while it is being accepted (CPython issue 93821). That loop
    cannot share the socket between processes either, so uvicorn gives several the selector loop.
    """
    return "asyncio:SelectorEventLoop" if IS_WINDOWS else "auto"


def set_switch_interval(seconds: float) -> None:
    """Set Python's thread switch interval, or the shortest that works on this system.

    Windows waits in whole milliseconds. With less, a thread that wants the lock would spin.
    """
    sys.setswitchinterval(max(seconds, 0.001) if IS_WINDOWS else seconds)
