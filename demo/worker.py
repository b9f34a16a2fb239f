"""The process that runs heavy jobs."""

import os
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import Any

from seqsg2sl_core.errors import InputError


def in_worker(function: Callable[..., str], *arguments: Any) -> str:
    """Run a long job in the worker process. In a thread it would hold the interpreter's lock against every user."""
    try:
        return _worker().submit(function, *arguments).result()
    except BrokenExecutor:
        _worker.cache_clear()
        raise InputError("the job was stopped, most likely for lack of memory") from None


@cache
def _worker() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, get_context("spawn"), initializer=_follow_server)


def _follow_server() -> None:
    """Give way to the server on a shared core, leave Ctrl+C to it, and end when it does, however it ends."""

    def wait() -> None:
        parent_process().join()  # type: ignore[union-attr]  # a worker has a parent
        os._exit(0)

    if hasattr(os, "nice"):
        os.nice(5)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=wait, daemon=True).start()
