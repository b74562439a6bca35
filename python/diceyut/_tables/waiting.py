"""Keeping the bar's clock running, and hearing Ctrl-C, during long work in Python or pandas."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TypeAlias, TypeVar

T = TypeVar("T")

# Moves the bar's clock on.
Tick: TypeAlias = Callable[[], None]

ROWS_PER_SLICE = 1 << 18
_SECONDS_PER_TICK = 0.05


def no_tick() -> None:
    """For work that has no bar."""


def slices(rows: int, tick: Tick) -> Iterator[slice]:
    """For making millions of Python objects, which takes seconds. Ctrl-C is heard between them."""
    for first in range(0, rows, ROWS_PER_SLICE):
        yield slice(first, first + ROWS_PER_SLICE)
        tick()


def on_another_thread(call: Callable[[], T], tick: Tick = no_tick) -> T:
    """For a call that hears no signal, but frees the GIL for this thread to do so.

    After Ctrl-C, the call runs on to its end and its result is dropped.
    """
    from concurrent.futures import ThreadPoolExecutor, wait

    pool = ThreadPoolExecutor(1)
    try:
        future = pool.submit(call)
    except RuntimeError as error:
        raise MemoryError("there is no room for a thread") from error
    pool.shutdown(wait=False)
    while not wait([future], _SECONDS_PER_TICK).done:
        tick()
    return future.result()
