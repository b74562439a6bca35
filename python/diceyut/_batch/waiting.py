"""Hearing Ctrl-C during a long call into pandas."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

_SECONDS_A_TICK = 0.05


def on_another_thread(call: Callable[[], T], tick: Callable[[], None] = lambda: None) -> T:
    """For a call that hears no signal, but frees the GIL for this thread to do so.

    After Ctrl-C, the call runs on to its end and its result is dropped.
    """
    from concurrent.futures import ThreadPoolExecutor, wait

    pool = ThreadPoolExecutor(1)
    try:
        job = pool.submit(call)
    except RuntimeError as error:
        raise MemoryError("there is no room for a thread") from error
    pool.shutdown(wait=False)
    while not wait([job], _SECONDS_A_TICK).done:
        tick()
    return job.result()
