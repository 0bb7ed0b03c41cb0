"""A disk with slow syncs, whose power can be cut. It needs Linux and a C compiler."""

import os
import subprocess
from pathlib import Path


class FakeDisk:
    def __init__(self, folder, *, sync_milliseconds, can_cut=False):
        """A process uses this disk if it is started with `environment`."""
        library, self._synced = Path(folder, "fake_disk.so"), Path(folder, "synced")
        source = Path(__file__).with_suffix(".c")
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)
        self.environment = {
            "LD_PRELOAD": str(library),
            "FAKE_DISK_MICROSECONDS": str(sync_milliseconds * 1000),
        }
        if can_cut:
            self._synced.mkdir()
            self.environment["FAKE_DISK_FOLDER"] = str(self._synced)

    def cut_power(self, name, folder):
        """Put in a new `folder` what a power cut would now leave of a database. Play goes on."""
        import fcntl

        lock = os.open(self._synced, os.O_RDONLY)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX)
            files = {it.name: it.read_bytes() for it in self._synced.glob(f"{name}*")}
        finally:
            os.close(lock)
        folder.mkdir()
        for file in name, f"{name}-wal":
            (folder / file).write_bytes(files.get(file, b""))
        return folder / name
