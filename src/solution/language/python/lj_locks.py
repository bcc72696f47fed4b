"""Locks for `multiprocessing` that work in the sandbox.

Its own are files in /dev/shm, which all submissions would share. These keep their count as bytes
in a pipe, which a forked process inherits.
"""

from __future__ import annotations

import _multiprocessing  # type: ignore[import-not-found,unused-ignore]
import multiprocessing.heap
import os
import select
import threading
import time

RECURSIVE = 0
# What a pipe holds at the least.
MOST = 4096


class PipeLock:
    """Stands in for `_multiprocessing.SemLock`."""

    SEM_VALUE_MAX = MOST

    def __init__(self, kind: int, value: int, maxvalue: int, _name: str, _unlink: bool) -> None:
        self.kind, self.maxvalue, self.name = kind, maxvalue, None
        self.count, self.owner = 0, 0
        self.handle, self.writer = os.pipe()
        os.set_blocking(self.handle, False)
        os.write(self.writer, bytes(min(value, MOST)))

    def __del__(self) -> None:
        os.close(self.handle)
        os.close(self.writer)

    def acquire(self, block: bool = True, timeout: float | None = None) -> bool:
        deadline = time.monotonic() + (1e6 if timeout is None else timeout) * block
        while not (self.kind == RECURSIVE and self._is_mine()):
            try:
                os.read(self.handle, 1)
                break
            except BlockingIOError:
                if (left := deadline - time.monotonic()) <= 0:
                    return False
                select.select([self.handle], [], [], left)
        self.count, self.owner = self.count + 1, threading.get_ident()
        return True

    def release(self) -> None:
        self.count -= 1
        if self.kind != RECURSIVE or self.count == 0:
            os.write(self.writer, b"\0")

    __enter__ = acquire

    def __exit__(self, *_error: object) -> None:
        self.release()

    def _is_mine(self) -> bool:
        return self.count > 0 and self.owner == threading.get_ident()

    def _count(self) -> int:
        return self.count

    def _is_zero(self) -> bool:
        return not select.select([self.handle], [], [], 0)[0]

    def _after_fork(self) -> None:
        self.count = 0


def install() -> None:
    _multiprocessing.SemLock = PipeLock
    # Shared arrays then go to the scratch folder.
    multiprocessing.heap.Arena._dir_candidates = []  # type: ignore[attr-defined]
    # A process that is started in another way would inherit neither the pipes nor the solution.
    multiprocessing.context._default_context._default_context = multiprocessing.get_context("fork")  # type: ignore[attr-defined]
